// Files whose checksums are right and whose contents are not.
#include "helpers.hpp"
#include "support/file_forge.hpp"

#include <sys/resource.h>

namespace malformed_file_test {

using namespace retick;
using namespace files;
using support::Blob;
using support::Record;
using Records = std::vector<Record>;

constexpr std::uint32_t dead = 0x8000'0000;

/// A schema of one component, `A`.
Blob one_type(const Blob& type, int role = 0) {
    return Blob{}.u32(1).text("A").u8(role).raw(type).u32(0);
}

Blob nested(int depth) {
    Blob type;
    while (--depth > 0) {
        type.u8(7).u32(1);
    }
    return type.u8(0);
}

Blob struct_of(int fields, const Blob& field) {
    Blob type;
    type.u8(6).text("").u32(fields);
    for (int i = 0; i < fields; ++i) {
        type.text(std::to_string(i)).raw(field);
    }
    return type;
}

/// A zstd frame of `blocks` times 128 KiB of zeros.
Blob zstd_bomb(int blocks) {
    Blob frame;
    frame.u32(0xFD2F'B528).u8(0, 7 << 3);
    while (blocks-- > 0) {
        frame.integer((128U << 10U << 3U) | 2U | (blocks == 0 ? 1U : 0U), 3).u8(0);
    }
    return frame;
}

class MalformedFile : public testing::Test {
protected:
    void TearDown() override { EXPECT_TRUE(was_loaded || hash(world) == hash(game.world())); }

    Result<LoadReport> load(const Bytes& bytes, const FileLimits& limits = {}) {
        auto report = world_from_bytes(bytes, world, {Migration{}.drop_unmatched(), limits});
        was_loaded = was_loaded || report;
        return report;
    }
    Result<LoadReport> load(const Records& records) { return load(forge_file(support::save_kind, records)); }

    /// By default the world has no entities, and one empty pool.
    Result<LoadReport> load(const Blob& schema, const Blob& state = Blob{}.u32(0, 0, 0)) {
        return load(Records{save[0], {'S', 0, schema}, {'W', 0, state}, {'E'}});
    }

    Result<> play(const Records& records) const {
        const Bytes bytes = forge_file(support::replay_kind, records);
        auto player = ReplayPlayer::from_bytes(bytes, game.schema, game.simulation());
        return play_to_end(player);
    }

    /// Plays one forged record of steps from the fixture's first world.
    Result<> play_steps(const Blob& steps, std::int64_t count = 1) const {
        return play({replay[0], replay[1], replay[2], replay[3], {'T', 40 + count, steps}});
    }

    sample::Game game;
    World world = game.world();
    bool was_loaded = false;
    Records save = support::records_of(read_file(fixture("v1.save")));
    Records replay = support::records_of(read_file(fixture("v1.replay")));
};

TEST_F(MalformedFile, ForeignAndNewerFilesAreNamedAsSuch) {
    EXPECT_TRUE(fails(load(Blob{}.raw("hi").bytes), ErrorCode::foreign, "not a retick save or replay"));
    EXPECT_TRUE(fails(load(forge_file(1, save, 2)), ErrorCode::unsupported, "newer format version 2"));
    EXPECT_TRUE(fails(load(forge_file(3, save)), ErrorCode::unsupported, "unknown kind 3"));
    EXPECT_TRUE(fails(load(Records{{'X'}}), ErrorCode::unsupported, "needs a newer build"));
    EXPECT_TRUE(
        fails(load(Records{{.type = 'G', .codec = 2}}), ErrorCode::unsupported, "needs a newer build"));
    EXPECT_TRUE(fails(load(one_type(Blob{}.u8(11))), ErrorCode::unsupported, "kind of field"));
    EXPECT_TRUE(fails(load(one_type(Blob{}.u8(0), 3)), ErrorCode::unsupported, "kind of component"));
}

TEST_F(MalformedFile, OptionalRecordsOfALaterVersionAreSkipped) {
    const Record optional{.type = 'x', .stored = Blob{}.text("later"), .codec = 9};
    EXPECT_TRUE(succeeds(load(Records{optional, save[0], save[1], optional, save[2], optional, save[3]})));
    replay.insert(replay.begin() + 5, optional);
    EXPECT_TRUE(succeeds(play(replay)));
}

TEST_F(MalformedFile, RecordsMustComeInOrder) {
    EXPECT_TRUE(fails(load(Records{save[0], save[2], save[1], save[3]}), ErrorCode::corrupt, "out of order"));
    EXPECT_TRUE(fails(load(Records{save[0], save[1], save[2], save[3], save[3]}), ErrorCode::corrupt,
                      "more follows"));
    for (std::ptrdiff_t missing = 0; missing < 8; ++missing) {
        Records records = replay;
        records.erase(records.begin() + missing);
        const bool is_key_frame = missing == 6;
        EXPECT_EQ(static_cast<bool>(play(records)), is_key_frame) << missing;
    }
}

TEST_F(MalformedFile, TypesMustMakeSense) {
    const Blob boolean = Blob{}.u8(0);
    EXPECT_TRUE(fails(load(one_type(Blob{}.u8(1, 3))), ErrorCode::corrupt, "a number of 3 bytes"));
    EXPECT_TRUE(fails(load(one_type(Blob{}.u8(3, 2))), ErrorCode::corrupt, "a number of 2 bytes"));
    EXPECT_TRUE(fails(load(one_type(boolean, 1)), ErrorCode::corrupt, "gives a value to the tag A"));
    EXPECT_TRUE(fails(load(one_type(Blob{}.u8(6).text("").u32(2).text("\a").u8(0).text("\a").u8(0))),
                      ErrorCode::corrupt, "two fields named \\u0007"));
    EXPECT_TRUE(fails(load(Blob{}.u32(2).text("A").u8(0, 0).text("A").u8(2, 0).u32(0)), ErrorCode::corrupt,
                      "two components named A"));
    EXPECT_TRUE(fails(load(one_type(boolean).u8(0)), ErrorCode::corrupt, "extra bytes at its end"));
}

TEST_F(MalformedFile, EveryIndexAndCountIsChecked) {
    const Blob speed = Blob{}.u32(1).text("Speed").u8(0, 6).text("").u32(1).text("x").u8(4).u32(0);
    const Blob asleep = Blob{}.u32(1).text("Asleep").u8(1, 6).text("").u32(0, 0);
    const auto refuses = [&](const Blob& schema, const Blob& state, std::string_view words) {
        return fails(load(schema, state), ErrorCode::corrupt, words);
    };
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, 0).u32(0, 0), "generation 0"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, dead + 1).u32(0, 0), "the list of free indices lacks it"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, 1).u32(1, 0).u32(0), "not free"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, dead + 1).u32(1, 7).u32(0), "entity 7"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(2, dead + 1, dead + 1).u32(2, 0, 0).u32(0), "listed twice"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(0).u32(1, 0).u32(0), "more free indices"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, 1, 0).u32(0xFFFF'FFFF), "to more entities than it has"));
    EXPECT_TRUE(refuses(speed, Blob{}.u32(1, 1, 0).u32(1, 0), "is truncated"));
    EXPECT_TRUE(refuses(asleep, Blob{}.u32(1, 1, 0).u32(1).u64(2), "entity 1, which is not alive"));
    EXPECT_TRUE(refuses(asleep, Blob{}.u32(1, 1, 0).u32(2).u64(0, 0), "to more entities than it has"));
    for (const Blob& schema : {speed, one_type(Blob{}.u8(4))}) { // kept, and dropped
        EXPECT_TRUE(
            refuses(schema, Blob{}.u32(1, 1, 0).u32(1, -1).u64(0), "entity 4294967295, which is not alive"));
        EXPECT_TRUE(refuses(schema, Blob{}.u32(1, dead + 1, 1, 0).u32(1, 0).u64(0), "not alive"));
        EXPECT_TRUE(refuses(schema, Blob{}.u32(2, 1, 1, 0).u32(2, 1, 0).u64(0, 0), "twice"));
    }
    EXPECT_TRUE(refuses(one_type(Blob{}.u8(0), 2), Blob{}.u32(0, 0).u8(2), "not valid"));
    EXPECT_TRUE(refuses(one_type(Blob{}.u8(9).u32(1), 2), Blob{}.u32(0, 0).u32(2).u8(0), "not valid"));
}

