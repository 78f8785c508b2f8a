// Carries each change to a world through its entities, pools and filters, in the right order. World is its
// typed API.
#pragma once

#include <retick/core/detail/base/inline.hpp>
#include <retick/core/detail/ecs/entities/entities.hpp>
#include <retick/core/detail/ecs/filters/filters.hpp>
#include <retick/core/detail/ecs/loops/loop_state.hpp>
#include <retick/core/detail/ecs/pools/lookup.hpp>
#include <retick/core/detail/ecs/pools/pools.hpp>
#include <retick/core/detail/parallel/task_guards.hpp>

namespace retick::detail {

/// Entities, Pools and Filters hold addresses in the storage. Those of a compact storage move when it grows,
/// so whatever only reads goes through the storage itself.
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

    // Only a loader changes these directly.
    [[nodiscard]] Entities& entities() { return entities_; }
    [[nodiscard]] Pools& pools() { return pools_; }
    [[nodiscard]] Filters& filters() { return filters_; }

    // A loop over a const world changes these two as well.
    [[nodiscard]] LoopState& loops() const { return loops_; }
    [[nodiscard]] TaskGuards& tasks() const { return tasks_; }
    /// Ends a loop in `loops()`. After the outermost one it does the deferred work.
    void end_loop(bool writes) const;

    /// The id of a component whose values are about to be written, or only read if `T` is const.
    template <class T>
    [[nodiscard]] ComponentId find(const ComponentInfo& component) const {
        const ComponentIndex::Slot& slot = tasks_.index_for<T>().candidate(component.key);
        if (slot.key != component.key) [[unlikely]] {
            fail_access(component, !std::is_const_v<T>);
        }
        return slot.id;
    }

    /// Null if the entity is stale or has no `T`. That is misuse if the value is `Required`.
    template <class T, bool Required, class AnyRegistry>
    RETICK_DETAIL_INLINE static T* find_value(AnyRegistry& registry, Entity entity) {
        static_assert(!Tag<T>, "retick: a tag has no value. Use has<Tag>(entity)");
        // Everything is read before the first check, so that a compiler can move those reads out of a loop.
        constexpr std::uint64_t key = component_info<T>.key;
        const ComponentIndex::Slot& slot = registry.tasks_.template index_for<T>().candidate(key);
        const ComponentId pool = slot.id;
        const auto values = registry.storage().template column<T>(values_column(pool));
        const PoolLookup lookup{registry.storage(), pool};
        if (slot.key != key) [[unlikely]] {
            registry.fail_access(component_info<T>, !std::is_const_v<T>);
        }
        if (const std::size_t position = lookup.position(entity); position != PoolLookup::none) [[likely]] {
            return &values.edit(position);
        }
        if constexpr (Required) {
            registry.fail_missing(entity.index, entity.generation, pool);
        }
        return nullptr;
    }

    [[nodiscard]] bool alive(Entity entity) const { return is_alive(generations_of(storage_), entity); }
    void require_alive(Entity entity, const char* operation) const {
        detail::require_alive(generations_of(storage_), entity, operation);
    }
    [[nodiscard]] PoolLookup lookup(ComponentId pool) const { return {storage_, pool}; }
    [[nodiscard]] bool has_tag(Entity entity, ComponentId tag) const {
        return alive(entity) && test_bit(storage_.column<std::uint64_t>(values_column(tag)), entity.index);
    }
    template <class T>
    [[nodiscard]] bool has(Entity entity) const {
        const ComponentId id = layout().find(component_info<T>);
        if constexpr (Tag<T>) {
            return has_tag(entity, id);
        } else {
            return lookup(id).position(entity) != PoolLookup::none;
        }
    }
    template <class T>
    [[nodiscard]] ColumnId singleton_column() const {
        return values_column(find<T>(singleton_info<T>));
    }

    // A new value is left for the caller to write.

    /// Null if the world or a pool is full.
    Entity create(std::span<const ComponentId> components);
    /// Creates all or none.
    bool create(std::span<Entity> entities, std::span<const ComponentId> components);
    void destroy(Entity entity);
    void destroy(std::span<const Entity> entities);
    void clear();

    /// The new value's position, or `PoolLookup::none` if the pool is full.
    std::size_t add(Entity entity, ComponentId pool);
    bool remove(Entity entity, ComponentId component);
    /// Returns whether it changed anything.
    template <bool Present>
    bool set_tag(Entity entity, ComponentId tag) {
        detail::require_alive(entities_.generations(), entity, Present ? "add" : "remove");
        if (!filters_.set<Present>(entity.index, tag, groups())) [[unlikely]] {
            return false;
        }
        loops_.note_edit();
        pools_.flip_tag<Present>(entity.index, tag);
        return true;
    }
    void set_tag(std::span<const Entity> entities, ComponentId tag, bool present);
    void clear(ComponentId component);

    /// Runs the release hook of an entity's value, and frees its lists, for a value that is about to go.
    void release(Entity entity, ComponentId pool);

    /// Fails if there is no room for `count` more entities because of the default capacity.
    void require_chosen_capacity(std::size_t count) const;
    [[noreturn]] void fail_present(Entity entity, ComponentId component) const;

private:
    [[nodiscard]] GroupMover groups() { return {pools_, loops_}; }
    /// `pools` may include some in which the entity has no value.
    void release(Entity entity, std::span<const ComponentId> pools);
    void apply_deferred();

    [[noreturn]] void fail_access(const ComponentInfo& component, bool writes) const;
    [[noreturn]] void fail_missing(std::uint32_t index, std::uint32_t generation,
                                   ComponentId component) const;

    Storage storage_;
    Entities entities_{storage_};
    Pools pools_{storage_};
    Filters filters_{storage_};
    mutable LoopState loops_{layout(), storage_.allocator()};
    mutable TaskGuards tasks_{layout()};
};

} // namespace retick::detail
