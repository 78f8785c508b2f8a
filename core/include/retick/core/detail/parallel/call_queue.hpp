// The calls that one task of a parallel loop has deferred.
#pragma once

#include <retick/core/detail/base/memory.hpp>
#include <retick/core/detail/base/mutex.hpp>
#include <retick/core/detail/ecs/ownership.hpp>

#include <cstdint>
#include <new>
#include <type_traits>

namespace retick {
class World;
}

namespace retick::detail {

/// A function object in a queue.
struct DeferredCall {
    /// Returns false if the change found no room.
    using Invoke = bool (*)(const void* stored, World& world);

    Invoke invoke = nullptr;
    const void* stored = nullptr;
    std::uint32_t member = 0; // the index of the entity whose turn it was
    std::size_t sequence = 0; // rises with each call of one member
};

/// Keeps function objects end to end in one buffer. Each queue has cache lines of its own.
class alignas(cache_line) CallQueue {
public:
    /// The game's allocator need not be thread-safe, so the queues that share it share a mutex.
    CallQueue(Allocator* allocator, Mutex& allocator_mutex) noexcept
        : buffer_(nullptr, {allocator, 0}), allocator_mutex_(&allocator_mutex) {}

    /// Keeps `function(world, values...)`. The values may be large, so they are copied straight into the
    /// buffer, where they must survive being moved by memcpy.
    template <class Function, class... Values>
    void push(std::uint32_t member, Function function, const Values&... values) {
        const auto bind = [&] {
            return [function, ... copies = copy_source(values)](World& world) {
                return function(world, copies...);
            };
        };
        using Call = decltype(bind());
        static_assert(std::is_trivially_destructible_v<Call> && alignof(Call) <= cache_line,
                      "retick: a deferred value must be trivially copyable, with an alignment of at most 64");
        const DeferredCall::Invoke invoke = [](const void* stored, World& world) -> bool {
            return (*static_cast<const Call*>(stored))(world);
        };
        ::new (append(member, invoke, sizeof(Call), alignof(Call))) Call(bind());
    }

    /// Appends the calls in order, and forgets them. They are valid until the queue is next used.
    void drain_into(Vector<DeferredCall>& calls);

    [[nodiscard]] std::size_t capacity() const { return buffer_.get_deleter().size; }
    void reserve(std::size_t bytes);

private:
    struct Header;

    void* append(std::uint32_t member, DeferredCall::Invoke invoke, std::size_t size, std::size_t alignment);

    Memory buffer_;
    std::size_t size_ = 0;
    Mutex* allocator_mutex_;
};

} // namespace retick::detail
