#include <retick/core/detail/ecs/loops/loop_state.hpp>

#include <algorithm>

namespace retick::detail {

LoopState::LoopState(const Layout& layout, Allocator* allocator)
    : deferred_(VectorAllocator<DeferredWork>{allocator}),
      has_deferred_moves_(layout.filters.size(), 0, deferred_.get_allocator()), bitsets_(allocator),
      lists_(allocator) {}

// A loop that only reads must not write `writing_loops_`, which other threads read with no lock.

void LoopState::begin_loop(bool writes) {
    if (writes) {
        ++writing_loops_;
    }
    if (depth_++ == 0) {
        edited_ = Edited::no;
    }
}

bool LoopState::end_loop(bool writes) {
    if (writes) {
        --writing_loops_;
    }
    return --depth_ == 0 && !deferred_.empty();
}

void LoopState::defer_regroup(FilterId group, std::uint32_t index) {
    deferred_.push_back({DeferredWork::Kind::regroup, number(group), index});
    has_deferred_moves_[number(group)] = 1;
}

void LoopState::defer_erase(ComponentId pool, std::uint32_t index) {
    deferred_.push_back({DeferredWork::Kind::erase, number(pool), index});
}

void LoopState::defer_free(std::uint32_t index) {
    deferred_.push_back({DeferredWork::Kind::free_index, 0, index});
}

void LoopState::clear_deferred() {
    deferred_.clear();
    std::fill(has_deferred_moves_.begin(), has_deferred_moves_.end(), std::uint8_t{0});
}

} // namespace retick::detail
