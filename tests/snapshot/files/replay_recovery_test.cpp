// Plays the undamaged parts of a replay.
#include "helpers.hpp"
#include "support/file_forge.hpp"

#include <set>

namespace replay_recovery_test {

using namespace retick;
using namespace files;

class ReplayRecovery : public testing::Test {
protected:
    /// Ticks 40 to 65, with key frames at 50 and 60.
    ReplayRecovery() {
        EXPECT_TRUE(succeeds(record_match(path, 25, {.key_frame_interval = 10, .flush_interval = 5})));
        bytes = read_file(path);
        for (const support::Record& record : support::records_of(bytes)) {
            types += record.type;
            starts.push_back(starts.back() + 32 + record.stored.bytes.size());
        }
        for (std::int64_t tick = 40; tick <= 65; ++tick) {
            offline[tick] = hash(played(game, tick - 40));
        }
    }

    [[nodiscard]] Result<ReplayPlayer> recover() const {
        return ReplayPlayer::recover_from_bytes(bytes, game.schema, game.simulation());
    }

    /// The runs of ticks that play, such as "40-45 50-65". Each must have the world of an offline run.
    std::string playable_ticks(ReplayPlayer& player) const {
        std::string runs = std::to_string(player.first_tick().value);
        while (!player.at_end()) {
            const std::int64_t before = player.world().tick().value;
            if (const auto stepped = player.step(); !stepped) {
                return stepped.error().message;
            }
            const std::int64_t tick = player.world().tick().value;
            EXPECT_EQ(hash(player.world()), offline.at(tick));
            runs += tick == before + 1 ? "" : "-" + std::to_string(before) + " " + std::to_string(tick);
        }
        return runs + "-" + std::to_string(player.last_tick().value);
    }

    sample::Game game;
    Folder folder;
    std::filesystem::path path = folder / "match";
    Bytes bytes;
    std::string types;
    std::vector<std::size_t> starts{16}; // of each record, and then the file's size
    std::map<std::int64_t, Hash> offline;
};

TEST_F(ReplayRecovery, AFlippedBitCostsOnlyTheTicksUpToTheNextKeyFrame) {
    ASSERT_EQ(types, "GMSWUUpKUUpKUE");
    // For each record from the first world on: what plays after damage to its header, and to its payload.
    const std::vector<std::pair<std::string, std::string>> expected{{"50-65", "50-65"},
                                                                    {"40-40 50-65", "40-40 50-65"},
                                                                    {"40-45 50-65", "40-45 50-65"},
                                                                    {"40-65", "40-65"},
                                                                    {"40-50 60-65", "40-65"},
                                                                    {"40-50 60-65", "40-50 60-65"},
                                                                    {"40-55 60-65", "40-55 60-65"},
                                                                    {"40-65", "40-65"},
                                                                    {"40-60", "40-65"},
                                                                    {"40-60", "40-60"},
                                                                    {"40-65", ""}};
    for (std::size_t record = 3; record < types.size(); ++record) {
        for (std::size_t i = starts[record]; i < starts[record + 1];
             i += i < starts[record] + 32 ? 1U : 17U) {
            bytes[i] ^= std::byte{0x40};
            auto player = recover();
            ASSERT_TRUE(succeeds(player)) << i;
            const auto& [header, payload] = expected[record - 3];
            ASSERT_EQ(playable_ticks(*player), i < starts[record] + 32 ? header : payload) << i;
            ASSERT_TRUE(fails(Result<>{player->damage().value()}, ErrorCode::corrupt,
                              "the record at byte " + std::to_string(starts[record]) + " "));
            ASSERT_EQ(player->is_cut_short(), types[record] == 'E');
            bytes[i] ^= std::byte{0x40};
        }
    }
}

TEST_F(ReplayRecovery, AnIntactOrUnfinishedReplayHasNoDamage) {
    EXPECT_FALSE(recover()->damage());
    bytes.resize(starts[10] + 40);
    auto player = recover();
    EXPECT_EQ(playable_ticks(*player), "40-60");
    EXPECT_TRUE(player->is_cut_short());
    EXPECT_FALSE(player->damage());
}

TEST_F(ReplayRecovery, OpenPointsToRecoverWhichSeeksAroundALongStretchOfDamage) {
    const auto at = bytes.begin() + static_cast<std::ptrdiff_t>(starts[5]);
    std::fill(at, bytes.begin() + static_cast<std::ptrdiff_t>(starts[8]), std::byte{0});
    bytes.insert(at, 5000, std::byte{'K'});
    write_file(path, bytes);
    EXPECT_TRUE(fails(ReplayPlayer::open(path, game.schema, game.simulation()), ErrorCode::corrupt,
                      "ReplayPlayer::recover"));

    auto player = ReplayPlayer::recover(path, game.schema, game.simulation());
    ASSERT_TRUE(succeeds(player));
    EXPECT_THAT(player->damage()->message, testing::StartsWith(path.string() + ": the record at byte"));
    EXPECT_EQ(playable_ticks(*player), "40-45 60-65");
    EXPECT_TRUE(fails(player->seek({52}), ErrorCode::not_found, "tick 52"));
    ASSERT_TRUE(succeeds(player->seek({43})));
    EXPECT_EQ(hash(player->world()), offline.at(43));
}

TEST_F(ReplayRecovery, FailsWithoutTheSchemaOrAnyIntactWorld) {
    for (const std::set<std::size_t>& records : {std::set<std::size_t>{2}, {3, 7, 11}}) {
        bytes = read_file(path);
        for (const std::size_t record : records) {
            bytes[starts[record] + 40] ^= std::byte{1};
        }
        EXPECT_TRUE(fails(recover(), ErrorCode::corrupt, "byte " + std::to_string(starts[*records.begin()])));
    }
}

TEST_F(ReplayRecovery, TheStepsOfSixtyFourPlayersAreSkippedAfterAGapToo) {
    const World last =
        record_crowds(path, std::vector(6, 64), {.key_frame_interval = 4, .flush_interval = 1});
    std::vector<support::Record> records = support::records_of(read_file(path));
    bytes = support::forge_file(support::replay_kind, {records.begin(), records.begin() + 4});
    const std::size_t first_steps = bytes.size();
    bytes = read_file(path);
    bytes[first_steps] ^= std::byte{1};
    auto player = recover();
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(hash(player->world()), hash(last));
}

} // namespace replay_recovery_test
