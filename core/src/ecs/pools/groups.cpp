// Keeps the members of a group at the front of its pools, in the same order in each.
#include "ecs/pools/sparse_set.hpp"

#include <retick/core/detail/ecs/loops/loop_state.hpp>
#include <retick/core/detail/ecs/pools/pools.hpp>

namespace retick::detail {

std::uint32_t& Pools::front_of(FilterId group) const {
    return counters_[number((*layout_)[group].front)];
}

void Pools::swap_with_edge(FilterId group, std::uint32_t index, bool member) {
    std::uint32_t& front = front_of(group);
    const std::uint32_t edge = member ? front++ : --front;
    for (const ComponentId pool : (*layout_)[group].owned) {
        SparseSet{pools_[number(pool)]}.move_to(index, edge);
    }
}

void Pools::regroup(FilterId group, std::uint32_t index, bool member, LoopState& loops) {
    loops.in_loop() ? loops.defer_regroup(group, index) : swap_with_edge(group, index, member);
}

void Pools::regroup(FilterId group, std::span<const Entity> entities, bool member, LoopState& loops) {
    if (loops.in_loop()) {
        for (const Entity entity : entities) {
            loops.defer_regroup(group, entity.index);
        }
        return;
    }
    std::uint32_t& front = front_of(group);
    const std::uint32_t step = member ? 1U : ~0U;
    for (const ComponentId id : (*layout_)[group].owned) {
        const PoolColumns pool = pools_[number(id)];
        SparseSet{pool}.move_to(entities, member ? front : front - 1, step);
    }
    front += step * static_cast<std::uint32_t>(entities.size());
}

void Pools::regroup_if_misplaced(FilterId group, std::uint32_t index, bool member) {
    const SparseSet first{pools_[number((*layout_)[group].owned[0])]};
    if (member != (first.entry(index) < front_of(group))) {
        swap_with_edge(group, index, member);
    }
}

} // namespace retick::detail
