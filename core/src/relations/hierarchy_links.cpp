#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/component_view.hpp>

namespace retick::detail {

void HierarchyLinks::append(World& world, Entity child, Entity parent) {
    const auto edit = [&](Entity which) -> Hierarchy& { return world.get<Hierarchy>(which); };
    const Entity previous = std::exchange(edit(parent).last_child_, child);
    (previous ? edit(previous).next_sibling_ : edit(parent).first_child_) = child;
    edit(child).previous_sibling_ = previous;
    edit(child).parent_ = parent;
}

Result<> HierarchyLinks::check(const World& world) {
    const Storage& storage = Access::storage(world);
    const ComponentIndex::Slot slot = storage.layout().index.candidate(component_info<Hierarchy>.key);
    if (slot.key != component_info<Hierarchy>.key) {
        return {};
    }
    const ComponentView pool{storage, slot.id};
    const auto generations = storage.column<std::uint32_t>(generations_column);
    // A child has one previous sibling, so this cannot go round in a circle.
    const auto has_sound_children = [&](Entity parent) {
        Entity previous;
        for (Entity child = node(storage, slot.id, parent.index).first_child_; child != Entity{};
             child = node(storage, slot.id, child.index).next_sibling_) {
            if (!world.alive(child) || !pool.has(child.index) ||
                node(storage, slot.id, child.index).parent_ != parent ||
                node(storage, slot.id, child.index).previous_sibling_ != std::exchange(previous, child)) {
                return false;
            }
        }
        return node(storage, slot.id, parent.index).last_child_ == previous;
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
        if (const Hierarchy* own = pool.has(index) ? &node(storage, slot.id, index) : nullptr;
            own != nullptr && own->parent_ == Entity{} && own->previous_sibling_ == Entity{} &&
            own->next_sibling_ == Entity{}) {
            walk(storage, slot.id, index, [&](std::uint32_t below) { has_root[below] = true; });
        }
    }
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if (pool.has(index) && !has_root[index]) {
            return broken(index, " is neither a root nor below one");
        }
    }
    return {};
}

} // namespace retick::detail
