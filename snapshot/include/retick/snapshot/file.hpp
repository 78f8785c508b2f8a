// What saves and replays have in common.
#pragma once

#include <retick/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace retick {

/// What a game keeps in a file for its own use. The library only stores it.
struct GameInfo {
    std::string version{};         ///< Up to 255 bytes.
    std::vector<std::byte> data{}; ///< Up to 16 MiB, such as the match's settings: see `to_bytes`.

    friend bool operator==(const GameInfo&, const GameInfo&) = default;
};

/// A file past one of these is a `too_large` error, found before anything of that size is read or allocated.
struct FileLimits {
    std::uint64_t max_file_size = std::uint64_t{16} << 30U;
    /// For each part of a file, such as one world, after decompression. Left at its default, it also allows
    /// the largest world that the loading schema can hold, so a game can load whatever it saves.
    std::size_t max_data_size = std::size_t{256} << 20U;
};

/// Reads only the start of a save or a replay, so that a game can choose its schema, assets or migration.
[[nodiscard]] Result<GameInfo> read_game_info(const std::filesystem::path& path,
                                              const FileLimits& limits = {});

/// The same for a file's bytes.
[[nodiscard]] Result<GameInfo> game_info_from_bytes(std::span<const std::byte> bytes,
                                                    const FileLimits& limits = {});

} // namespace retick
