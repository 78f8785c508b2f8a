// The entities and components of one game at one tick.
#pragma once

#include <retick/core/allocator.hpp>
#include <retick/core/detail/ecs/loops/range.hpp>
#include <retick/core/detail/ecs/loops/visit.hpp>
#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/core/detail/ecs/world_origin.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/group_entities.hpp>
#include <retick/core/schema.hpp>
#include <retick/core/tick.hpp>

namespace retick {

class Scheduler;
template <class T>
class List;
template <class T>
class ListEditor;

namespace detail {
struct ParallelMemory;
class SystemObserver;
class WriteChecker;

/// A new value is copied first, since it may lie in a pool that adding reorders. These are copied to the
/// heap.
template <class... Components>
inline constexpr bool any_large = (false || ... || (sizeof(Components) > 4096));
} // namespace detail

struct WorldOptions {
    Allocator* allocator = nullptr; ///< Null means operator new.

    /// A write through a reference that was kept past a snapshot is misuse. Each snapshot looks for one in a
    /// part of the world. With this it looks everywhere, and so fails right after the write.
    bool check_writes = false;

    Scheduler* scheduler = nullptr; ///< Runs `parallel_each`. Null means the calling thread alone.
};

/// A value: copy it to save it, and assign to it to restore it. A copy or a hash is a *snapshot*.
///
/// **References** last as long as their component. In a packed pool they last until an entity, a component or
/// a tag next comes or goes, or until the outermost loop ends. Handing out a
/// mutable reference is what marks a value as changed, so ask for it again after a snapshot, and ask for
/// `const T` to only read. A reference to a singleton of up to 1 KiB lasts as long as the world.
///
/// **Loops** visit each entity that was a member when the loop began and is one when its turn comes. Anything
/// but a snapshot may be done inside one. Membership changes at once; values move, and room and indices are
/// freed, when the outermost loop ends.
///
/// **Threads:** any number may read a `const World&` at once, with loops and snapshots too. Any other call
/// needs the world to itself. Different worlds are independent.
class World {
public:
    explicit World(const Schema& schema, const WorldOptions& options = {});

    /// The copy has the same options.
    World(const World& other);
    /// Keeps its own options. Within one schema it allocates nothing, and copies only what differs.
    World& operator=(const World& other);
    /// Takes over the memory of `other`, and so its options too. It can then only be assigned to or
    /// destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    [[nodiscard]] const Schema& schema() const noexcept { return schema_; }

    /// The tick is state like any other. Whatever runs the game's step function advances it.
    [[nodiscard]] Tick tick() const noexcept { return storage().tick(); }
    void set_tick(Tick tick) noexcept {
        registry_.tasks().require_no_tasks("set_tick");
        storage().tick() = tick;
    }

    /// The players of the last step. A save keeps them, and a match that starts from this world does not have
    /// them join again. They are not part of the hash, so a step reads its context instead.
    [[nodiscard]] PlayerSet players() const noexcept { return origin_.players; }
    void set_players(PlayerSet players) noexcept { origin_.players = players; }

    /// That of its options.
    [[nodiscard]] Scheduler* scheduler() const noexcept { return scheduler_; }

    /// This world object's own `T`, which starts as `T{}`: a place for what can be worked out from the world,
    /// such as a spatial index. It is no part of the state, and is not copied. It outlasts a rollback, so
    /// keep it up to date with a ChangeWatcher. Threads that share a const world share it too.
    template <class T>
    [[nodiscard]] T& cache() const {
        constexpr std::uint64_t key = detail::hash_cpp_name<T>();
        return *static_cast<T*>(
            find_cache(key, []() -> std::shared_ptr<void> { return std::make_shared<T>(); }));
    }

    /// @name Entities
    /// A span of handles may lie anywhere, in a component of this world too.
    /// @{

    /// Returns the null handle, and changes nothing, if a capacity that the game has set is used up.
    template <class... Components>
        requires(!detail::any_large<Components...>)
    Entity create(Components... components) {
        return create_from(components...);
    }
    template <class... Components>
        requires detail::any_large<Components...>
    Entity create(const Components&... components) {
        return create_from(*std::make_unique<Components>(detail::copy_source(components))...);
    }

