// Matches between real processes, over ENet on loopback.
#ifdef RETICK_WITH_ENET

#include "process.hpp"
#include "support/udp_socket.hpp"

#include <gmock/gmock.h>

#include <set>
#include <thread>

namespace enet_match_test {

using namespace demo_tests;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Loopback, IsTheDefaultAndEndsOnTheOfflineHashInTwoProcesses) {
    Demo demo{"--ticks 60"};
    EXPECT_EQ(demo.agreed_hash(), offline_hash(2, 60));
    const auto pids = demo.json("pid");
    EXPECT_EQ(std::set(pids.begin(), pids.end()).size(), 2U);
}

TEST(Loopback, EveryModeEndsOnTheOfflineHash) {
    EXPECT_EQ(Demo{"loopback --fast --players 1"}.agreed_hash(), offline_hash(1, 600));
    EXPECT_EQ(Demo{"loopback --fast --players 3 --delay 0 --ticks 200"}.agreed_hash(), offline_hash(3, 200));
    EXPECT_EQ(Demo{"loopback --fast --players 16 --mode rollback --ticks 100"}.agreed_hash(),
              offline_hash(16, 100));
    Demo impaired{"loopback --fast --mode rollback --rtt 30 --jitter 5 --loss 10 --ticks 200"};
    EXPECT_EQ(impaired.agreed_hash(), offline_hash(2, 200));
    EXPECT_NE(impaired.json("rollbacks").at(0), "0");
}

TEST(Loopback, ADedicatedHostIsOneMoreProcess) {
    Demo demo{"loopback --fast --dedicated --players 2 --ticks 100"};
    EXPECT_EQ(demo.agreed_hash(), offline_hash(2, 100));
    EXPECT_EQ(demo.json("pid").size(), 3U);
}

TEST(Loopback, AnUplinkMustBeWideEnoughForTheMatch) {
    Demo ample{"loopback --ticks 40 --uplink 1Mbit"};
    Demo thin{"loopback --ticks 40 --uplink 1 --timeout 300"};
    EXPECT_EQ(ample.agreed_hash(), offline_hash(2, 40));
    EXPECT_EQ(thin.wait(), 1);
}

TEST(Loopback, ACorruptedFieldIsNamedWithItsTick) {
    Demo demo{"loopback --fast --corrupt-at 100"};
    EXPECT_THAT(demo.failure(), testing::ContainsRegex("tick 100: entity [0-9]+, Ship.score"));
    EXPECT_THAT(demo.json("in_sync"), ElementsAre("false"));
}

TEST(HostAndJoin, AClientTakesTheSettingsOfTheHost) {
    Demo host{"host --port 0 --fast --mode rollback --seed 9 --entities 500 --ticks 200"};
    Demo client{"join " + host.address() + " --seed 4 --delay 6"};
    EXPECT_EQ(client.agreed_hash(), offline_hash(2, 200, 500, 9));
    EXPECT_EQ(host.agreed_hash(), offline_hash(2, 200, 500, 9));
    EXPECT_THAT(client.errors(), HasSubstr("--seed is ignored"));
}

TEST(HostAndJoin, AClientMayStartFirst) {
    std::optional<retick::test::UdpSocket> placeholder{std::in_place};
    const std::string port = std::to_string(placeholder->port());
    Demo client{"join 127.0.0.1:" + port + " --timeout 30000"};
    std::this_thread::sleep_for(300ms);
    placeholder.reset();
    Demo host{"host --fast --port " + port};
    EXPECT_EQ(client.agreed_hash(), offline_hash(2, 600));
}

TEST(HostAndJoin, ABusyPortABadAddressAndAnAbsentHostAreNamed) {
    const retick::test::UdpSocket silent;
    const std::string port = std::to_string(silent.port());
    EXPECT_THAT(Demo{"host --port " + port}.failure(), HasSubstr(port + ": the port is already in use"));
    EXPECT_THAT(Demo{"host --port 0 --bind 1.2.3"}.failure(), HasSubstr("\"1.2.3\" is not an IPv4 address"));
    Demo client{"join 127.0.0.1:" + port + " --timeout 300"};
    EXPECT_THAT(client.failure(), testing::ContainsRegex("host.*127.0.0.1:" + port));
    EXPECT_THAT(client.json("in_sync"), ElementsAre("false"));
}

TEST(HostAndJoin, SpectatorsEarlyAndLateSeeTheMatchAndAThirdPlayerIsRefused) {
    Demo host{"host --port 0 --ticks 150 --mode rollback"};
    Demo early{"spectate " + host.address()};
    Demo client{"join " + host.address()};
    host.await_start();
    Demo late{"spectate " + host.address()};
    EXPECT_THAT(Demo{"join " + host.address()}.failure(), HasSubstr("too few free slots"));
    for (Demo* peer : {&host, &early, &client, &late}) {
        EXPECT_EQ(peer->agreed_hash(), offline_hash(2, 150));
    }
}

TEST(HostAndJoin, ALateClientEndsOnTheHashOfTheRecordedInputs) {
    const TemporaryFolder folder;
    Demo host{"host --port 0 --ticks 180 --entities 3000 --start-with 1 --record " + folder / "host"};
    host.await_start();
    std::this_thread::sleep_for(300ms);
    Demo client{"join " + host.address() + " --record " + folder / "client"};
    const std::string hash = host.agreed_hash();
    EXPECT_EQ(client.agreed_hash(), hash);
    EXPECT_NE(hash, offline_hash(1, 180, 3000));
    EXPECT_EQ(Demo{"replay " + folder / "host"}.agreed_hash(), hash);
    EXPECT_EQ(Demo{"replay " + folder / "client"}.agreed_hash(), hash);
}

} // namespace enet_match_test

#endif
