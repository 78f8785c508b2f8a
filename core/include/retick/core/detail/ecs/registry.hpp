// Entities, pools, filters and groups, kept consistent on top of a Storage. World is its typed API.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/base/mutex.hpp>
#include <retick/core/detail/ecs/filter_links.hpp>
#include <retick/core/entity.hpp>

namespace retick::detail {

/// Whether anything was added or removed since the outermost loop began. No component can alias this enum, so
/// the compiler drops the test from a loop whose body only writes values. Each value is also a mask.
enum class Edited : std::size_t { yes = 0, no = ~std::size_t{0} };

inline bool is_alive(std::span<const std::uint32_t> generations, Entity entity) {
    return entity.index < generations.size() && generations[entity.index] == entity.generation &&
           (entity.generation & dead_bit) == 0;
}

/// Where the value of an entity that has one lies. A packed pool with a value has a sparse entry for it, so a
/// pool with no entries is by entity.
inline std::uint32_t value_position(const Storage& storage, ComponentId pool, std::uint32_t index) {
    const auto sparse = storage.column<std::uint32_t>(sparse_column(pool));
    return sparse.size() == 0 ? index : sparse[index];
}

/// Finds the values of one pool, in either layout.
struct PoolLookup {
    /// The position of an entity that is stale or has no value.
    static constexpr std::size_t none = ~std::size_t{0};

    const std::uint32_t* generations;
    std::span<const std::uint32_t> sparse;
    std::span<const std::uint64_t> presence; // read only if there are no sparse entries

    /// Only a live entity has a bit or a position, so only its generation is left to compare.
    [[nodiscard]] RETICK_DETAIL_INLINE std::size_t position(Entity entity) const {
        const std::size_t index = entity.index;
        if (sparse.empty()) {
            if (index / 64 < presence.size() && (presence[index / 64] >> (index % 64) & 1U) != 0 &&
                generations[index] == entity.generation) [[likely]] {
                return index;
            }
        } else if (index < sparse.size() && generations[index] == entity.generation &&
                   (sparse[index] & absent_bit) == 0) [[likely]] {
            return sparse[index];
        }
        return none;
    }
};

class Registry {
public:
    /// A change could move handles that lie in one of the world's own components. If `handles` do, this
    /// counts as a loop while it exists.
    class DeferScope {
    public:
        DeferScope(Registry& registry, std::span<const Entity> handles);
        DeferScope(const DeferScope&) = delete;
        DeferScope& operator=(const DeferScope&) = delete;
        ~DeferScope();

    private:
        Registry* registry_ = nullptr;
    };

    Registry(const Layout& layout, Allocator* allocator, Storage::Fit fit);

    [[nodiscard]] Storage& storage() { return storage_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] const Layout& layout() const { return storage_.layout(); }
    [[nodiscard]] bool in_loop() const { return loop_depth_ != 0; }
    /// Unlike `in_loop`, this may be asked while other threads loop over the const world.
    [[nodiscard]] bool is_being_changed() const { return writing_loops_ != 0 || !deferred_.empty(); }

    /// The id of a component whose values are about to be written, or only read if `T` is const.
    template <class T>
    [[nodiscard]] ComponentId find(const ComponentInfo& component) const {
        const ComponentIndex::Slot& slot = candidate<T>(component);
        require_found<T>(slot, component);
        return slot.id;
    }
    /// The two halves of `find`.
    template <class T>
    [[nodiscard]] RETICK_DETAIL_INLINE const ComponentIndex::Slot&
    candidate(const ComponentInfo& component) const {
        return (std::is_const_v<T> ? readable_ : writable_)->candidate(component.key);
    }
    template <class T>
    RETICK_DETAIL_INLINE void require_found(const ComponentIndex::Slot& slot,
                                            const ComponentInfo& component) const {
        if (slot.key != component.key) [[unlikely]] {
            fail_access(component, !std::is_const_v<T>);
        }
    }

    /// While the tasks of a parallel loop run, `find` knows no component for writing. If they may write, it
    /// knows only those in `readable` for reading. Several threads may begin tasks that only read.
    void begin_writing_tasks(const ComponentIndex& readable);
    void end_writing_tasks();
    void begin_reading_tasks() const;
    void end_reading_tasks() const;
    [[nodiscard]] bool has_tasks() const { return has_tasks_; }
    void require_no_tasks(const char* operation) const {
        if (has_tasks_) [[unlikely]] {
            fail_in_task(operation);
        }
    }

