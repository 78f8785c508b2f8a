// A queue of bytes in blocks, which are reused, so that a queue of steady length does not allocate.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/detail/storage/world_delta.hpp>

#include <vector>

namespace retick::detail {

/// A byte's offset counts all the bytes that were ever written before it.
class ByteQueue final : public ByteSink {
public:
    static constexpr std::size_t block_size = 4096;

    /// The blocks come from `allocator`, or from the heap if that is null.
    explicit ByteQueue(Allocator* allocator) : allocator_(allocator) {}

    [[nodiscard]] std::uint64_t end() const noexcept { return end_; }

    void write(std::span<const std::byte> bytes) override;
    [[nodiscard]] std::vector<std::byte> read(std::uint64_t first, std::uint64_t end) const;
    void drop_before(std::uint64_t offset);

private:
    Allocator* allocator_;
    TickRing<Memory, std::uint64_t> blocks_{0};
    std::vector<Memory> spare_blocks_;
    std::uint64_t end_ = 0;
};

} // namespace retick::detail
