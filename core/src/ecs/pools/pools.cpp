#include "ecs/pools/sparse_set.hpp"

#include <retick/core/detail/ecs/loops/loop_state.hpp>
#include <retick/core/detail/ecs/pools/pools.hpp>

#include <algorithm>

namespace retick::detail {

Pools::Pools(Storage& storage)
    : layout_(&storage.layout()), counters_(&storage.counter(CounterId{})),
      pools_(VectorAllocator<PoolColumns>{storage.allocator()}) {
    if (storage.fit() == Storage::Fit::compact) {
        return;
    }
    const Layout& layout = storage.layout();
    pools_.reserve(layout.components.size());
    for (std::uint32_t i = 0; i < layout.components.size(); ++i) {
        const ComponentId id{i};
        const std::optional<ColumnId> bits = layout.bits_of(id);
        pools_.push_back({.store = layout[id].store,
                          .capacity = layout[id].capacity,
                          .page_shift = layout[values_column(id)].page_shift,
                          .bits = bits ? storage.column<std::uint64_t>(*bits) : Column<std::uint64_t>{},
                          .values = storage.raw_column(values_column(id)),
                          .sparse = storage.column<std::uint32_t>(sparse_column(id)),
                          .entities = storage.column<std::uint32_t>(entities_column(id))});
    }
}

bool Pools::small_pools_have_room(std::size_t count, std::span<const ComponentId> components) const {
    return std::all_of(components.begin(), components.end(), [&](ComponentId id) {
        const PoolColumns& pool = pools_[number(id)];
        return pool.store != Store::packed || count <= pool.capacity - pool.entities.size();
    });
}

bool Pools::has_room_for(ComponentId pool, std::initializer_list<Entity> entities) const {
    const auto lacking = std::count_if(entities.begin(), entities.end(), [&](Entity entity) {
        return SparseSet{pools_[number(pool)]}.entry(entity.index) == no_position;
    });
    return has_room(static_cast<std::size_t>(lacking), {&pool, 1});
}

/// It touches none of the new values, so the pages of entities that lack the component stay out of memory.
void Pools::grow_to(const PoolColumns& pool, std::uint32_t index) {
    std::uint32_t length = index + 1;
    if (pool.store == Store::by_entity) {
        length = blocks_for(length, pool.page_shift) << pool.page_shift;
        pool.values.grow(length - pool.values.size());
    }
    pool.bits.extend(blocks_for(length, 6), 0);
}

void Pools::append_packed(const PoolColumns& pool, std::uint32_t index) {
    SparseSet{pool}.append(index);
}

void Pools::attach(std::span<const Entity> entities, ComponentId component, std::uint32_t index_count) {
    const PoolColumns pool = pools_[number(component)];
    if (pool.store == Store::packed) {
        SparseSet{pool}.append(entities, index_count);
        return;
    }
    for (const Entity entity : entities) {
        insert_in_place(pool, entity.index);
    }
}

bool Pools::try_attach(std::uint32_t index, ComponentId pool) {
    if (SparseSet{pools_[number(pool)]}.entry(index) != no_position) {
        unmark_removed(index, pool);
    } else if (has_room(1, {&pool, 1})) {
        attach(index, pool);
    } else {
        return false;
    }
    return true;
}

void Pools::erase_packed(std::uint32_t index, ComponentId pool, LoopState& loops) {
    if (loops.in_loop()) {
        pools_[number(pool)].sparse.edit(index) |= absent_bit;
        loops.defer_erase(pool, index);
    } else {
        SparseSet{pools_[number(pool)]}.erase(index);
    }
}

void Pools::detach(std::span<const Entity> entities, ComponentId component) {
    const PoolColumns pool = pools_[number(component)];
    if (pool.store == Store::packed) {
        SparseSet{pool}.erase(entities);
        return;
    }
    for (const Entity entity : entities) {
        if (test_bit(pool.bits, entity.index)) {
            erase_in_place(pool, entity.index);
        }
    }
}

std::span<std::uint64_t> Pools::edit_tag(ComponentId tag, std::uint32_t index_count) {
    const Column<std::uint64_t> bits = pools_[number(tag)].bits;
    bits.extend(blocks_for(index_count, 6), 0);
    return bits.edit(0, bits.size());
}

void Pools::unmark_removed(std::uint32_t index, ComponentId pool) {
    pools_[number(pool)].sparse.edit(index) &= ~absent_bit;
}

void Pools::erase_if_present(std::uint32_t index, ComponentId pool) {
    if (const SparseSet set{pools_[number(pool)]}; set.entry(index) != no_position) {
        set.erase(index);
    }
}

void Pools::rebuild_positions(ComponentId pool) {
    const PoolColumns& columns = pools_[number(pool)];
    for (std::uint32_t position = 0; position < columns.entities.size(); ++position) {
        SparseSet{columns}.set_entry(columns.entities[position], position);
    }
}

} // namespace retick::detail