    [[nodiscard]] bool alive(Entity entity) const {
        const auto generations = storage_.column<std::uint32_t>(generations_column);
        return is_alive({generations.data(), generations.size()}, entity);
    }

    [[nodiscard]] RETICK_DETAIL_INLINE PoolLookup lookup(ComponentId pool) const {
        return {storage_.column<std::uint32_t>(generations_column).data(),
                storage_.column<std::uint32_t>(sparse_column(pool)).elements(),
                storage_.bits(entities_column(pool))};
    }

    [[nodiscard]] bool has_tag(Entity entity, ComponentId tag) const {
        return alive(entity) && test_bit(storage_.column<std::uint64_t>(values_column(tag)), entity.index);
    }

    void require_alive(Entity entity, const char* operation) const {
        if (!alive(entity)) [[unlikely]] {
            fail_stale(entity.index, entity.generation, operation);
        }
    }

    // A new value is left for the caller to write.

    /// Null if the world or a pool is full.
    Entity create(std::span<const ComponentId> components);
    /// Creates all or none.
    bool create(std::span<Entity> entities, std::span<const ComponentId> components);
    void destroy(Entity entity);
    void destroy(std::span<const Entity> entities);
    void clear();

    /// Whether each of `entities` that has no value in the pool can be given one.
    [[nodiscard]] bool has_room_in(ComponentId pool, std::initializer_list<Entity> entities) const;
    /// The new value's position, or `PoolLookup::none` if the pool is full.
    std::size_t add(Entity entity, ComponentId pool);
    bool remove(Entity entity, ComponentId pool);
    /// Returns whether it changed anything.
    template <bool Present>
    RETICK_DETAIL_INLINE bool set_tag(Entity entity, ComponentId tag) {
        const ComponentLinks& links = links_[tag];
        const BitPlace place{entity.index};
        if (!alive(entity) || (Present && place.word >= links.tag_bits.size())) [[unlikely]] {
            prepare_tag(entity.index, entity.generation, tag, Present);
        }
        if (!set_mask_bit<Present>(entity.index, tag)) [[unlikely]] {
            return false;
        }
        place.flip(links.tag_bits);
        return true;
    }
    void set_tag_of_many(std::span<const Entity> entities, ComponentId tag, bool present);
    void clear(ComponentId component);

    /// Frees the lists of an entity's value, or takes it out of the hierarchy.
    void release_owned(std::uint32_t index, ComponentId component);

    // These take a handle in parts. To keep it whole for them, g++ would move it through a vector register on
    // the path that succeeds.
    [[noreturn]] RETICK_DETAIL_COLD void fail_stale(std::uint32_t index, std::uint32_t generation,
                                                    const char* operation) const;
    [[noreturn]] RETICK_DETAIL_COLD void fail_missing(std::uint32_t index, std::uint32_t generation,
                                                      ComponentId component) const;
    [[noreturn]] RETICK_DETAIL_COLD void fail_present(Entity entity, ComponentId component) const;

private:
    friend class Loop;

    /// Work that would move a value or reuse an index, deferred until the outermost loop ends.
    struct Deferred {
        enum class Kind : std::uint8_t { regroup, erase, release };

        Kind kind;
        std::uint32_t subject; // the group or the pool
        std::uint32_t index;
    };

    [[nodiscard]] const std::uint32_t* mask_of(std::uint32_t index) const;
    [[nodiscard]] std::uint32_t* edit_mask(std::uint32_t index, std::size_t words);
    [[nodiscard]] bool has_mask_bit(std::uint32_t index, ComponentId component) const;

    /// Sets or clears the component's bit in the mask, and updates the filters that name it. Returns false,
    /// and does nothing, if the bit says `Present` already.
    template <bool Present>
    RETICK_DETAIL_INLINE bool set_mask_bit(std::uint32_t index, ComponentId component) {
        const ComponentLinks& links = links_[component];
        const auto masks = storage_.column<std::uint32_t>(masks_column);
        const std::size_t position = std::size_t{index} * layout().mask_words + links.mask_word;
        const std::uint32_t mask = masks.data()[position];
        if (((mask & links.mask_bit) != 0) == Present) [[unlikely]] {
            return false;
        }
        masks.edit(position) = mask ^ links.mask_bit;
        edited_ = Edited::yes;
        if (links.is_complete) [[likely]] {
            links.update_filters<Present>(mask, BitPlace{index});
        } else {
            update_filters_and_groups(component, index, Present);
        }
        return true;
    }

