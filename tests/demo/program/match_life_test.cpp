// Slots, resumed saves and host migration, between real processes.
#ifdef RETICK_WITH_ENET

#include "process.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace match_life_test {

using namespace demo_tests;
using testing::HasSubstr;

TEST(Slots, AreGivenAsAskedAndATakenOneIsRefused) {
    Demo host{"host --port 0 --players 3 --fast --slot 1"};
    Demo last{"join " + host.address() + " --slot 2"};
    EXPECT_EQ(host.await("admitted as player ([0-9]+)\n"), "2");
    EXPECT_THAT(Demo{"join " + host.address() + " --slot 1"}.failure(), HasSubstr("slot"));
    Demo first{"join " + host.address()};
    EXPECT_EQ(host.await("admitted as player ([0-9]+)\n", 2), "0");
    EXPECT_EQ(first.agreed_hash(), offline_hash(3, 600));
}

class Resume : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(Demo{"offline --players 3 --seed 7 --entities 300 --ticks 200 --save " + save}.wait(), 0);
    }

    TemporaryFolder folder;
    std::string save = folder / "save";
};

TEST_F(Resume, EndsAsTheMatchThatWasNeverInterrupted) {
    // With no delay, no tick after the save goes without the bots' inputs.
    Demo host{"host --port 0 --fast --delay 0 --ticks 350 --slot 2 --resume " + save};
    Demo first{"join " + host.address() + " --record " + folder / "match"};
    Demo second{"join " + host.address()};
    for (Demo* peer : {&host, &first, &second}) {
        EXPECT_EQ(peer->agreed_hash(), offline_hash(3, 350, 300, 7));
    }
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), offline_hash(3, 350, 300, 7));
    EXPECT_EQ(Demo{"simulate --delay 0 --resume " + save}.agreed_hash(), offline_hash(3, 800, 300, 7));
}

TEST_F(Resume, WithoutAPlayerSeesItLeave) {
    Demo host{"host --port 0 --fast --ticks 210 --start-with 1 --resume " + save};
    EXPECT_EQ(host.wait(), 0);
    EXPECT_THAT(host.errors(), HasSubstr("players 1, 2 left on tick 200"));
    EXPECT_THAT(host.errors(), Not(HasSubstr("joined")));
}

TEST_F(Resume, NamesWhatDoesNotFitTheSave) {
    EXPECT_THAT(Demo{"host --port 0 --players 2 --resume " + save}.failure(), HasSubstr("save needs 3"));
    EXPECT_THAT(Demo{"host --port 0 --ticks 200 --resume " + save}.failure(), HasSubstr("is of tick 200"));
    EXPECT_THAT(Demo{"host --port 0 --slot 3 --resume " + save}.failure(), HasSubstr("--slot"));
    EXPECT_THAT(Demo{"host --port 0 --resume " + folder / "none"}.failure(), HasSubstr(folder / "none"));
    EXPECT_EQ(Demo{"host --port 0 --seed 2 --resume " + save}.wait(), 2);
    EXPECT_EQ(Demo{"host --port 0 --record " + save + " --resume " + save}.wait(), 2);
}

/// A host, two players and a spectator, whose match has begun.
class Migration : public testing::TestWithParam<int> {
protected:
    Demo client(const std::string& command, const std::string& file) {
        return Demo{command + " " + host.address() + " --record " + folder / file};
    }

    TemporaryFolder folder;
    Demo host{"host --port 0 --players 3 --ticks 150 --mode rollback --migrate"};
    Demo spectator = client("spectate", "0");
    Demo first = client("join", "1");
    Demo second = client("join", "2");
};

TEST_P(Migration, TheSurvivorsFinishWithEqualHashesAndReplaysThatVerify) {
    for (Demo* peer : {&spectator, &first, &second}) {
        peer->await_start();
    }
    std::this_thread::sleep_for(700ms);
    host.signal(GetParam());
    const std::string hash = first.agreed_hash();
    EXPECT_EQ(second.agreed_hash(), hash);
    EXPECT_EQ(spectator.agreed_hash(), hash);
    EXPECT_EQ(first.json("ticks").at(0), "150");
    EXPECT_THAT(spectator.errors(), HasSubstr("is the new host"));
    // A host that is lost keeps its ship for the timeout, which outlasts this match.
    EXPECT_EQ(spectator.errors().find("player 0 left on") != std::string::npos, GetParam() == SIGINT);
    for (const char* file : {"0", "1", "2"}) {
        EXPECT_EQ(Demo{"replay " + folder / file}.agreed_hash(), hash);
    }
    if (GetParam() == SIGSTOP) {
        host.signal(SIGCONT);
        EXPECT_THAT(host.failure(), HasSubstr("the others have gone on with peer"));
    }
}

INSTANTIATE_TEST_SUITE_P(WhenTheHost, Migration, testing::Values(SIGKILL, SIGSTOP, SIGINT),
                         [](const testing::TestParamInfo<int>& signal) {
                             return signal.param == SIGKILL   ? "IsKilled"
                                    : signal.param == SIGSTOP ? "Freezes"
                                                              : "Leaves";
                         });

} // namespace match_life_test

#endif
