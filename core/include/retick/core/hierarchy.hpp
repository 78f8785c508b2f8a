// Parents and children. A schema opts in by registering the component `retick::Hierarchy`.
#pragma once

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/result.hpp>
#include <retick/core/world.hpp>

#include <iterator>

namespace retick {

namespace detail {
class HierarchyLinks;
}

/// An entity's place among its parent, siblings and children. `set_parent` adds it, and only the functions
/// here change it. An entity that loses it, or is destroyed, leaves its parent, and its children become
/// roots.
class Hierarchy {
public:
    constexpr Hierarchy() = default;
    Hierarchy(Hierarchy&&) noexcept = default;
    Hierarchy(const Hierarchy&) = delete;
    Hierarchy& operator=(const Hierarchy&) = delete;
    Hierarchy& operator=(Hierarchy&&) = delete;
    ~Hierarchy() = default;

    /// Each is a live entity, or null.
    [[nodiscard]] Entity parent() const noexcept { return parent_; }
    [[nodiscard]] Entity first_child() const noexcept { return first_child_; }
    [[nodiscard]] Entity next_sibling() const noexcept { return next_sibling_; }

    static void retick_release(ReleaseContext world, Entity entity);

private:
    friend class detail::HierarchyLinks;
    friend struct detail::Describe<Hierarchy>;

    Entity parent_;
    Entity first_child_;
    Entity last_child_;
    Entity previous_sibling_;
    Entity next_sibling_;
};

template <>
struct detail::Describe<Hierarchy> {
    static constexpr std::array fields{
        field_info<Entity>("parent", offsetof(Hierarchy, parent_)),
        field_info<Entity>("first_child", offsetof(Hierarchy, first_child_)),
        field_info<Entity>("last_child", offsetof(Hierarchy, last_child_)),
        field_info<Entity>("previous_sibling", offsetof(Hierarchy, previous_sibling_)),
        field_info<Entity>("next_sibling", offsetof(Hierarchy, next_sibling_))};
    static constexpr TypeInfo info = structure_info<Hierarchy>("retick::Hierarchy", fields);

    /// It is misuse if the node has a parent or a child.
    static void require_unowned(const Hierarchy& node);
};

/// Makes `child` the last child of `parent`, unless it is one of its children already. A cycle is an
/// `invalid_argument` error, and a full pool is `too_large`. A stale handle is misuse.
///
/// If `child` has children, the search for a cycle takes a step for each ancestor of `parent`.
Result<> set_parent(World& world, Entity child, Entity parent);

/// Makes the entity a root. It keeps its children.
void clear_parent(World& world, Entity child);

/// Null for a root, and for a stale handle.
[[nodiscard]] Entity parent_of(const World& world, Entity entity);

/// Destroys `root` and all below it: each entity after its children, and those in their order.
void destroy_subtree(World& world, Entity root);

/// The children of an entity, in the order in which they were added. The body of a loop over them may
/// destroy or move the child that it is at. Destroying or moving the next one is misuse.
class Children {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;

        Entity operator*() const noexcept { return child_; }
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const noexcept { return !child_; }

    private:
        friend Children;

        const World* world_ = nullptr;
        Entity parent_;
        Entity child_;
        Entity next_;
    };

    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] std::default_sentinel_t end() const noexcept { return {}; }

private:
    friend Children children_of(const World& world, Entity parent);
    Children(const World& world, Entity parent) noexcept : world_(&world), parent_(parent) {}

    const World* world_;
    Entity parent_;
};

/// A stale handle has none.
[[nodiscard]] Children children_of(const World& world, Entity parent);
void children_of(const World&& world, Entity parent) = delete;

namespace detail {

/// The indices of the loop's members. Call it in place of `Loop::list_members`.
[[nodiscard]] std::span<const std::uint32_t> list_parents_first(const Registry& registry, Loop& loop);

template <class AnyRegistry, class Function, class... Ts>
void visit_parents_first(AnyRegistry& registry, FilterHandle filter, Function& function,
                         TypeList<Ts...> /*args*/) {
    Loop loop{registry, filter, false};
    [&, members = loop.members()]([[maybe_unused]] const PoolCursor<Ts>... pools) {
        for (const std::uint32_t index : list_parents_first(registry, loop)) {
            if (members.is_member(index)) {
                call(function, members, index, pools[index]...);
            }
        }
    }(PoolCursor<Ts>{registry, loop}...);
}

} // namespace detail

/// As `World::each`, but in another order: the roots by their indices, each followed by the subtrees of its
/// children in turn. An entity with no Hierarchy is a root. The order is that of the loop's start, and
/// finding it takes a step for each entity of the world.
template <bool Packed, class... Ts, class Function>
void each_parent_first(World& world, detail::Selection<Packed, Ts...> selection, Function&& function) {
    detail::visit_parents_first(detail::Access::registry(world), detail::SelectionAccess::handle(selection),
                                function, detail::LoopArgs<detail::Registry, Ts...>{});
}
template <bool Packed, class... Ts, class Function>
void each_parent_first(const World& world, detail::Selection<Packed, Ts...> selection, Function&& function) {
    detail::visit_parents_first(detail::Access::registry(world), detail::SelectionAccess::handle(selection),
                                function, detail::LoopArgs<const detail::Registry, Ts...>{});
}

} // namespace retick