    /// Fills `entities` as that many calls to `create` would, but faster. Returns false, and changes nothing,
    /// if there is not room for all.
    template <class... Components>
        requires(!detail::any_large<Components...>)
    bool create_many(std::span<Entity> entities, Components... components) {
        return create_many_from(entities, components...);
    }
    template <class... Components>
        requires detail::any_large<Components...>
    bool create_many(std::span<Entity> entities, const Components&... components) {
        return create_many_from(entities, *std::make_unique<Components>(detail::copy_source(components))...);
    }

    /// A stale handle is misuse.
    void destroy(Entity entity) {
        registry_.tasks().require_no_tasks("destroy");
        registry_.destroy(entity);
    }
    /// As `destroy` on each in turn, but faster.
    void destroy_many(std::span<const Entity> entities) {
        registry_.tasks().require_no_tasks("destroy_many");
        registry_.destroy(entities);
    }
    /// Destroys every entity, from the highest index down, and empties `players`. The singletons and the tick
    /// stay.
    void clear() {
        registry_.tasks().require_no_tasks("clear");
        registry_.clear();
        origin_.players = {};
    }

    [[nodiscard]] bool alive(Entity entity) const noexcept { return registry_.alive(entity); }
    /// The number of live entities.
    [[nodiscard]] std::size_t size() const noexcept { return storage().counter(detail::alive_counter); }

    /// @}
    /// @name Components
    /// A stale handle is misuse, except in `has` and `try_get`. So is a type that the schema lacks.
    /// @{

    /// Returns false if the pool is full. Adding what the entity already has is misuse.
    template <class T>
        requires(!detail::any_large<T>)
    bool add(Entity entity, T value = {}) {
        const detail::ComponentId id = id_of<T>();
        if constexpr (detail::Tag<T>) {
            if (!registry_.set_tag<true>(entity, id)) [[unlikely]] {
                registry_.fail_present(entity, id);
            }
            return true;
        } else {
            return write(id, registry_.add(entity, id), value);
        }
    }
    template <class T>
        requires detail::any_large<T>
    bool add(Entity entity, const T& value = *std::make_unique<T>()) {
        const auto copy = std::make_unique<T>(detail::copy_source(value));
        return write(id_of<T>(), registry_.add(entity, id_of<T>()), *copy);
    }

    /// Adds or overwrites, which runs the old value's release hook and frees its lists. Returns false if the
    /// pool is full.
    template <class T>
        requires(!detail::any_large<T>)
    bool set(Entity entity, T value = {}) {
        const detail::ComponentId id = id_of<T>();
        if constexpr (detail::Tag<T>) {
            registry_.set_tag<true>(entity, id);
            return true;
        } else {
            return replace(id, entity, value) || write(id, registry_.add(entity, id), value);
        }
    }
    template <class T>
        requires detail::any_large<T>
    bool set(Entity entity, const T& value = *std::make_unique<T>()) {
        return replace(id_of<T>(), entity, value) || add(entity, value);
    }

    /// Returns whether the entity had it.
    template <class T>
    bool remove(Entity entity) {
        if constexpr (detail::Tag<T>) {
            return registry_.set_tag<false>(entity, id_of<T>());
        } else {
            return registry_.remove(entity, id_of<T>());
        }
    }

    /// As `set<Tag>` and `remove<Tag>` on each entity in turn, but faster.
    template <detail::Tag T>
    void tag_many(std::span<const Entity> entities) {
        registry_.set_tag(entities, id_of<T>(), true);
    }
    template <detail::Tag T>
    void untag_many(std::span<const Entity> entities) {
        registry_.set_tag(entities, id_of<T>(), false);
    }

    /// Removes `T` from every entity.
    template <class T>
    void clear() {
        registry_.clear(id_of<T>());
    }

    template <class T>
    [[nodiscard]] bool has(Entity entity) const {
        return registry_.has<T>(entity);
    }

    /// A missing component is misuse.
    template <class T>
    [[nodiscard]] RETICK_DETAIL_INLINE T& get(Entity entity) {
        return *detail::Registry::find_value<T, true>(registry_, entity);
    }
    template <class T>
    [[nodiscard]] RETICK_DETAIL_INLINE const T& get(Entity entity) const {
        return *detail::Registry::find_value<const T, true>(registry_, entity);
    }

