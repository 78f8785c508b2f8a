// Lets a game decide where a world's memory comes from.
#pragma once

#include <cstddef>

namespace retick {

/// Supplies the memory of a world, of its copies and of the history slots that it is saved to. It must
/// outlive them all.
///
/// A world asks once for its whole capacity and touches only what is live, so memory that the system maps on
/// first use suits it best. The memory need not be zeroed.
class Allocator {
public:
    virtual ~Allocator() = default;

    /// Returning null goes to the failure handler.
    virtual void* allocate(std::size_t size, std::size_t alignment) = 0;
    virtual void deallocate(void* memory, std::size_t size, std::size_t alignment) noexcept = 0;

protected:
    Allocator() = default;
    Allocator(const Allocator&) = default;
    Allocator& operator=(const Allocator&) = default;
};

} // namespace retick
