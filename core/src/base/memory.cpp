#include <retick/core/detail/base/memory.hpp>
#include <retick/core/failure.hpp>

#include <new>
#include <string>
#include <utility>

namespace retick::detail {
namespace {

MemoryKeeper memory_keeper = nullptr;

} // namespace

MemoryKeeper set_memory_keeper(MemoryKeeper keeper) noexcept {
    return std::exchange(memory_keeper, keeper);
}

void* allocate(Allocator* allocator, std::size_t size) {
    void* memory = allocator != nullptr ? allocator->allocate(size, cache_line)
                                        : ::operator new(size, std::align_val_t{cache_line}, std::nothrow);
    if (memory == nullptr) {
        fail("could not allocate " + std::to_string(size) +
             " bytes for a world. Lower max_entities, or give large components a capacity");
    }
    return memory;
}

void deallocate(Allocator* allocator, void* memory, std::size_t size) noexcept {
    if (allocator != nullptr) {
        allocator->deallocate(memory, size, cache_line);
    } else if (memory_keeper == nullptr || !memory_keeper(memory)) {
        ::operator delete(memory, std::align_val_t{cache_line});
    }
}

} // namespace retick::detail
