// Processes that die or freeze, and stray datagrams: a match goes on in sync, or ends with a clear
// message.
#ifdef RETICK_WITH_ENET

#include "process.hpp"
#include "support/udp_socket.hpp"

#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace peer_failure_test {

using namespace demo_tests;
using testing::HasSubstr;

struct RunningMatch {
    explicit RunningMatch(const std::string& match, const std::string& both = "")
        : host("host --port 0 " + match + " " + both), client("join " + host.address() + " " + both) {
        client.await_start();
    }

    Demo host;
    Demo client;
};

void freeze_until_noticed(Demo& frozen, Demo& other) {
    frozen.signal(SIGSTOP);
    other.await("(silent)");
    frozen.signal(SIGCONT);
}

TEST(PeerFailure, TheOthersPlayOnWhenAClientIsKilledAndItsSlotCanBeTakenAgain) {
    const TemporaryFolder folder;
    Demo host{"host --port 0 --players 3 --ticks 150 --mode rollback --timeout 1000 --record " +
              folder / "match"};
    Demo survivor{"join " + host.address()};
    Demo victim{"join " + host.address()};
    victim.await_start();
    victim.signal(SIGKILL);
    host.await("is gone");
    Demo successor{"join " + host.address()};
    const std::string hash = host.agreed_hash();
    EXPECT_EQ(survivor.agreed_hash(), hash);
    EXPECT_EQ(successor.agreed_hash(), hash);
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), hash);
}

TEST(PeerFailure, AClientSaysSoWhenTheHostIsKilled) {
    RunningMatch match{"--ticks 100000", "--timeout 700"};
    match.host.signal(SIGKILL);
    EXPECT_THAT(match.client.failure(), testing::ContainsRegex("retick-demo: .*host"));
}

TEST(PeerFailure, AClientIsToldAtOnceWhenTheHostIsInterrupted) {
    RunningMatch match{"--ticks 100000", "--timeout 600000"};
    match.host.signal(SIGINT);
    EXPECT_THAT(match.host.failure(), HasSubstr("interrupted"));
    EXPECT_THAT(match.client.failure(), testing::ContainsRegex("retick-demo: .*host"));
}

TEST(PeerFailure, AFreezeShorterThanTheTimeoutChangesNothing) {
    RunningMatch match{"--ticks 60 --mode rollback", "--timeout 30000"};
    freeze_until_noticed(match.client, match.host);
    EXPECT_EQ(match.host.agreed_hash(), offline_hash(2, 60));
    EXPECT_EQ(match.client.agreed_hash(), offline_hash(2, 60));
}

TEST(PeerFailure, APeerFrozenForLongerThanTheTimeoutIsDroppedAndLearnsOfIt) {
    RunningMatch match{"--ticks 60", "--timeout 700"};
    match.client.signal(SIGSTOP);
    match.host.await("is gone");
    match.client.signal(SIGCONT);
    EXPECT_NE(match.host.agreed_hash(), offline_hash(2, 60));
    EXPECT_THAT(match.client.failure(), testing::ContainsRegex("retick-demo: .*host"));
}

TEST(PeerFailure, AHostFrozenForLessThanTheTimeoutPlaysOn) {
    RunningMatch match{"--ticks 60", "--timeout 30000"};
    freeze_until_noticed(match.host, match.client);
    EXPECT_EQ(match.host.agreed_hash(), offline_hash(2, 60));
    EXPECT_EQ(match.client.agreed_hash(), offline_hash(2, 60));
}

TEST(PeerFailure, AHostFrozenForLongerLosesItsClientAndFinishesAlone) {
    RunningMatch match{"--ticks 60", "--timeout 700"};
    match.host.signal(SIGSTOP);
    EXPECT_THAT(match.client.failure(), HasSubstr("the host was silent for 700 ms"));
    match.host.signal(SIGCONT);
    EXPECT_NE(match.host.agreed_hash(), offline_hash(2, 60));
    EXPECT_THAT(match.host.errors(), HasSubstr("is gone"));
}

