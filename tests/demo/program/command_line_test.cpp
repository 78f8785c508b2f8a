// Help, wrong usage, and the commands that need no second process.
#include "process.hpp"

#include <retick/core/version.hpp>

#include <gmock/gmock.h>

namespace command_line_test {

using namespace demo_tests;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(CommandLine, HelpNamesEveryCommandAndEachCommandItsOwnOptions) {
    Process help{RETICK_DEMO_PROGRAM " --help"};
    EXPECT_EQ(help.wait(), 0);
    for (const char* word : {"loopback", "host", "join", "spectate", "offline", "simulate", "synctest",
                             "replay", "--mode", "--rtt", "--corrupt-at", "--window", "Exit status"}) {
        EXPECT_THAT(help.output(), HasSubstr(word));
    }
    Demo replay{"replay --help"};
    EXPECT_EQ(replay.wait(), 0);
    EXPECT_THAT(replay.output(), testing::AllOf(HasSubstr("--seek"), Not(HasSubstr("--rtt"))));
}

TEST(CommandLine, HelpAndVersionAreWordsAsWellAsOptions) {
    const auto output = [](const std::string& arguments) {
        Process demo{RETICK_DEMO_PROGRAM " " + arguments};
        EXPECT_EQ(demo.wait(), 0) << arguments;
        return demo.output();
    };
    EXPECT_EQ(output("help"), output("--help"));
    EXPECT_EQ(output("Help replay"), output("replay --help"));
    const std::string version = "retick-demo " + std::to_string(RETICK_VERSION_MAJOR) + "." +
                                std::to_string(RETICK_VERSION_MINOR) + "." +
                                std::to_string(RETICK_VERSION_PATCH) + "\n";
    for (const char* arguments : {"--version", "version", "host --version", "replay --version"}) {
        EXPECT_EQ(output(arguments), version);
    }
}

TEST(CommandLine, WrongUsageExitsWithTwoAndNamesTheMistake) {
    const std::pair<const char*, const char*> cases[] = {
        {"fly", "\"fly\" is not a command"},
        {"--colour", "--colour"},
        {"--players 65", "\"65\" is not a whole number from 1 to 64"},
        {"--ticks -5", "--ticks"},
        {"--seed -1", "--seed"},
        {"--entities many", "--entities"},
        {"--loss nan", "\"nan\" is not a number from 0 to 100"},
        {"--mode psychic", "psychic"},
        {"--corrupt-at 700", "past the end"},
        {"--corrupt-at 5 --players 1", "needs a second player"},
        {"--fast --window", "--fast does not go with --window"},
        {"host", "--port is required"},
        {"host --port 70000", "0 to 65535"},
        {"host --port 0 --start-with 3", "more than --players"},
        {"join", "HOST:PORT is required"},
        {"join 127.0.0.1", "is not HOST:PORT"},
        {"spectate 127.0.0.1:0", "is not HOST:PORT"},
        {"offline --rtt 50", "--rtt"},
        {"join 127.0.0.1:1 --uplink 50", "--uplink"},
        {"offline --save same --record ./same", "would overwrite the recording"},
        {"replay", "FILE is required"},
        {"help fly", "\"fly\" is not a command"},
        {R"(offline --save "")", "--save: the value is empty"},
        {R"(offline --record "")", "--record: the value is empty"},
        {R"(replay "")", "FILE: the value is empty"},
        {R"(host --port 0 --bind "")", "--bind: the value is empty"},
        {"offline --save", "--save needs a value, but is followed by the option --json"},
        {"offline --save=", "followed by the option --json"},
        {"offline --record --fast", "followed by the option --fast"},
        {"host --port 0 --bind", "followed by the option --json"},
    };
    for (const auto& [arguments, message] : cases) {
        Demo demo{arguments};
        EXPECT_EQ(demo.wait(), 2) << arguments;
        EXPECT_THAT(demo.errors(), HasSubstr(message));
        EXPECT_EQ(demo.output(), "");
    }
}

TEST(Offline, EndsOnTheGoldenHash) {
    Demo offline{"offline"};
    EXPECT_THAT(find_all(read_file(RETICK_GOLDEN_FILE), "arena +([0-9a-f]+)"),
                ElementsAre(offline.agreed_hash()));
    EXPECT_THAT(offline.json("ticks"), ElementsAre("600"));
    EXPECT_THAT(offline.json("pid"), ElementsAre(std::to_string(offline.pid())));
}

TEST(Offline, TheJsonIsOneLineWithItsKeysInOrder) {
    Demo demo{"offline --ticks 5"};
    const std::string hash = '"' + demo.agreed_hash() + '"';
    EXPECT_THAT(
        demo.output(),
        testing::EndsWith("\n"
                          R"({"ticks": 5, "hash": )" +
                          hash + R"(, "in_sync": true, "peers": [{"pid": )" + std::to_string(demo.pid()) +
                          R"(, "hash": )" + hash +
                          R"(, "rollbacks": 0, "max_rollback_depth": 0, "frames": 0, "stalled_frames": 0, )"
                          R"("sent_bytes_per_second": 0, "replaced_inputs": 0}], "errors": []})"
                          "\n"));
}

TEST(Offline, FollowsItsOptionsWhereverTheCommandStands) {
    EXPECT_EQ(Demo{"--seed 010 offline --players 5 --ticks 90 --entities 700"}.agreed_hash(),
              offline_hash(5, 90, 700, 10));
}

TEST(Offline, ShowsProgressOnATerminalOnly) {
    Demo watched{"offline", {.terminal = true}};
    Demo piped{"offline"};
    EXPECT_EQ(watched.agreed_hash(), piped.agreed_hash());
    EXPECT_THAT(watched.errors(), testing::ContainsRegex("tick [0-9]+ of 600  hash [0-9a-f]{16}"));
    EXPECT_EQ(piped.errors(), "");
}

TEST(Simulate, EveryModeEndsOnTheOfflineHashOnABadNetwork) {
    for (const std::string mode : {"lockstep", "rollback"}) {
        for (const auto& [players, delay] : {std::pair{1, 2}, {2, 0}, {3, 30}, {16, 3}}) {
            Demo demo{"simulate --rtt 120 --jitter 30 --loss 15 --ticks 150 --mode " + mode + " --players " +
                      std::to_string(players) + " --delay " + std::to_string(delay)};
            EXPECT_EQ(demo.agreed_hash(), offline_hash(players, 150));
            EXPECT_EQ(std::ssize(demo.json("pid")), players);
        }
    }
}

TEST(Simulate, ADedicatedHostIsOneMorePeer) {
    Demo demo{"simulate --dedicated --players 3 --mode rollback --rtt 60 --ticks 100"};
    EXPECT_EQ(demo.agreed_hash(), offline_hash(3, 100));
    EXPECT_EQ(demo.json("pid").size(), 4U);
}

TEST(Simulate, SixtyFourPlayersAndADedicatedHostEndOnTheOfflineHash) {
    Demo demo{"simulate --dedicated --players 64 --mode rollback --rtt 40 --ticks 45"};
    EXPECT_EQ(demo.agreed_hash(), offline_hash(64, 45));
    EXPECT_EQ(demo.json("pid").size(), 65U);
}

TEST(Simulate, LateInputsAreReplacedAndAnAdaptiveDelayMakesThatRare) {
    const TemporaryFolder folder;
    const std::string match = "simulate --mode rollback --rtt 600 --replace-late";
    Demo fixed{match + " --fixed-delay --record " + folder / "match"};
    Demo adaptive{match + " --adaptive-delay"};
    const std::string hash = fixed.agreed_hash();
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), hash);
    EXPECT_EQ(adaptive.wait(), 0);
    EXPECT_EQ(fixed.json("replaced_inputs").at(0), "0");
    EXPECT_GT(std::stoi(fixed.json("replaced_inputs").at(1)),
              2 * std::stoi(adaptive.json("replaced_inputs").at(1)));
}

