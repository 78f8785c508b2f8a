// The doubly linked lists of children, over the pool of Hierarchy.
#pragma once

#include <retick/core/hierarchy.hpp>

namespace retick::detail {

/// An entity that is passed by its index has the component.
class HierarchyLinks {
public:
    explicit HierarchyLinks(Storage& storage) : storage_(storage), pool_(*storage.layout().hierarchy) {}

    /// `child` is a root.
    void append(Entity child, Entity parent) const;
    void leave_parent(std::uint32_t index) const;
    /// Also makes its children roots.
    void isolate(std::uint32_t index) const;

    /// For a world that came from outside: whether its links make a forest.
    [[nodiscard]] static Result<> check(const Registry& registry);

    /// Calls `visit(index)` for `root` and each entity below it, parents first.
    template <class Visitor>
    static void walk(const Storage& storage, std::uint32_t root, Visitor visit) {
        for (std::uint32_t index = root;;) {
            visit(index);
            Entity next = node(storage, index).first_child_;
            for (; !next && index != root; index = node(storage, index).parent_.index) {
                next = node(storage, index).next_sibling_;
            }
            if (!next) {
                return;
            }
            index = next.index;
        }
    }

    [[nodiscard]] static const Hierarchy& node(const Storage& storage, std::uint32_t index) {
        const ComponentId pool = *storage.layout().hierarchy;
        return storage.column<Hierarchy>(values_column(pool))[value_position(storage, pool, index)];
    }

    [[nodiscard]] static bool is_unlinked(const Hierarchy& node);

private:
    [[nodiscard]] Hierarchy& edit(std::uint32_t index) const {
        return storage_.column<Hierarchy>(values_column(pool_)).edit(value_position(storage_, pool_, index));
    }

    Storage& storage_;
    ComponentId pool_;
};

} // namespace retick::detail
