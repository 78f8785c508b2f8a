// Every later version must open the files in fixtures/. Their contents are spelled out here byte by byte,
// from docs/reference/formats.md, so that the library, the files and the specification all check each other.
#include "snapshot/files/helpers.hpp"
#include "support/file_forge.hpp"

namespace fixture_test {

using namespace retick;
using namespace sample;
using namespace files;
using support::Blob;
using support::Record;

const GameInfo game_info{"1.0", {std::byte{0xab}, std::byte{0xcd}}};

Record game_record() {
    return {'G', 0, Blob{}.text("1.0").u32(2).u8(0xab, 0xcd)};
}

Record match_record() {
    return {'M', 0, Blob{}.u32(60).u8(6).text("Input").u32(2).text("push").u8(1, 1).text("spawn").u8(0)};
}

Record schema_record() {
    Blob schema;
    const auto component = [&](std::string_view name, int role, int fields) -> Blob& {
        return schema.text(name).u8(role, 6).text(name).u32(fields);
    };
    schema.u32(6);
    component("Asleep", 1, 0);
    component("Hero", 0, 5).text("name").u8(9).u32(8).text("brave").u8(0).text("rival").u8(5);
    schema.text("items").u8(8).u32(3).u8(6).text("Item").u32(2).text("rarity").u8(2, 1).text("weight").u8(1,
                                                                                                          4);
    schema.text("scars").u8(7).u32(2).u8(1, 2);
    component("Place", 0, 2).text("x").u8(4).text("y").u8(4);
    component("Speed", 0, 1).text("x").u8(4);
    component("Numbers", 2, 7).text("i8").u8(1, 1).text("u16").u8(2, 2).text("u32").u8(2, 4);
    schema.text("i64").u8(1, 8).text("u64").u8(2, 8).text("f32").u8(3, 4).text("f64").u8(3, 8);
    component("retick::Random", 2, 3).text("seed").u8(2, 8).text("stream").u8(2, 8).text("draws").u8(2, 8);
    return {'S', 0, schema.u32(1).text("group<Place, Speed>(without<Asleep>)")};
}

Record world_record() {
    constexpr std::int64_t one = std::int64_t{1} << 32;
    Blob world;
    world.u32(5, 1, 0x8000'0001, 1, 0x8000'0001, 2); // generations
    world.u32(2, 1, 3);                              // free indices
    world.u32(1).u64(1);                             // Asleep
    world.u32(2, 4, -4);                             // Hero
    world.text("Zo\xc3\xab\n\"")
        .zeros(2)
        .u8(1)
        .u32(2, 1)
        .u32(2)
        .u8(1)
        .u32(70)
        .u8(0)
        .u32(-5)
        .zeros(5)
        .u16(-3, 4);
    world.zeros(12 + 1 + 8 + 19 + 4);
    world.u32(2, 2, -2).u64(-one / 2, 0, one, 2 * one); // Place
    world.u32(2, 2, -2).u64(one / 4, 3 * one);          // Speed
    world.u8(-8)
        .u16(65'535)
        .u32(4'000'000'000)
        .u64(-256 * one, -1)
        .u32(0x3dcc'cccd)
        .u64(0xc004'0000'0000'0000);
    return {'W', 40, world.u64(7, 9, 0)};
}

/// The inputs are those of `inputs_at`, and the hashes those of an offline run.
Record steps_record(std::int64_t first, std::int64_t last) {
    Blob steps;
    steps.u8(3);
    for (std::int64_t tick = first; tick < last; ++tick) {
        const TickInputs inputs = inputs_at({tick});
        for (const PlayerId player : PlayerSet::first(3)) {
            const Input now = inputs.input<Input>(player);
            const Input before = tick == first ? Input{} : inputs_at({tick - 1}).input<Input>(player);
            const bool is_new =
                is_playing(inputs.status(player)) && (now.push != before.push || now.spawn != before.spawn);
            const bool commands = !inputs.commands(player).empty();
            steps.u8(static_cast<int>(inputs.status(player)) + (is_new ? 4 : 0) + (commands ? 8 : 0));
            steps.raw(is_new ? Blob{}.u8(now.push, now.spawn) : Blob{});
            steps.raw(commands ? Blob{}.u16(5, 3).u8(1, 2, 3) : Blob{});
        }
        steps.u64(hash(played(sample::Game{}, tick + 1 - 40)).value);
    }
    return {'T', last, steps};
}

/// The writer puts all steps in `U` records, where the stored files also have `T` records.
Bytes as_written_today(const Bytes& replay) {
    std::vector<Record> records = support::records_of(replay);
    for (Record& record : records) {
        record.type = record.type == 'T' ? 'U' : record.type;
    }
    return forge_file(support::replay_kind, records);
}

TEST(Fixtures, TheSaveIsAsSpecifiedAndIsWhatIsWrittenToday) {
    const Bytes expected = forge_file(support::save_kind,
                                      std::vector{game_record(), schema_record(), world_record(), {'E', 40}});
    EXPECT_EQ(read_file(fixture("v1.save")), expected);
    EXPECT_EQ(*world_to_bytes(sample::Game{}.world(), {.game = game_info, .compress = false}), expected);
}

TEST(Fixtures, TheReplayIsAsSpecifiedAndIsWhatIsWrittenToday) {
    Record key_frame =
        support::records_of(*world_to_bytes(played(sample::Game{}, 20), {.compress = false}))[3];
    key_frame.type = 'K';
    const Bytes expected = forge_file(support::replay_kind, std::vector{game_record(),
                                                                        match_record(),
                                                                        schema_record(),
                                                                        world_record(),
                                                                        steps_record(40, 52),
                                                                        steps_record(52, 60),
                                                                        key_frame,
                                                                        steps_record(60, 70),
                                                                        {'E', 70}});
    EXPECT_EQ(read_file(fixture("v1.replay")), expected);

    const Folder folder;
    ASSERT_TRUE(succeeds(record_match(
        folder / "new", 30,
        {.game = game_info, .key_frame_interval = 20, .flush_interval = 12, .compress = false})));
    // The key frame now has its players before it, here with no names.
    std::vector<Record> records = support::records_of(expected);
    const PlayerSet players = sample::inputs_at({59}).players();
    records.insert(records.begin() + 6,
                   {'p', 60, Blob{}.u64(players.mask()).raw(Bytes(4 * std::size_t(players.size())))});
    EXPECT_EQ(read_file(folder / "new"), as_written_today(forge_file(support::replay_kind, records)));
}

TEST(Fixtures, TheSaveWithPlayersIsAsSpecifiedAndIsWrittenAgainWhole) {
    const Record players{'p', 40, Blob{}.u64(0b101).text("Ann").text("")};
    const Bytes expected = forge_file(
        support::save_kind, std::vector{game_record(), schema_record(), players, world_record(), {'E', 40}});
    EXPECT_EQ(read_file(fixture("v1-players.save")), expected);

    World world{sample::Game{}.schema};
    ASSERT_TRUE(succeeds(load_world(fixture("v1-players.save"), world)));
    EXPECT_EQ(world.players(), PlayerSet::from_mask(0b101));
    EXPECT_EQ(hash(world), hash(sample::Game{}.world()));
    EXPECT_EQ(*world_to_bytes(world, {.game = game_info, .compress = false}), expected);
}

TEST(Fixtures, TheWideReplayIsAsSpecifiedAndIsWhatIsWrittenTodayAndPlays) {
    const Folder folder;
    std::vector<Record> records{game_record(), match_record(), schema_record(), world_record()};
    std::vector<int> counts;
    Hash last_hash;
    for (const auto& [type, players] : {std::pair{'T', 16}, {'U', 17}, {'U', 64}}) {
        counts.push_back(players);
        last_hash = hash(record_crowds(folder / "new", counts, {.game = game_info, .compress = false}));
        Blob steps;
        steps.u8(players).raw(Bytes(static_cast<std::size_t>(players - 1), std::byte{1}));
        steps.u8(1 + 4 + 8).u8(players, 1).u16(3, 1).u8(7).u64(last_hash.value);
        records.push_back({type, 40 + std::ssize(counts), steps});
    }
    records.push_back({'E', 43});
    const Bytes expected = forge_file(support::replay_kind, records);
    EXPECT_EQ(read_file(folder / "new"), as_written_today(expected));
    EXPECT_EQ(read_file(fixture("v1-wide.replay")), expected);

    const sample::Game game;
    auto player = ReplayPlayer::open(fixture("v1-wide.replay"), game.schema, game.simulation());
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(player->inputs().players(), PlayerSet::first(64));
    EXPECT_EQ(hash(player->world()), last_hash);
}

TEST(Fixtures, TheReplayWithHostCommandsIsAsSpecifiedAndIsWhatIsWrittenTodayAndPlays) {
    const Folder folder;
    const sample::Game game;
    Simulation simulation = game.simulation();
    World world = game.world();
    ReplayWriter writer =
        *ReplayWriter::create(folder / "new", simulation, {.game = game_info, .compress = false});
    writer.start(world);
    std::vector<std::uint64_t> hashes;
    for (TickInputs inputs = simulation.first_inputs(1); hashes.size() < 3; inputs.next_tick()) {
        ASSERT_TRUE(hashes.size() != 1 || inputs.add_host_command(std::array{std::byte{7}, std::byte{8}}));
        simulation.step(world, inputs);
        writer.record(inputs, world);
        hashes.push_back(hash(world).value);
    }
    ASSERT_TRUE(succeeds(writer.finish()));

    Blob wide;
    wide.u8(0x80 + 1).u8(2).u16(4, 2).u8(7, 8).u64(hashes[1]).u8(2).u16(0).u64(hashes[2]);
    const Bytes expected =
        forge_file(support::replay_kind, std::vector{game_record(),
                                                     match_record(),
                                                     schema_record(),
                                                     world_record(),
                                                     {'T', 41, Blob{}.u8(1, 1).u64(hashes[0])},
                                                     {'U', 43, wide},
                                                     {'E', 43}});
    EXPECT_EQ(read_file(folder / "new"), as_written_today(expected));
    EXPECT_EQ(read_file(fixture("v1-host-commands.replay")), expected);

    auto player = ReplayPlayer::open(fixture("v1-host-commands.replay"), game.schema, simulation);
    ASSERT_TRUE(succeeds(player));
    ASSERT_TRUE(succeeds(player->seek({42})));
    EXPECT_THAT((*player->inputs().host_commands().begin()).bytes(),
                testing::ElementsAre(std::byte{7}, std::byte{8}));
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_TRUE(player->inputs().host_commands().empty());
}

TEST(LargeCommand, IsRecordedWhole) {
    const Folder folder;
    const sample::Game game;
    Simulation simulation = game.simulation();
    World world = game.world();
    ReplayWriter writer =
        *ReplayWriter::create(folder / "new", simulation, {.game = game_info, .compress = false});
    writer.start(world);
    TickInputs inputs = simulation.first_inputs(1);
    const Bytes command(769, std::byte{5});
    ASSERT_TRUE(inputs.add_command({}, command));
    simulation.step(world, inputs);
    writer.record(inputs, world);
    ASSERT_TRUE(succeeds(writer.finish()));

    const Record steps{'U', 41, Blob{}.u8(1, 1 + 8).u16(771, 769).raw(command).u64(hash(world).value)};
    const Bytes expected = forge_file(
        support::replay_kind,
        std::vector{game_record(), match_record(), schema_record(), world_record(), steps, {'E', 41}});
    EXPECT_EQ(read_file(folder / "new"), as_written_today(expected));
    EXPECT_EQ(read_file(fixture("v1-large-command.replay")), expected);
    auto player = ReplayPlayer::open(fixture("v1-large-command.replay"), game.schema, simulation);
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(player->inputs(), inputs);
}

class Fixture : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static bool is_readable() { return RETICK_HAS_ZSTD || GetParam() == "v1"; }

    sample::Game game;
};

INSTANTIATE_TEST_SUITE_P(Every, Fixture, testing::Values("v1", "v1-zstd"));

TEST_P(Fixture, SaveOpens) {
    World world{game.schema};
    const auto report = load_world(fixture(GetParam() + ".save"), world);
    if (!is_readable()) {
        EXPECT_TRUE(fails(report, ErrorCode::unsupported, "this build has no zstd"));
        return;
    }
    ASSERT_TRUE(succeeds(report));
    EXPECT_EQ(*read_game_info(fixture(GetParam() + ".save")), game_info);
    EXPECT_EQ(world.get<Hero>({4, 2}).items[1].weight, -5);
    EXPECT_EQ(to_string(diff(world, game.world())), "");
    EXPECT_EQ(to_string(hash(world)), "eb7370a68669ffc5");
    EXPECT_EQ(world.create(), (Entity{3, 2}));
}

TEST_P(Fixture, ReplayPlaysAndSeeks) {
    auto player = ReplayPlayer::open(fixture(GetParam() + ".replay"), game.schema, game.simulation());
    if (!is_readable()) {
        EXPECT_TRUE(fails(player, ErrorCode::unsupported, "this build has no zstd"));
        return;
    }
    ASSERT_TRUE(succeeds(play_to_end(player)));
    EXPECT_EQ(hash(player->world()), hash(played(game, 30)));
    EXPECT_EQ(to_string(hash(player->world())), "76f8a3966044c1d0");
    ASSERT_TRUE(succeeds(player->seek({61})));
    EXPECT_EQ(hash(player->world()), hash(played(game, 21)));
}

} // namespace fixture_test