TEST_F(MalformedFile, StepsAreChecked) {
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(17)), ErrorCode::too_large, "17 players"));
    EXPECT_TRUE(fails(play({replay[0], replay[1], replay[2], replay[3], {'U', 41, Blob{}.u8(65)}}),
                      ErrorCode::too_large, "65 players, and the limit is 64"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(0x80).u16(0).u64(0)), ErrorCode::too_large, "128 players"));
    EXPECT_TRUE(
        fails(play({replay[0], replay[1], replay[2], replay[3], {'U', 41, Blob{}.u8(0x80).u16(2, 1).u64(0)}}),
              ErrorCode::corrupt, "invalid commands of the host"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(1, 4, 0, 0).u64(0)), ErrorCode::corrupt, "flags"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(1, 17).u64(0)), ErrorCode::corrupt, "flags"));
    EXPECT_TRUE(
        fails(play_steps(Blob{}.u8(1, 5, 0, 2).u64(0)), ErrorCode::corrupt, "an invalid input in slot 0"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(1, 9).u16(2, 1).u64(0)), ErrorCode::corrupt, "commands"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(0).u64(0), 2), ErrorCode::corrupt, "is truncated"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(0), 4097), ErrorCode::corrupt, "out of order"));
    EXPECT_TRUE(fails(play_steps(Blob{}.u8(0), 0), ErrorCode::corrupt, "out of order"));
    EXPECT_TRUE(
        fails(play({replay[0], {'M', 0, Blob{}.u32(0).u8(0)}}), ErrorCode::corrupt, "tick rate of 0"));
    EXPECT_TRUE(
        fails(play({replay[0], {'M', 0, Blob{}.u32(1).u8(9).u32(125)}}), ErrorCode::too_large, "128 bytes"));
}

