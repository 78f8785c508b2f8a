// The registry's steps that keep masks, filters and groups up to date. They are inlined into each kind of
// change.
#pragma once

#include "ecs/bit_column.hpp"
#include "ecs/sparse_set.hpp"

#include <retick/core/detail/ecs/registry.hpp>

namespace retick::detail {

inline const std::uint32_t* Registry::mask_of(std::uint32_t index) const {
    return &storage_.column<std::uint32_t>(masks_column)[index * layout().mask_words];
}

/// Returns false, and does nothing, if the bit already says `present`.
inline bool Registry::flip_mask_bit(std::uint32_t index, ComponentId component, bool present) {
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    const std::uint32_t word = index * layout().mask_words + number(component) / 32;
    const std::uint32_t bit = 1U << (number(component) % 32);
    if (((masks[word] & bit) != 0) == present) {
        return false;
    }
    masks.edit(word) ^= bit;
    return true;
}

RETICK_DETAIL_INLINE void Registry::set_member(const FilterTest& test, std::uint32_t index, bool member) {
    flip_bit(storage_, test.members, index);
    storage_.counter(test.count) += member ? 1U : ~0U;
    if (test.is_group) {
        move_in_group(test.filter, index, member);
    }
}

/// Leaves the mask and the filters to the caller.
RETICK_DETAIL_INLINE void Registry::detach(std::uint32_t index, ComponentId component) {
    if (layout()[component].info.role == Role::tag) {
        flip_bit_if(true, storage_, values_column(component), index);
    } else if (in_loop()) {
        defer_erase(index, component);
    } else {
        SparseSet{storage_, component}.erase(index);
    }
}

inline bool Registry::has_room(std::size_t count, std::span<const ComponentId> components) const {
    if (layout().has_small_pools) {
        for (const ComponentId id : components) {
            if (count > layout()[id].capacity - storage_.length(entities_column(id))) {
                return false;
            }
        }
    }
    const std::uint32_t reusable = storage_.length(free_column);
    return count <= reusable ||
           count - reusable <= layout().max_entities - storage_.length(generations_column);
}

inline Entity reuse_index(Column<std::uint32_t> generations, std::uint32_t index) {
    std::uint32_t& generation = generations.edit(index);
    generation = (generation & ~dead_bit) + 1;
    return {index, generation};
}

RETICK_DETAIL_INLINE Entity Registry::allocate_index() {
    ++storage_.counter(alive_counter);
    const auto free = storage_.column<std::uint32_t>(free_column);
    if (free.size() == 0) {
        return allocate_new_index();
    }
    return reuse_index(storage_.column<std::uint32_t>(generations_column), free.pop());
}

inline void Registry::release_index(std::uint32_t index) {
    if (storage_.column<std::uint32_t>(generations_column)[index] != (last_generation | dead_bit)) {
        storage_.column<std::uint32_t>(free_column).push(index);
    }
}

} // namespace retick::detail
