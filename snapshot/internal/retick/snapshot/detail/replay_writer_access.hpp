// The ways in which a session records, beside that of `ReplayWriter::create`.
#pragma once

#include <retick/snapshot/replay.hpp>

namespace retick::detail {

struct ReplayWriterAccess {
    /// Records to memory if `path` is empty. Unless it is to `replace` a file, it takes the first free one of
    /// `path`'s numbered names.
    [[nodiscard]] static Result<ReplayWriter> create(const std::filesystem::path& path, bool replace,
                                                     const Simulation& simulation,
                                                     const ReplayOptions& options);
    /// After `finish`.
    [[nodiscard]] static std::vector<std::byte> take_memory(ReplayWriter& writer);
};

} // namespace retick::detail
