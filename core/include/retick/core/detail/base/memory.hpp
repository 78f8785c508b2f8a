// Owners of memory that comes from the game's allocator, or from operator new where that is null.
#pragma once

#include <retick/core/allocator.hpp>

#include <memory>
#include <vector>

namespace retick::detail {

inline constexpr std::size_t cache_line = 64;

[[nodiscard]] void* allocate(Allocator* allocator, std::size_t size);
void deallocate(Allocator* allocator, void* memory, std::size_t size) noexcept;

/// For libretick, whose callers may still point into a world. It is asked before memory goes back to operator
/// delete, and if it returns true, it frees that later itself.
using MemoryKeeper = bool (*)(void* memory) noexcept;
MemoryKeeper set_memory_keeper(MemoryKeeper keeper) noexcept;

struct Deallocate {
    Allocator* allocator = nullptr;
    std::size_t size = 0;

    void operator()(std::byte* memory) const noexcept { deallocate(allocator, memory, size); }
};

/// Uninitialised bytes, aligned to a cache line.
using Memory = std::unique_ptr<std::byte, Deallocate>;

template <class T>
struct VectorAllocator {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;

    explicit VectorAllocator(Allocator* allocator) noexcept : source(allocator) {}
    template <class U>
    VectorAllocator(const VectorAllocator<U>& other) noexcept : source(other.source) {}

    T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(source, count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept {
        detail::deallocate(source, memory, count * sizeof(T));
    }
    friend bool operator==(VectorAllocator, VectorAllocator) = default;

    Allocator* source;
};

template <class T>
using Vector = std::vector<T, VectorAllocator<T>>;

} // namespace retick::detail