    /// Null if the entity is stale or lacks the component.
    template <class T>
    [[nodiscard]] RETICK_DETAIL_INLINE T* try_get(Entity entity) {
        return detail::Registry::find_value<T, false>(registry_, entity);
    }
    template <class T>
    [[nodiscard]] RETICK_DETAIL_INLINE const T* try_get(Entity entity) const {
        return detail::Registry::find_value<const T, false>(registry_, entity);
    }

    [[nodiscard]] ComponentMask mask(Entity entity) const;

    template <class T>
    [[nodiscard]] T& singleton() {
        return storage().column<T>(registry_.singleton_column<T>()).edit(0);
    }
    template <class T>
    [[nodiscard]] const T& singleton() const {
        return storage().column<T>(registry_.singleton_column<const T>())[0];
    }

    /// @}
    /// @name Lists
    /// These need `<retick/core/list.hpp>`. `list` must lie in this world: a copy of its component is misuse.
    /// @{

    /// The elements last until this list next changes its size or capacity, or is freed.
    template <class T>
    [[nodiscard]] std::span<const T> read(const List<T>& list) const;
    template <class T>
    [[nodiscard]] ListEditor<T> edit(List<T>& list);

    /// @}
    /// @name Filters and groups
    /// `selection` is a Filter or a Group of this world's schema.
    /// @{

    /// Calls `function(components&...)` or `function(entity, components&...)` for each member.
    template <bool Packed, class... Ts, class Function>
    void each(detail::Selection<Packed, Ts...> selection, Function&& function) {
        detail::visit<Packed>(registry_, handle(selection), function, Writable<Ts...>{});
    }
    template <bool Packed, class... Ts, class Function>
    void each(detail::Selection<Packed, Ts...> selection, Function&& function) const {
        detail::visit<Packed>(registry_, handle(selection), function, Readable<Ts...>{});
    }

    /// For `for (auto [entity, components...] : world.each(selection))`. The loop lasts until the range is
    /// destroyed.
    template <bool Packed, class... Ts>
    [[nodiscard]] auto each(detail::Selection<Packed, Ts...> selection) & {
        return detail::Range<Packed, Writable<Ts...>>{registry_, handle(selection)};
    }
    template <bool Packed, class... Ts>
    [[nodiscard]] auto each(detail::Selection<Packed, Ts...> selection) const& {
        return detail::Range<Packed, Readable<Ts...>>{registry_, handle(selection)};
    }
    template <bool Packed, class... Ts>
    void each(detail::Selection<Packed, Ts...>) const&& = delete; // The loop would outlive a temporary world.

    /// Calls `function(spans...)` or `function(GroupEntities, spans...)` once, with the values of all
    /// members. The call counts as a loop. It is misuse inside a loop that has changed the group's members.
    template <class... Ts, class Function>
    void with_spans(Group<Ts...> group, Function&& function) {
        detail::visit_spans(registry_, handle(group), function, Writable<Ts...>{});
    }
    template <class... Ts, class Function>
    void with_spans(Group<Ts...> group, Function&& function) const {
        detail::visit_spans(registry_, handle(group), function, Readable<Ts...>{});
    }

    /// The number of members, in constant time.
    template <bool Packed, class... Ts>
    [[nodiscard]] std::size_t count(detail::Selection<Packed, Ts...> selection) const {
        return storage().counter(registry_.layout().find(handle(selection)).count);
    }

    /// @}
    /// @name The block
    /// @{

    /// How many bytes a copy into a new world moves.
    [[nodiscard]] std::size_t live_bytes() const noexcept { return storage().live_bytes(); }

    /// All the state, unused capacity included. A `memcpy` of it into the `writable_block` of another world
    /// of this schema makes that an equal world. A world that a History or a Session has saved holds only
    /// its live bytes, so it makes the block on demand, and the span lasts until that world is next saved
    /// over.
    [[nodiscard]] std::span<const std::byte> block() const;
    /// Marks everything as changed. Like a reference, the span may be written until the next snapshot.
    [[nodiscard]] std::span<std::byte> writable_block();

    /// @}

private:
    friend struct detail::Access;

    template <class... Ts>
    using Writable = detail::LoopArgs<detail::Registry, Ts...>;
    template <class... Ts>
    using Readable = detail::LoopArgs<const detail::Registry, Ts...>;

    World(const Schema& schema, const WorldOptions& options, detail::Storage::Fit fit);

