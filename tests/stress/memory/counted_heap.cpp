#include "stress/memory/counted_heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace counted_heap {
namespace {

/// Room in front of each block for its size.
std::size_t preamble(std::align_val_t alignment) {
    return std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
}

[[gnu::noinline]] void* allocate(std::size_t size, std::align_val_t alignment = {}) {
    const std::size_t front = preamble(alignment);
    auto* block = static_cast<std::byte*>(std::aligned_alloc(front, (size / front + 2) * front));
    std::memcpy(block, &size, sizeof size);
    ++heap.allocations;
    heap.bytes += size;
    return block + front;
}

[[gnu::noinline]] void release(void* memory, std::align_val_t alignment = {}) {
    if (memory != nullptr) {
        std::byte* block = static_cast<std::byte*>(memory) - preamble(alignment);
        std::size_t size = 0;
        std::memcpy(&size, block, sizeof size);
        heap.bytes -= size;
        std::free(block);
    }
}

} // namespace
} // namespace counted_heap

// clang-format off
void* operator new(std::size_t size) { return counted_heap::allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted_heap::allocate(size); }
void* operator new(std::size_t size, std::align_val_t to) { return counted_heap::allocate(size, to); }
void* operator new(std::size_t size, std::align_val_t to, const std::nothrow_t&) noexcept { return counted_heap::allocate(size, to); }
void operator delete(void* memory) noexcept { counted_heap::release(memory); }
void operator delete(void* memory, std::size_t) noexcept { counted_heap::release(memory); }
void operator delete(void* memory, std::align_val_t to) noexcept { counted_heap::release(memory, to); }
void operator delete(void* memory, std::size_t, std::align_val_t to) noexcept { counted_heap::release(memory, to); }
// clang-format on
