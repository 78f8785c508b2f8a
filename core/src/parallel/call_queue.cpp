#include <retick/core/detail/parallel/call_queue.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <utility>

namespace retick::detail {

/// Comes before each function object. The offsets are from the start of the buffer.
struct CallQueue::Header {
    DeferredCall::Invoke invoke;
    std::uint32_t member;
    std::size_t begin;
    std::size_t end;
};

void* CallQueue::append(std::uint32_t member, DeferredCall::Invoke invoke, std::size_t size,
                        std::size_t alignment) {
    const std::size_t begin = (size_ + sizeof(Header) + alignment - 1) & ~(alignment - 1);
    const Header header{invoke, member, begin, begin + size};
    if (header.end > capacity()) [[unlikely]] {
        reserve(std::bit_ceil(header.end));
    }
    std::memcpy(buffer_.get() + std::exchange(size_, header.end), &header, sizeof header);
    return buffer_.get() + begin;
}

void CallQueue::reserve(std::size_t bytes) {
    if (bytes <= capacity()) {
        return;
    }
    const std::lock_guard lock{*allocator_mutex_};
    Allocator* const allocator = buffer_.get_deleter().allocator;
    Memory larger{static_cast<std::byte*>(allocate(allocator, bytes)), {allocator, bytes}};
    std::copy_n(buffer_.get(), size_, larger.get());
    buffer_ = std::move(larger);
}

void CallQueue::drain_into(Vector<DeferredCall>& calls) {
    for (Header header{}; header.end != size_;) {
        std::memcpy(&header, buffer_.get() + header.end, sizeof header);
        calls.push_back({header.invoke, buffer_.get() + header.begin, header.member, header.begin});
    }
    size_ = 0;
}

} // namespace retick::detail
