// Turns a fuzzer's input into a file whose sizes and checksums are right, so that a change reaches the
// parsers.
//
// An input is a byte for the file's kind and then records, each after a separator: a type, a codec, a 32-bit
// size, a 64-bit tick and the payload. An input that starts as a real file does is taken as it is, to fuzz
// the frame itself.
#pragma once

#include "fuzz_target.hpp"
#include "snapshot/files/sample_play.hpp"
#include "support/file_forge.hpp"
#include "support/list_types.hpp"

#include <unistd.h>

namespace fuzz {

inline constexpr std::string_view separator = "|<>|";

/// Low, so that a file that reaches them is still quick.
inline constexpr retick::FileLimits file_limits{.max_data_size = 1U << 20U};

inline Bytes file_from(std::span<const std::byte> input) {
    std::string_view rest{reinterpret_cast<const char*>(input.data()), input.size()};
    if (rest.empty() || rest.starts_with(support::file_magic)) {
        return {input.begin(), input.end()};
    }
    const int kind = static_cast<unsigned char>(rest[0]);
    std::vector<support::Record> records;
    for (std::size_t at = rest.find(separator); at != std::string_view::npos;) {
        rest.remove_prefix(at + separator.size());
        at = rest.find(separator);
        if (const auto record = std::as_bytes(std::span{rest.data(), std::min(at, rest.size())});
            record.size() >= 14) {
            records.push_back({support::read_at<char>(record, 0), support::read_at<std::int64_t>(record, 6),
                               support::Blob{}.raw(record.subspan(14)),
                               support::read_at<std::uint8_t>(record, 1),
                               support::read_at<std::uint32_t>(record, 2)});
        }
    }
    return support::forge_file(kind, records);
}

/// Adds a valid file in both forms.
inline void add_seeds(std::vector<Bytes>& seeds, const Bytes& file) {
    support::Blob input;
    input.u8(file[10]);
    for (const support::Record& record : support::records_of(file)) {
        input.raw(separator)
            .u8(record.type, record.codec)
            .u32(record.size)
            .u64(record.tick)
            .raw(record.stored);
    }
    seeds.push_back(input.bytes);
    seeds.push_back(file);
}

inline std::vector<Bytes> save_seeds() {
    const sample::Game game;
    std::vector<Bytes> seeds;
    std::mt19937 random{1};
    retick::World world = game.world();
    add_seeds(seeds, *world_to_bytes(retick::World{game.schema}, {.compress = false}));
    add_seeds(seeds, *world_to_bytes(world));
    for (const retick::PoolLayout pools : {retick::PoolLayout::packed, retick::PoolLayout::by_entity}) {
        add_seeds(seeds, *world_to_bytes(support::ListScene{pools}.world(), {.compress = false}));
    }
    for (int round = 0; round < 4; ++round) {
        add_seeds(seeds, *world_to_bytes(world, {.game = {"1.0", {std::byte{1}}}, .compress = false}));
        for (int i = 0; i < 15; ++i) {
            files::change_at_random(game, world, random);
        }
    }
    return seeds;
}

inline std::vector<Bytes> replay_seeds() {
    const sample::Game game;
    const auto path = std::filesystem::temp_directory_path() / ("retick-seed-" + std::to_string(getpid()));
    std::vector<Bytes> seeds;
    for (const bool compress : {false, true}) {
        auto writer = retick::ReplayWriter::create(
            path, game.simulation(), {.key_frame_interval = 7, .flush_interval = 4, .compress = compress});
        retick::World world = game.world();
        for (const int jump : {0, -2, 5}) {
            world.set_tick(world.tick() + jump);
            writer->start(world);
            files::record_steps(*writer, game, world, jump == 0 ? 12 : 2);
        }
        retick::detail::require(static_cast<bool>(writer->finish()), "the seed could not be recorded");
        add_seeds(seeds, files::read_file(path));
        std::filesystem::remove(path);
    }
    files::record_crowds(path, {16, 17, 64, 64}, {.key_frame_interval = 3, .compress = false});
    add_seeds(seeds, files::read_file(path));
    std::filesystem::remove(path);
    return seeds;
}

} // namespace fuzz
