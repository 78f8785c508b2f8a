#include "match/desync/byte_queue.hpp"

#include <algorithm>

namespace retick::detail {

void ByteQueue::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        if (end_ == blocks_.end() * block_size) {
            if (spare_blocks_.empty()) {
                spare_blocks_.emplace_back(static_cast<std::byte*>(allocate(allocator_, block_size)),
                                           Deallocate{allocator_, block_size});
            }
            blocks_.push() = std::move(spare_blocks_.back());
            spare_blocks_.pop_back();
        }
        const auto used = static_cast<std::size_t>(end_ % block_size);
        const std::size_t size = std::min(bytes.size(), block_size - used);
        copy_past_the_caches(bytes.first(size), blocks_[end_ / block_size].get() + used);
        bytes = bytes.subspan(size);
        end_ += size;
    }
}

std::vector<std::byte> ByteQueue::read(std::uint64_t first, std::uint64_t end) const {
    std::vector<std::byte> bytes;
    bytes.reserve(static_cast<std::size_t>(end - first));
    while (first < end) {
        const std::byte* const start = blocks_[first / block_size].get() + first % block_size;
        const std::uint64_t size = std::min(end - first, block_size - first % block_size);
        bytes.insert(bytes.end(), start, start + size);
        first += size;
    }
    return bytes;
}

void ByteQueue::drop_before(std::uint64_t offset) {
    while (blocks_.begin() < offset / block_size) {
        spare_blocks_.push_back(std::move(blocks_[blocks_.begin()]));
        blocks_.drop_before(blocks_.begin() + 1);
    }
}

} // namespace retick::detail
