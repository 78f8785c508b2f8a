// The rules of membership: which filters an entity's components put it in, and what joining or leaving does.
// Single, bulk and deferred changes and the rebuilding of a loaded world all go through these.
#pragma once

#include "ecs/bit_column.hpp"
#include "ecs/sparse_set.hpp"

#include <retick/core/component_mask.hpp>
#include <retick/core/detail/ecs/registry.hpp>

namespace retick::detail {

/// Calls `visit(ComponentId)` for each component in `mask`, in ascending order.
template <class Visitor>
RETICK_DETAIL_INLINE void for_each_component(std::span<const std::uint32_t> mask, Visitor visit) {
    for (std::uint32_t word = 0; word < mask.size(); ++word) {
        for (std::uint32_t bits = mask[word]; bits != 0; bits &= bits - 1) {
            visit(ComponentId{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))});
        }
    }
}

/// Calls `visit(const FilterTest&)` once for each filter that an entity could match with components from
/// `mask`.
template <class Visitor>
RETICK_DETAIL_INLINE void for_each_candidate_filter(const Layout& layout, const std::uint32_t* mask,
                                                    Visitor visit) {
    for (const FilterTest& test : layout.unanchored) {
        visit(test);
    }
    for_each_component({mask, layout.mask_words}, [&](ComponentId id) RETICK_DETAIL_INLINE_LAMBDA {
        for (const FilterTest& test : layout[id].anchored) {
            visit(test);
        }
    });
}

template <class Visitor>
RETICK_DETAIL_INLINE void for_each_match(const std::vector<FilterTest>& tests, const std::uint32_t* mask,
                                         Visitor visit) {
    for (const FilterTest& test : tests) {
        if (test.matches(mask)) {
            visit(test);
        }
    }
}

/// Calls `visit(const FilterTest&)` for each filter that has an entity with exactly `components` as a member.
/// `mask` holds the same components.
template <class Visitor>
RETICK_DETAIL_INLINE void for_each_matching_filter(const Layout& layout,
                                                   std::span<const ComponentId> components,
                                                   const std::uint32_t* mask, Visitor visit) {
    for_each_match(layout.unanchored, mask, visit);
    for (const ComponentId id : components) {
        for_each_match(layout[id].anchored, mask, visit);
    }
}

/// Gives every index that has a generation an empty mask, and a clear bit in each filter.
inline void extend_membership_columns(Storage& storage) {
    const std::uint32_t indices = storage.length(generations_column);
    storage.column<std::uint32_t>(masks_column).extend(indices * storage.layout().mask_words, 0);
    for (const FilterLayout& filter : storage.layout().filters) {
        const auto members = storage.column<std::uint64_t>(filter.members);
        if (members.size() == blocks_for(indices, 6)) {
            return; // they are all equally long
        }
        members.extend(blocks_for(indices, 6), 0);
    }
}

inline void count_members(Storage& storage, const FilterTest& test, std::uint32_t changed, bool joined) {
    storage.counter(test.count) += joined ? changed : 0U - changed;
}

/// Moves an entity into or out of the front of a group's pools, by a swap with the one at the edge.
inline void regroup(Storage& storage, const FilterLayout& group, std::uint32_t index, bool member) {
    std::uint32_t& front = storage.counter(group.front);
    const std::uint32_t edge = member ? front++ : --front;
    for (const ComponentId pool : group.owned) {
        SparseSet{storage, pool}.move_to(index, edge);
    }
}

/// Does so only if the entity is on the wrong side of the edge.
inline void regroup_if_misplaced(Storage& storage, const FilterLayout& group, std::uint32_t index) {
    const bool member = test_bit(storage.column<std::uint64_t>(group.members), index);
    if (member != (SparseSet{storage, group.owned[0]}.entry(index) < storage.counter(group.front))) {
        regroup(storage, group, index, member);
    }
}

inline const std::uint32_t* Registry::mask_of(std::uint32_t index) const {
    return storage_.column<std::uint32_t>(masks_column).data() + std::size_t{index} * layout().mask_words;
}

/// A mask has at most a line's worth of words, so it lies in at most two lines.
inline std::uint32_t* Registry::edit_mask(std::uint32_t index, std::size_t words) {
    static_assert(max_component_types / 8 <= line_bytes);
    const auto masks = storage_.column<std::uint32_t>(masks_column);
    static_cast<void>(masks.edit(index * words + words - 1));
    return &masks.edit(index * words);
}

inline bool Registry::has_mask_bit(std::uint32_t index, ComponentId component) const {
    return (mask_of(index)[number(component) / 32] >> (number(component) % 32) & 1U) != 0;
}

/// Without `MayMove`, the schema has no packed pool and so no group.
template <bool MayMove>
RETICK_DETAIL_INLINE void Registry::set_member(const FilterTest& test, std::uint32_t index, bool member) {
    members_of(storage_, test).flip_if(true, BitPlace{index}, member ? 1U : ~0U);
    if (MayMove && test.is_group) {
        move_in_group(test.filter, index, member);
    }
}

} // namespace retick::detail