    bool strip(std::uint32_t index, ComponentId component);
    template <bool MayMove = true>
    void set_member(const FilterTest& test, std::uint32_t index, bool member);
    void update_filters_and_groups(ComponentId component, std::uint32_t index, bool present);

    /// Fails on a stale handle, and makes the tag's bits reach the index.
    RETICK_DETAIL_COLD void prepare_tag(std::uint32_t index, std::uint32_t generation, ComponentId tag,
                                        bool present);
    template <bool MayMove = true>
    void attach(std::uint32_t index, ComponentId component);
    template <bool MayMove = true>
    void detach(std::uint32_t index, ComponentId component);
    /// For all its components.
    RETICK_DETAIL_NOINLINE void release_owned(std::uint32_t index);
    void defer_erase(std::uint32_t index, ComponentId pool);

    /// `MayMove` is whether the schema has a packed pool. Knowing that takes a good part of the instructions
    /// out, and a schema that `is_narrow` needs fewer still.
    template <bool MayMove>
    RETICK_DETAIL_NOINLINE Entity create_one(std::span<const ComponentId> components);
    template <bool MayMove>
    RETICK_DETAIL_NOINLINE void destroy_one(Entity entity);
    RETICK_DETAIL_NOINLINE Entity create_narrow(std::span<const ComponentId> components);
    RETICK_DETAIL_NOINLINE void destroy_narrow(Entity entity);
    RETICK_DETAIL_COLD void attach_with_growth(std::uint32_t index, ComponentId component);
    /// The parts of a destroy before and after the entity loses its components.
    void mark_dead(Entity entity);
    void retire(std::uint32_t index);

    [[nodiscard]] bool has_room(std::size_t count, std::span<const ComponentId> components) const;
    Entity allocate_index();
    Entity allocate_new_index();
    void allocate_indices(std::span<Entity> entities);
    void release_index(std::uint32_t index);
    void defer_release(std::uint32_t index);

    template <class Condition>
    void set_members(const FilterTest& test, std::span<const Entity> entities, bool member,
                     Condition condition);
    void set_members_if_matching(const FilterTest& test, std::span<const Entity> entities, bool member);
    void move_in_group(FilterId group, std::span<const Entity> entities, bool member);
    void set_masks(std::span<const Entity> entities, const std::uint32_t* mask);
    void attach(std::span<const Entity> entities, ComponentId component);
    void detach(std::span<const Entity> entities, ComponentId component);
    void destroy_batch(std::span<const Entity> entities);
    void set_tag_in_bulk(std::span<const Entity> entities, ComponentId tag, bool present);
    void remove_tagged_members(const FilterTest& test, const std::uint64_t* tag_bits, bool present);

    void move_in_group(FilterId group, std::uint32_t index, bool member);
    [[noreturn]] RETICK_DETAIL_COLD void fail_access(const ComponentInfo& component, bool writes) const;
    [[noreturn]] static void fail_in_task(const char* operation);
    void set_has_tasks(bool has_tasks) const;
    void end_loop() const;
    void apply_deferred();

    Storage storage_;
    FilterLinks links_{storage_};
    const ComponentIndex* readable_ = &layout().index;
    mutable const ComponentIndex* writable_ = &layout().index;
    mutable bool has_tasks_ = false;
    bool has_writing_tasks_ = false;
    mutable std::uint32_t reading_task_loops_ = 0;
    std::uint32_t writing_loops_ = 0; // those among `loop_depth_` that began on a world that is not const
    mutable Edited edited_ = Edited::no;
    mutable std::uint32_t loop_depth_ = 0;
    Vector<Deferred> deferred_;
    /// For each filter: whether it is a group with moves among `deferred_`.
    Vector<std::uint8_t> has_deferred_moves_;
    mutable Vector<Vector<std::uint64_t>> spare_bitsets_; // lent to loops, so that they allocate nothing
    mutable Vector<Vector<std::uint32_t>> spare_lists_;
    mutable Mutex loop_mutex_; // a loop over a const world holds it to change the mutable members
};

} // namespace retick::detail