TEST_F(MalformedFile, AKeyFrameThatContradictsTheStepsIsFound) {
    replay[6].stored.bytes.back() = std::byte{1};
    EXPECT_TRUE(
        fails(play(replay), ErrorCode::mismatch, "tick 60 differs from the recording: retick::Random.draws"));
}

TEST_F(MalformedFile, WhateverLoadsAfterAChangeToOneByteIsAValidWorld) {
    int loads = 0;
    for (const std::size_t record : {1U, 2U}) {
        for (std::byte& byte : save[record].stored.bytes) {
            for (const std::byte change : {std::byte{1}, std::byte{2}, std::byte{0x80}}) {
                byte ^= change;
                if (load(save)) {
                    ++loads;
                    ASSERT_TRUE(survives_use(game, world));
                }
                byte ^= change;
            }
        }
    }
    EXPECT_GT(loads, 500);
}

TEST_F(MalformedFile, TheLimitsOnTypesAreReached) {
    EXPECT_TRUE(succeeds(load(one_type(nested(16)))));
    EXPECT_TRUE(succeeds(load(one_type(struct_of(256, struct_of(256, Blob{}.u8(0)))))));
    EXPECT_TRUE(succeeds(load(Blob{}.u32(1).text(std::string(255, 'n')).u8(0, 0).u32(0))));
}

TEST_F(MalformedFile, WhatCouldNotBeReadIsNotWritten) {
    EXPECT_TRUE(
        fails(world_to_bytes(world, {.game = {std::string(256, 'v')}}), ErrorCode::too_large, "255 bytes"));
    World late = world;
    late.set_tick({std::int64_t{1} << 62});
    EXPECT_TRUE(fails(world_to_bytes(late), ErrorCode::too_large, "tick"));
}

