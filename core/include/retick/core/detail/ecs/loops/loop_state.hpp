// What the open loops over one world share.
#pragma once

#include <retick/core/detail/base/memory.hpp>
#include <retick/core/detail/base/mutex.hpp>
#include <retick/core/detail/ecs/layout.hpp>

namespace retick::detail {

/// Whether anything was added or removed since the outermost loop began. No component can alias this enum, so
/// the compiler drops the test from a loop whose body only writes values. Each value is also a mask.
enum class Edited : std::size_t { yes = 0, no = ~std::size_t{0} };

/// Work that would move a value or reuse an index, and so waits until the outermost loop ends.
struct DeferredWork {
    enum class Kind : std::uint8_t { regroup, erase, free_index };

    Kind kind;
    std::uint32_t subject; // the group or the pool
    std::uint32_t index;
};

/// Buffers that are lent to loops, so that a loop allocates nothing.
template <class T>
class SpareBuffers {
public:
    explicit SpareBuffers(Allocator* allocator) : spare_(VectorAllocator<Vector<T>>{allocator}) {}

    [[nodiscard]] Vector<T> borrow() {
        if (spare_.empty()) {
            return Vector<T>(VectorAllocator<T>{spare_.get_allocator()});
        }
        Vector<T> buffer = std::move(spare_.back());
        spare_.pop_back();
        return buffer;
    }

    void give_back(Vector<T>&& buffer) {
        if (buffer.capacity() != 0) {
            spare_.push_back(std::move(buffer));
        }
    }

private:
    Vector<Vector<T>> spare_;
};

/// Several threads may loop over a const world. Each holds `mutex()` while it changes anything here.
class LoopState {
public:
    LoopState(const Layout& layout, Allocator* allocator);

    [[nodiscard]] bool in_loop() const { return depth_ != 0; }
    /// Unlike `in_loop`, this may be asked while other threads loop over the const world.
    [[nodiscard]] bool is_changing_world() const { return writing_loops_ != 0 || !deferred_.empty(); }

    /// `writes` is whether the loop runs over a world that is not const.
    void begin_loop(bool writes);
    /// Returns whether deferred work is now due.
    [[nodiscard]] bool end_loop(bool writes);

    void note_edit() { edited_ = Edited::yes; }
    [[nodiscard]] const Edited& edited() const { return edited_; }

    void defer_regroup(FilterId group, std::uint32_t index);
    void defer_erase(ComponentId pool, std::uint32_t index);
    void defer_free(std::uint32_t index);
    [[nodiscard]] bool has_deferred_moves(FilterId group) const {
        return has_deferred_moves_[number(group)] != 0;
    }
    [[nodiscard]] std::span<const DeferredWork> deferred() const { return deferred_; }
    void clear_deferred();

    [[nodiscard]] SpareBuffers<std::uint64_t>& bitsets() { return bitsets_; }
    [[nodiscard]] SpareBuffers<std::uint32_t>& lists() { return lists_; }
    [[nodiscard]] Mutex& mutex() { return mutex_; }

private:
    std::uint32_t depth_ = 0;
    std::uint32_t writing_loops_ = 0; // those among `depth_`
    Edited edited_ = Edited::no;
    Vector<DeferredWork> deferred_;
    Vector<std::uint8_t> has_deferred_moves_; // for each filter
    SpareBuffers<std::uint64_t> bitsets_;
    SpareBuffers<std::uint32_t> lists_;
    Mutex mutex_;
};

} // namespace retick::detail
