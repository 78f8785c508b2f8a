// Where the components of entities are stored: packed pools, pools by entity, and tags.
#pragma once

#include <retick/core/detail/storage/storage.hpp>
#include <retick/core/entity.hpp>

#include <initializer_list>

namespace retick::detail {

class LoopState;

/// The addresses of one component's columns.
struct PoolColumns {
    Store store;
    std::uint32_t capacity;
    std::uint32_t page_shift;     // of the values
    Column<std::uint64_t> bits;   // of a tag, or of the entities in a pool by entity
    RawColumn values;             // of a tag, these are its bits again
    Column<std::uint32_t> sparse; // this and the next are of a packed pool
    Column<std::uint32_t> entities;
};

/// Makes room for values, and moves them. It knows nothing of masks and filters. During a loop it moves
/// nothing, and leaves that work with the LoopState.
class Pools {
public:
    /// A compact storage is never changed, and gets no pools.
    explicit Pools(Storage& storage);

    /// Whether each of the pools can take `count` more values.
    [[nodiscard]] bool has_room(std::size_t count, std::span<const ComponentId> components) const {
        return !layout_->has_small_pools || small_pools_have_room(count, components);
    }
    /// Whether each of `entities` that has no place in the pool can be given one.
    [[nodiscard]] bool has_room_for(ComponentId pool, std::initializer_list<Entity> entities) const;

    /// The entity has no place in the pool, and there is room. The caller writes the value, which marks its
    /// line dirty.
    void attach(std::uint32_t index, ComponentId component) {
        const PoolColumns& pool = pools_[number(component)];
        pool.store == Store::packed ? append_packed(pool, index) : insert_in_place(pool, index);
    }
    /// `index_count` is that of the world.
    void attach(std::span<const Entity> entities, ComponentId component, std::uint32_t index_count);
    /// As `attach`, for an entity that may have lost the value earlier in this loop. False if the pool is
    /// full.
    [[nodiscard]] bool try_attach(std::uint32_t index, ComponentId pool);

    /// The entity has the component.
    void detach(std::uint32_t index, ComponentId component, LoopState& loops) {
        const PoolColumns& pool = pools_[number(component)];
        pool.store == Store::packed ? erase_packed(index, component, loops) : erase_in_place(pool, index);
    }
    /// Not during a loop. It skips the entities that lack the component.
    void detach(std::span<const Entity> entities, ComponentId component);

    /// As `attach` or `detach`, for a tag.
    template <bool Present>
    void flip_tag(std::uint32_t index, ComponentId tag) {
        const PoolColumns& pool = pools_[number(tag)];
        if (Present && index / 64 >= pool.bits.size()) [[unlikely]] {
            grow_to(pool, index);
        }
        flip_bit(pool.bits, index);
    }
    /// The bits of a tag for `index_count` indices, all marked as changed.
    [[nodiscard]] std::span<std::uint64_t> edit_tag(ComponentId tag, std::uint32_t index_count);

    /// Moves an entity's values into or out of the front of a group's pools.
    void regroup(FilterId group, std::uint32_t index, bool member, LoopState& loops);
    void regroup(FilterId group, std::span<const Entity> entities, bool member, LoopState& loops);
    /// Not during a loop. It does so only if they are on the wrong side.
    void regroup_if_misplaced(FilterId group, std::uint32_t index, bool member);

    /// The two steps that end the removal of a packed value during a loop. Moving a value rewrites its sparse
    /// entry, so the first step comes for all such values before any of them moves.
    void unmark_removed(std::uint32_t index, ComponentId pool);
    void erase_if_present(std::uint32_t index, ComponentId pool);

    /// For a packed pool whose entities were loaded.
    void rebuild_positions(ComponentId pool);

private:
    // These two are for a tag, or a pool by entity. No value moves there, so nothing has to wait for a loop.
    static void insert_in_place(const PoolColumns& pool, std::uint32_t index) {
        if ((pool.store == Store::tag ? index / 64 : index) >= pool.values.size()) [[unlikely]] {
            grow_to(pool, index);
        }
        flip_bit(pool.bits, index);
    }
    /// The bytes of a value stay, but are no longer state.
    static void erase_in_place(const PoolColumns& pool, std::uint32_t index) {
        flip_bit(pool.bits, index);
        if (pool.store == Store::by_entity) {
            pool.values.mark_dirty(index);
        }
    }

    static void append_packed(const PoolColumns& pool, std::uint32_t index);
    void erase_packed(std::uint32_t index, ComponentId pool, LoopState& loops);
    [[nodiscard]] bool small_pools_have_room(std::size_t count,
                                             std::span<const ComponentId> components) const;
    static void grow_to(const PoolColumns& pool, std::uint32_t index);
    void swap_with_edge(FilterId group, std::uint32_t index, bool member);
    [[nodiscard]] std::uint32_t& front_of(FilterId group) const;

    const Layout* layout_;
    std::uint32_t* counters_;
    Vector<PoolColumns> pools_;
};

} // namespace retick::detail