    [[nodiscard]] detail::Storage& storage() noexcept { return registry_.storage(); }
    [[nodiscard]] const detail::Storage& storage() const noexcept { return registry_.storage(); }
    [[nodiscard]] WorldOptions options() const noexcept;
    [[nodiscard]] void* find_cache(std::uint64_t key, std::shared_ptr<void> (*make)()) const;
    void require_no_loop(const char* operation) const;
    void prepare_snapshot(const char* operation) const;

    static detail::FilterHandle handle(auto selection) { return detail::SelectionAccess::handle(selection); }

    /// For a change.
    template <class T>
    [[nodiscard]] detail::ComponentId id_of() const {
        return registry_.find<std::remove_const_t<T>>(detail::component_info<T>);
    }

    template <class... Ts>
    [[nodiscard]] std::array<detail::ComponentId, sizeof...(Ts)> ids_of() const {
        static_assert(detail::all_distinct<Ts...>,
                      "retick: an entity cannot have two components of one name");
        if constexpr (sizeof...(Ts) == 0) {
            registry_.tasks().require_no_tasks("create");
        }
        return {id_of<Ts>()...};
    }

    template <class... Components>
    Entity create_from(const Components&... components) {
        const auto ids = ids_of<Components...>();
        const Entity entity = registry_.create(ids);
        if (entity) [[likely]] {
            [[maybe_unused]] const detail::ComponentId* id = ids.data();
            (initialise(entity, *id++, components), ...);
        }
        return entity;
    }

    template <class... Components>
    bool create_many_from(std::span<Entity> entities, const Components&... components) {
        const auto ids = ids_of<Components...>();
        const detail::Registry::DeferScope scope{registry_, entities};
        if (!registry_.create(entities, ids)) {
            return false;
        }
        [[maybe_unused]] const detail::ComponentId* id = ids.data();
        (initialise(entities, *id++, components), ...);
        return true;
    }

    template <class T>
    void initialise(Entity entity, detail::ComponentId id, const T& value) {
        if constexpr (!detail::Tag<T>) {
            const std::uint32_t position = detail::value_position(storage(), id, entity.index);
            put(storage().column<T>(detail::values_column(id)).edit(position), value);
        }
    }

    template <class T>
    void initialise(std::span<const Entity> entities, detail::ComponentId id, const T& value) {
        if constexpr (!detail::Tag<T>) {
            const auto values = storage().column<T>(detail::values_column(id));
            if (registry_.layout()[id].store == detail::Store::by_entity) {
                for (const Entity entity : entities) {
                    put(values.edit(entity.index), value);
                }
            } else if (!entities.empty()) {
                // Entities made together lie side by side: at the end of the pool, or of the group that they
                // joined.
                const std::uint32_t first = detail::value_position(storage(), id, entities[0].index);
                for (T& each : values.edit(first, first + static_cast<std::uint32_t>(entities.size()))) {
                    put(each, value);
                }
            }
        }
    }

    template <class T>
    bool write(detail::ComponentId pool, std::size_t position, const T& value) {
        if (position == detail::PoolLookup::none) {
            return false;
        }
        put(storage().column<T>(detail::values_column(pool)).edit(position), value);
        return true;
    }

    /// False if the entity has no such value.
    template <class T>
    bool replace(detail::ComponentId pool, Entity entity, const T& value) {
        const std::size_t position = registry_.lookup(pool).position(entity);
        if constexpr (detail::Owner<T>) {
            if (position != detail::PoolLookup::none) {
                registry_.release(entity, pool);
            }
        }
        return write(pool, position, value);
    }

    template <class T>
    static void put(T& target, const T& value) {
        detail::require_unowned(value);
        detail::overwrite(target, value);
    }

    Schema schema_;
    detail::Registry registry_;
    detail::WorldOrigin origin_;
    std::unique_ptr<detail::WriteChecker> checker_;
    detail::SystemObserver* observer_ = nullptr;
    Scheduler* scheduler_;
    std::unique_ptr<detail::ParallelMemory> parallel_memory_;
    mutable std::vector<std::pair<std::uint64_t, std::shared_ptr<void>>> caches_;
    mutable detail::Mutex snapshot_mutex_; // guards the change tracking, the caches and the checker
};

} // namespace retick