TEST(PeerFailure, ASecondInterruptDoesNotWaitForAFrozenPeer) {
    RunningMatch match{"--ticks 100000", "--timeout 600000"};
    match.host.signal(SIGSTOP);
    EXPECT_TRUE(eventually([&] {
        match.client.signal(SIGINT);
        return !match.client.running();
    }));
    EXPECT_EQ(match.client.wait(), 128 + SIGINT);
}

TEST(PeerFailure, AFullDiskStopsTheRecordingButNotTheMatch) {
    const TemporaryFolder folder;
    Demo demo{"loopback --fast --ticks 1000 --record " + folder / "match", {.largest_file = 10'000}};
    EXPECT_THAT(demo.failure(), testing::AllOf(HasSubstr(folder / "match"), HasSubstr("too large")));
    EXPECT_THAT(demo.json("in_sync"), testing::ElementsAre("true"));
    EXPECT_THAT(demo.json("hash"), testing::Each(offline_hash(2, 1000)));
}

TEST(PeerFailure, ACorruptionThatNoPeerDetectsIsAFailure) {
    Demo alone{"host --port 0 --start-with 1 --fast --ticks 20 --corrupt-at 10"};
    EXPECT_THAT(alone.failure(), HasSubstr("caused no desync"));
}

TEST(PeerFailure, StrayAndOversizedDatagramsChangeNothing) {
    RunningMatch match{"--ticks 60"};
    const std::string address = match.host.address();
    const auto port = static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1)));
    retick::test::UdpSocket stranger;
    for (int i = 0; i < 100 && match.client.running(); ++i) {
        ASSERT_EQ(stranger.send_rubbish(port), 10);
        std::this_thread::sleep_for(5ms);
    }
    EXPECT_EQ(match.host.agreed_hash(), offline_hash(2, 60));
    EXPECT_EQ(match.client.agreed_hash(), offline_hash(2, 60));
}

/// A long loopback match. Its orphans, if it left any, would become children of this process.
class LoopbackFailure : public testing::Test {
protected:
    LoopbackFailure() { demo.await_start(); }

    /// Whether a peer has ended, and has been reaped by its launcher or else here.
    static bool ends(int pid) {
        return eventually([pid] { return waitpid(pid, nullptr, WNOHANG) == pid || kill(pid, 0) != 0; });
    }

    void TearDown() override { EXPECT_TRUE(ends(host) && ends(client)); }

    int adopting = prctl(PR_SET_CHILD_SUBREAPER, 1);
    Demo demo{"loopback --ticks 100000 --timeout 700"};
    int host = std::stoi(demo.await("host is process ([0-9]+)\n"));
    int client = std::stoi(demo.await("client is process ([0-9]+)\n"));
};

TEST_F(LoopbackFailure, KillingTheLauncherLeavesNoOrphanNotEvenAFrozenOne) {
    kill(client, SIGSTOP);
    demo.signal(SIGKILL);
    EXPECT_EQ(demo.wait(), 128 + SIGKILL);
}

TEST_F(LoopbackFailure, TerminatingTheLauncherEndsTheMatchInOrder) {
    demo.signal(SIGTERM);
    EXPECT_THAT(demo.failure(), HasSubstr("interrupted"));
    EXPECT_THAT(demo.errors(), Not(HasSubstr("ended by signal")));
}

TEST_F(LoopbackFailure, AKilledHostIsReported) {
    kill(host, SIGKILL);
    EXPECT_THAT(demo.failure(), HasSubstr("process " + std::to_string(host) + " was ended by signal 9"));
}

TEST_F(LoopbackFailure, AKilledClientIsReported) {
    kill(client, SIGKILL);
    EXPECT_THAT(demo.failure(), HasSubstr("process " + std::to_string(client) + " was ended by signal 9"));
}

TEST_F(LoopbackFailure, APeerThatStaysFrozenIsDropped) {
    kill(client, SIGSTOP);
    EXPECT_THAT(demo.failure(), HasSubstr("heard nothing"));
}

} // namespace peer_failure_test

#endif
