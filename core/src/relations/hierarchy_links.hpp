// The doubly linked lists of children, over the pool of Hierarchy.
#pragma once

#include <retick/core/hierarchy.hpp>

#include <utility>

namespace retick::detail {

/// An entity that is passed here has the component.
class HierarchyLinks {
public:
    /// `child` is a root.
    static void append(World& world, Entity child, Entity parent);

    /// `world` is a World or a ReleaseContext.
    template <class AnyWorld>
    static void leave_parent(AnyWorld& world, Entity entity) {
        if (!world.template get<const Hierarchy>(entity).parent_) {
            return;
        }
        const auto edit = [&](Entity which) -> Hierarchy& { return world.template get<Hierarchy>(which); };
        Hierarchy& child = edit(entity);
        const Entity parent = std::exchange(child.parent_, {});
        const Entity previous = std::exchange(child.previous_sibling_, {});
        const Entity next = std::exchange(child.next_sibling_, {});
        (previous ? edit(previous).next_sibling_ : edit(parent).first_child_) = next;
        (next ? edit(next).previous_sibling_ : edit(parent).last_child_) = previous;
    }

    /// For a world that came from outside: whether its links make a forest. Its schema may lack Hierarchy.
    [[nodiscard]] static Result<> check(const World& world);

    /// Calls `visit(index)` for `root` and each entity below it, parents first.
    template <class Visitor>
    static void walk(const Storage& storage, ComponentId pool, std::uint32_t root, Visitor visit) {
        for (std::uint32_t index = root;;) {
            visit(index);
            Entity next = node(storage, pool, index).first_child_;
            for (; !next && index != root; index = node(storage, pool, index).parent_.index) {
                next = node(storage, pool, index).next_sibling_;
            }
            if (!next) {
                return;
            }
            index = next.index;
        }
    }

    [[nodiscard]] static const Hierarchy& node(const Storage& storage, ComponentId pool,
                                               std::uint32_t index) {
        return storage.column<Hierarchy>(values_column(pool))[value_position(storage, pool, index)];
    }
};

} // namespace retick::detail
