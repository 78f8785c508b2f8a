// What `WorldOptions::check_writes` adds to a world.
#pragma once

#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// Keeps a copy of a world as of its last snapshot. A missed write does not reach the copy.
class WriteChecker {
public:
    explicit WriteChecker(const Storage& world)
        : shadow_(world.layout(), world.allocator(), Storage::Fit::full) {}

    /// Fails if a write since the last call was missed.
    void verify(const Storage& world);
    /// For a world that has just been assigned to.
    void remember(const Storage& world) { shadow_.copy_from(world); }

private:
    Storage shadow_;
};

} // namespace retick::detail