/// Runs each check in a process that is killed past 3 seconds of processor time, and has 128 MiB of address
/// space.
class FilePastLimit : public MalformedFile {
protected:
    static void expect_refusal(const std::function<Result<LoadReport>()>& action, ErrorCode code,
                               const char* words) {
        const auto capped = [&] {
            const rlimit seconds{3, 3};
            const rlimit memory{128 << 20, 128 << 20};
            const bool is_capped =
                setrlimit(RLIMIT_CPU, &seconds) == 0 && (is_sanitized || setrlimit(RLIMIT_AS, &memory) == 0);
            const auto outcome = fails(action(), code, words);
            std::fputs(outcome.message(), stderr);
            std::_Exit(is_capped && outcome ? 0 : 1);
        };
        EXPECT_EXIT(capped(), testing::ExitedWithCode(0), "") << words;
    }

    void expect_too_large(const Blob& schema, const char* words) {
        expect_refusal([&] { return load(schema); }, ErrorCode::too_large, words);
    }

    [[nodiscard]] Records with_world(const Blob& frame, std::uint32_t size) const {
        return {save[0], save[1], {.type = 'W', .stored = frame, .codec = 1, .size = size}, save[3]};
    }
};

TEST_F(FilePastLimit, OnTypes) {
    const Blob empty = struct_of(0, {});
    expect_too_large(one_type(nested(17)), "limit of 16 deep");
    expect_too_large(one_type(nested(200'000)), "limit of 16 deep");
    expect_too_large(one_type(struct_of(257, empty)), "257 fields in a struct");
    expect_too_large(one_type(struct_of(2, struct_of(250, struct_of(250, Blob{}.u8(0))))),
                     "limit of 100000 fields");
    expect_too_large(one_type(Blob{}.u8(7).u32(0xFFFF'FFFF).u8(0)), "4294967295 elements");
    expect_too_large(one_type(Blob{}.u8(7).u32(1 << 16).u8(7).u32(1 << 16).u8(0)), "1 GiB a value");
    expect_too_large(one_type(Blob{}.u8(8).u32(1 << 28).raw(empty)), "too many empty parts");
    expect_too_large(Blob{}.u32(513), "513 component types");
    expect_too_large(Blob{}.u32(1).text(std::string(256, 'n')), "256 bytes in a name");
    expect_too_large(Blob{}.u32(0, 0xFFFF'FFFF), "groups");
}

TEST_F(FilePastLimit, OnCountsAndTicks) {
    const Blob huge = one_type(Blob{}.u8(7).u32(1 << 27).u8(4));
    expect_refusal([&] { return load(huge, Blob{}.u32((1 << 24) + 1)); }, ErrorCode::too_large,
                   "16777217 entities");
    // The size of these four values is 2^32.
    expect_refusal([&] { return load(huge, Blob{}.u32(4, 1, 1, 1, 1, 0).u32(4, 0, 1, 1, 1)); },
                   ErrorCode::corrupt, "is truncated");
    save[2].tick = std::numeric_limits<std::int64_t>::max();
    expect_refusal([&] { return load(save); }, ErrorCode::too_large,
                   "tick 9223372036854775807 is out of range");
}

TEST_F(FilePastLimit, OnMillionsOfListsInOneBlock) {
    constexpr std::uint32_t count = 2'000'000;
    constexpr std::uint32_t lines = count * 12 / 64 / 64 * 64 + 64;
    const Blob list_of_lists = one_type(Blob{}.u8(10, 10, 2, 1));
    Blob handles = Blob{}.u32(1, 1, 0).u32(1, 0).u32(count, 0, lines);
    for (std::uint32_t i = 0; i < count; ++i) {
        handles.u32(0, lines, 1);
    }
    const Bytes file = support::forge_file(
        support::save_kind, {save[0], {'S', 0, list_of_lists}, {'W', 0, std::move(handles)}, save[3]});
    expect_refusal([&] { return world_from_bytes(file, world); }, ErrorCode::corrupt, "two lists on line");
}

TEST_F(FilePastLimit, OnTheFileSize) {
    const Folder folder;
    write_file(folder / "vast", forge_file(support::save_kind, save));
    expect_refusal([&] { return load_world(folder / "vast", world, {.limits = {.max_file_size = 100}}); },
                   ErrorCode::too_large, "863 bytes, and the limit is 100. Raise FileLimits::max_file_size");
    std::filesystem::resize_file(folder / "vast", std::uint64_t{17} << 30U); // a hole, which takes no room
    expect_refusal([&] { return load_world(folder / "vast", world); }, ErrorCode::too_large,
                   "the limit is 17179869184");
}

TEST_F(FilePastLimit, OnTheDecompressedSize) {
    const Blob gibibyte = zstd_bomb(8192);
    expect_refusal([&] { return load(with_world(gibibyte, 1U << 30U)); }, ErrorCode::too_large,
                   "holds 1073741824 bytes, and the limit is 268435456");
    expect_refusal([&] { return load(forge_file(1, save), {.max_data_size = 100}); }, ErrorCode::too_large,
                   "the limit is 100. Raise FileLimits::max_data_size");
    if (RETICK_HAS_ZSTD) {
        expect_refusal([&] { return load(with_world(gibibyte, 1U << 20U)); }, ErrorCode::corrupt,
                       "its stated size");
        expect_refusal([&] { return load(with_world(zstd_bomb(8), 1U << 20U)); }, ErrorCode::corrupt,
                       "extra bytes at its end");
    }
    if (!is_sanitized) {
        expect_refusal([&] { return load(with_world(gibibyte, 200U << 20U)); }, ErrorCode::too_large,
                       "out of memory");
    }
}

struct Chunk {
    std::array<std::uint64_t, 128> cells;
};
RETICK_COMPONENT(Chunk, cells);

TEST_F(FilePastLimit, TheDefaultAllowsTheLargestWorldOfTheSchema) {
    const auto schema_for = [](std::uint32_t entities) {
        return SchemaBuilder{}.components<Chunk, sample::Asleep>().singletons<Random>().build({entities});
    };
    // Each index counts as free too, which no world with this many components can reach.
    const auto upper_bound = [&](std::uint32_t entities) {
        World full{schema_for(entities)};
        while (full.create(Chunk{}, sample::Asleep{})) {
        }
        return support::records_of(*world_to_bytes(full, {.compress = false}))[2].stored.bytes.size() +
               4 * std::size_t{entities};
    };
    const auto size =
        static_cast<std::uint32_t>(upper_bound(64) + 4095 * (upper_bound(128) - upper_bound(64)));
    ASSERT_GT(size, FileLimits{}.max_data_size);

    World large{schema_for(64 * 4096)};
    const auto load_large = [&](std::uint32_t stated, const FileLimits& limits) {
        return world_from_bytes(forge_file(support::save_kind, with_world(Blob{}.u8(0), stated)), large,
                                {.limits = limits});
    };
    EXPECT_TRUE(RETICK_HAS_ZSTD ? fails(load_large(size, {}), ErrorCode::corrupt, "does not decompress")
                                : fails(load_large(size, {}), ErrorCode::unsupported, "no zstd"));
    EXPECT_TRUE(
        fails(load_large(size + 1, {}), ErrorCode::too_large, "the limit is " + std::to_string(size)));
    EXPECT_TRUE(fails(load_large(size, {.max_data_size = 1000}), ErrorCode::too_large, "the limit is 1000."));
}

TEST_F(MalformedFile, TheNumberOfRecordsIsLimited) {
    const Bytes header = support::forge_file(support::save_kind, {});
    const Bytes record = support::forge_record({'x'}).bytes;
    Bytes file(header.size() + record.size() * ((1U << 22U) + 1));
    std::memcpy(file.data(), header.data(), header.size());
    for (std::size_t at = header.size(); at < file.size(); at += record.size()) {
        std::memcpy(&file[at], record.data(), record.size());
    }
    EXPECT_TRUE(fails(load(file), ErrorCode::too_large, "limit of 4194304 records"));
}

} // namespace malformed_file_test
