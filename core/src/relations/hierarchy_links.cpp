#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/component_view.hpp>

namespace retick::detail {

void HierarchyLinks::append(Entity child, Entity parent) const {
    const Entity previous = std::exchange(edit(parent.index).last_child_, child);
    (previous ? edit(previous.index).next_sibling_ : edit(parent.index).first_child_) = child;
    edit(child.index).previous_sibling_ = previous;
    edit(child.index).parent_ = parent;
}

void HierarchyLinks::leave_parent(std::uint32_t index) const {
    if (!node(storage_, index).parent_) {
        return;
    }
    Hierarchy& child = edit(index);
    const Entity parent = std::exchange(child.parent_, {});
    const Entity previous = std::exchange(child.previous_sibling_, {});
    const Entity next = std::exchange(child.next_sibling_, {});
    (previous ? edit(previous.index).next_sibling_ : edit(parent.index).first_child_) = next;
    (next ? edit(next.index).previous_sibling_ : edit(parent.index).last_child_) = previous;
}

void HierarchyLinks::isolate(std::uint32_t index) const {
    leave_parent(index);
    while (const Entity child = node(storage_, index).first_child_) {
        leave_parent(child.index);
    }
}

bool HierarchyLinks::is_unlinked(const Hierarchy& node) {
    return node.parent_ == Entity{} && node.first_child_ == Entity{};
}

Result<> HierarchyLinks::check(const Registry& registry) {
    const Storage& storage = registry.storage();
    const ComponentView pool{storage, *storage.layout().hierarchy};
    const auto generations = storage.column<std::uint32_t>(generations_column);
    // A child has one previous sibling, so this cannot go round in a circle.
    const auto has_sound_children = [&](Entity parent) {
        Entity previous;
        for (Entity child = node(storage, parent.index).first_child_; child != Entity{};
             child = node(storage, child.index).next_sibling_) {
            if (!registry.alive(child) || !pool.has(child.index) ||
                node(storage, child.index).parent_ != parent ||
                node(storage, child.index).previous_sibling_ != std::exchange(previous, child)) {
                return false;
            }
        }
        return node(storage, parent.index).last_child_ == previous;
    };
    const auto broken = [](std::uint32_t index, const char* problem) {
        return Error{ErrorCode::corrupt, "in the hierarchy, entity " + std::to_string(index) + problem};
    };
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (pool.has(index) && !has_sound_children({index, generations[index]})) {
            return broken(index, " and its children contradict each other");
        }
    }
    std::vector<bool> has_root(generations.size());
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (const Hierarchy* own = pool.has(index) ? &node(storage, index) : nullptr;
            own != nullptr && own->parent_ == Entity{} && own->previous_sibling_ == Entity{} &&
            own->next_sibling_ == Entity{}) {
            walk(storage, index, [&](std::uint32_t below) { has_root[below] = true; });
        }
    }
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (pool.has(index) && !has_root[index]) {
            return broken(index, " is neither a root nor below one");
        }
    }
    return {};
}

void require_no_links(const Hierarchy& node) {
    require(HierarchyLinks::is_unlinked(node),
            "a new Hierarchy was taken from another entity. Use set_parent");
}

} // namespace retick::detail