TEST(Simulate, AnUplinkMustBeWideEnoughForTheMatch) {
    EXPECT_EQ(Demo{"simulate --players 4 --ticks 120 --uplink 1Mbit"}.agreed_hash(), offline_hash(4, 120));
    EXPECT_EQ(Demo{"simulate --players 4 --ticks 120 --uplink 1 --timeout 300"}.wait(), 1);
}

TEST(SixtyFourPlayers, PassTheSyncTestAndReplay) {
    const TemporaryFolder folder;
    const std::string expected = offline_hash(64, 60);
    EXPECT_EQ(Demo{"synctest --players 64 --ticks 60 --record " + folder / "match"}.agreed_hash(), expected);
    EXPECT_EQ(Demo{"replay " + folder / "match"}.agreed_hash(), expected);
}

TEST(Simulate, RollbackRollsBackWhereLockstepStalls) {
    Demo lockstep{"simulate --rtt 150 --fixed-delay"};
    Demo rollback{"simulate --rtt 150 --mode rollback"};
    EXPECT_EQ(lockstep.agreed_hash(), rollback.agreed_hash());
    EXPECT_THAT(lockstep.json("rollbacks"), ElementsAre("0", "0"));
    EXPECT_GT(std::stoi(rollback.json("rollbacks").at(1)), 30);
    EXPECT_GT(std::stoi(lockstep.json("stalled_frames").at(1)),
              10 * std::stoi(rollback.json("stalled_frames").at(1)));
    EXPECT_GT(std::stoi(rollback.json("sent_bytes_per_second").at(1)), 38 * 30);
}

TEST(Simulate, ADeadNetworkIsAFailureAndNotAHang) {
    Demo demo{"simulate --loss 100"};
    EXPECT_THAT(demo.failure(), HasSubstr("no host answered"));
    EXPECT_THAT(demo.json("in_sync"), ElementsAre("false"));
}

TEST(Simulate, ACorruptedFieldIsNamedWithItsTick) {
    for (const std::string mode : {"lockstep", "rollback"}) {
        Demo demo{"simulate --players 3 --rtt 80 --loss 5 --corrupt-at 412 --mode " + mode};
        EXPECT_THAT(demo.failure(),
                    testing::ContainsRegex("tick 412: entity [0-9]+, Ship.score: [0-9]+ on the host"));
        EXPECT_THAT(demo.json("in_sync"), ElementsAre("false"));
    }
}

TEST(Synctest, PassesOnTheArenaAndCatchesStateThatARollbackMisses) {
    EXPECT_EQ(Demo{"synctest --players 3 --ticks 200"}.agreed_hash(), offline_hash(3, 200));
    EXPECT_THAT(Demo{"synctest --corrupt-at 50"}.failure(), testing::ContainsRegex("tick 50.*Ship.score"));
}

} // namespace command_line_test
