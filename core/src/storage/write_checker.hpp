// Catches writes that change tracking cannot see.
#pragma once

#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// Keeps a world's bytes as of its last snapshot. A line that is not marked since, but has other bytes, was
/// written through a reference from before that snapshot.
class WriteChecker {
public:
    explicit WriteChecker(const Storage& world)
        : shadow_(world.layout(), world.allocator(), Storage::Fit::compact) {}

    /// Fails on such a line, and names the value.
    void verify(const Storage& world) const;
    void remember(const Storage& world) { shadow_.copy_from(world); }

private:
    Storage shadow_;
};

} // namespace retick::detail
