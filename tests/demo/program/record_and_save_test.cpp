// Recordings and saves, also when the disk is full or the program is killed.
#include "arena/arena.hpp"
#include "process.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

namespace record_and_save_test {

using namespace demo_tests;
using testing::ElementsAre;
using testing::HasSubstr;

std::string hash_of_save(const std::string& path) {
    retick::World world{arena::Arena{{}}.schema()};
    const auto loaded = retick::load_world(path, world);
    return loaded ? to_string(retick::hash(world)) : loaded.error().message;
}

class RecordAndSave : public testing::Test {
protected:
    TemporaryFolder folder;
    std::string recording = folder / "match.replay";
    std::string save = folder / "world.save";
};

TEST_F(RecordAndSave, EveryCommandRecordsAMatchThatReplaysToItsHash) {
    for (const std::string command :
         {"offline", "synctest", "simulate --mode rollback --rtt 100 --loss 10"}) {
        EXPECT_EQ(Demo{command + " --ticks 200 --seed 3 --entities 50 --record " + recording}.wait(), 0);
        Demo replay{"replay " + recording};
        EXPECT_EQ(replay.agreed_hash(), offline_hash(2, 200, 50, 3)) << command;
        EXPECT_THAT(replay.json("ticks"), ElementsAre("200"));
        std::filesystem::remove(recording);
    }
}

TEST_F(RecordAndSave, SeekingReportsTheHashOfThatTick) {
    ASSERT_EQ(Demo{"offline --ticks 1500 --record " + recording}.wait(), 0);
    for (const int tick : {0, 1, 777, 1500}) {
        EXPECT_EQ(Demo{"replay " + recording + " --seek " + std::to_string(tick)}.agreed_hash(),
                  offline_hash(2, tick));
    }
    EXPECT_THAT(Demo{"replay " + recording + " --seek 1501"}.failure(), HasSubstr("1501"));
}

TEST_F(RecordAndSave, ASaveHoldsTheLastWorld) {
    ASSERT_EQ(Demo{"simulate --ticks 100 --save " + save}.wait(), 0);
    EXPECT_EQ(hash_of_save(save), offline_hash(2, 100));
}

TEST_F(RecordAndSave, AFileThatCannotBeReadOrWrittenIsNamed) {
    EXPECT_THAT(Demo{"replay " + recording}.failure(), HasSubstr(recording));
    std::ofstream{recording} << "This is a letter, and no recording of any match.";
    EXPECT_THAT(Demo{"replay " + recording}.failure(), HasSubstr(recording));
    for (const std::string option : {"--record ", "--save "}) {
        Demo demo{"offline --ticks 100000000 " + option + folder / "absent/file"};
        EXPECT_THAT(demo.failure(), HasSubstr(folder / "absent/file"));
    }
}

/// Release 1.1 recorded it and printed this hash. A player leaves, and another joins.
TEST_F(RecordAndSave, ARecordingUnderTheFirstRulesStillPlays) {
    EXPECT_EQ(Demo{"replay " RETICK_SOURCE_DIR "/tests/compat/stored_games/files/arena.replay"}.agreed_hash(),
              "f83b1dac6e7cd098");
}

TEST_F(RecordAndSave, AFileNameKeepsItsLettersInTheJson) {
    Demo demo{"replay " + folder / "caf\xc3\xa9"};
    EXPECT_EQ(demo.wait(), 1);
    EXPECT_THAT(demo.output(), HasSubstr("caf\\u00e9"));
}

TEST_F(RecordAndSave, ControlCharactersInANameReachNeitherTheTerminalNorTheJson) {
    const std::string name = "caf\xc3\xa9\x1b[2J\xc2\x9b\x7f\xff";
    Demo unreadable{"replay " + folder / name};
    EXPECT_THAT(unreadable.failure(), HasSubstr("caf\xc3\xa9\\x1b[2J\\x9b\\x7f"));
    EXPECT_THAT(unreadable.output(), HasSubstr(R"(caf\u00e9\u001b[2J\u009b\u007f\ufffd)"));
    Demo unknown{name};
    EXPECT_EQ(unknown.wait(), 2);
    EXPECT_THAT(unknown.errors(), HasSubstr("\\x1b[2J"));
}

TEST_F(RecordAndSave, OutputThatCannotBeWrittenIsAFailure) {
    std::ofstream{folder / "run"} << "exec '" RETICK_DEMO_PROGRAM "' offline --ticks 1 >/dev/full";
    Process demo{"sh " + folder / "run"};
    EXPECT_EQ(demo.wait(), 1);
    EXPECT_THAT(demo.errors(), HasSubstr("cannot write the output"));
}

TEST_F(RecordAndSave, OnAFullDiskTheMatchGoesOnAndNeitherRecordingIsLost) {
    ASSERT_EQ(Demo{"offline --ticks 2000 --record " + recording}.wait(), 0);
    const auto half = std::filesystem::file_size(recording) / 2;
    Demo demo{"simulate --ticks 2000 --record " + recording, {.largest_file = half}};
    EXPECT_THAT(demo.failure(), testing::AllOf(HasSubstr(recording), HasSubstr("too large")));
    EXPECT_THAT(demo.json("hash"), testing::Each(offline_hash(2, 2000)));
    EXPECT_EQ(Demo{"replay " + recording}.agreed_hash(), offline_hash(2, 2000));

    Demo replay{"replay " + recording + ".partial"};
    const std::string hash = replay.agreed_hash();
    const int ticks = std::stoi(replay.json("ticks").at(0));
    EXPECT_THAT(ticks, testing::AllOf(testing::Gt(300), testing::Lt(2000)));
    EXPECT_EQ(hash, offline_hash(2, ticks));
    EXPECT_THAT(replay.errors(), HasSubstr("cut short"));
}

TEST_F(RecordAndSave, ASaveThatFailsLeavesTheEarlierOneAlone) {
    ASSERT_EQ(Demo{"offline --ticks 10 --save " + save}.wait(), 0);
    EXPECT_THAT(Demo("offline --save " + save, {.largest_file = 1000}).failure(), HasSubstr(save));
    EXPECT_EQ(hash_of_save(save), offline_hash(2, 10));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path}, {}), 1);
}

TEST_F(RecordAndSave, AKillDuringASaveLeavesTheEarlierOneAlone) {
    ASSERT_EQ(Demo{"offline --ticks 10 --save " + save}.wait(), 0);
    const std::string earlier = read_file(save);
    const auto files = [&] { return std::distance(std::filesystem::directory_iterator{folder.path}, {}); };
    // The kill races with the save. A temporary file that is left behind shows that it came in time.
    for (int attempt = 0; attempt < 50 && files() == 1; ++attempt) {
        std::ofstream{save, std::ios::binary} << earlier;
        Demo demo{"offline --ticks 1 --entities 50000 --save " + save};
        while (demo.running() && files() == 1) {
        }
        demo.signal(SIGKILL);
        demo.wait();
    }
    ASSERT_EQ(files(), 2);
    EXPECT_EQ(hash_of_save(save), offline_hash(2, 10));
}

} // namespace record_and_save_test
