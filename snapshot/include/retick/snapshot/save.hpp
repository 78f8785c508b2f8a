// A world to and from a save: a file, or the same bytes in memory.
#pragma once

#include <retick/core/world.hpp>
#include <retick/snapshot/file.hpp>
#include <retick/snapshot/migration.hpp>

#include <span>

namespace retick {

struct SaveOptions {
    GameInfo game{};
    bool compress = true; ///< A build without zstd never compresses.
};

struct LoadOptions {
    Migration migration{};
    FileLimits limits{};
};

/// How a loaded world differs from the saved one. Names from the file are escaped.
struct LoadReport {
    std::vector<std::string> added;   ///< The fields and singletons that took their defaults.
    std::vector<std::string> dropped; ///< The data that was dropped, as the migration allowed.
    std::vector<std::string> changed; ///< The components, groups and pool layouts that differ.

    /// Whether the world has the saved hash, and will simulate exactly as the saved one would.
    [[nodiscard]] bool is_exact() const noexcept {
        return added.empty() && dropped.empty() && changed.empty();
    }
};

/// Replaces the file in one step, and returns once it is on the disk. After an error or a crash, an earlier
/// file is as it was. A read-only file is an `io` error, and a symbolic link is followed.
Result<> save_world(const std::filesystem::path& path, const World& world, const SaveOptions& options = {});

/// Gives `world` the saved state. It keeps its schema and its options, and after an error it is untouched.
///
/// Components and fields match by name, and new ones take their defaults. Saved data that has no place in the
/// schema is a `mismatch` error that lists it, unless the migration deals with it.
Result<LoadReport> load_world(const std::filesystem::path& path, World& world,
                              const LoadOptions& options = {});

/// The bytes that `save_world` would write. It fails only for a world past the limits of the format.
Result<std::vector<std::byte>> world_to_bytes(const World& world, const SaveOptions& options = {});

/// As `load_world`. Any bytes at all are safe to pass.
Result<LoadReport> world_from_bytes(std::span<const std::byte> bytes, World& world,
                                    const LoadOptions& options = {});

} // namespace retick
