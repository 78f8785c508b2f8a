// Gives one entity a component, or takes it away, wherever that kind of component is stored. The mask and the
// filters are left to the caller. Without `MayMove`, the schema has no packed pool.
#pragma once

#include "ecs/bit_column.hpp"
#include "ecs/sparse_set.hpp"

#include <retick/core/detail/ecs/by_entity_pool.hpp>
#include <retick/core/detail/ecs/registry.hpp>

namespace retick::detail {

/// The entity has no such value yet, and there is room for one.
template <bool MayMove>
RETICK_DETAIL_INLINE void Registry::attach(std::uint32_t index, ComponentId component) {
    const Store store = layout()[component].store;
    if (store == Store::by_entity) {
        ByEntityPool{storage_, component}.insert(index);
    } else if (!MayMove || store == Store::tag) {
        flip_bit(storage_, values_column(component), index);
    } else {
        SparseSet{storage_, component}.append(index);
    }
}

template <bool MayMove>
RETICK_DETAIL_INLINE void Registry::detach(std::uint32_t index, ComponentId component) {
    const Store store = layout()[component].store;
    if (store == Store::by_entity) {
        ByEntityPool{storage_, component}.erase(index);
    } else if (!MayMove || store == Store::tag) {
        BitPlace{index}.flip(links_[component].tag_bits);
    } else if (in_loop()) {
        defer_erase(index, component);
    } else {
        SparseSet{storage_, component}.erase(index);
    }
}

} // namespace retick::detail
