#include "relations/hierarchy_links.hpp"

#include <retick/core/clone.hpp>
#include <retick/core/detail/ecs/blueprint.hpp>
#include <retick/core/detail/ecs/subtree.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/reflection.hpp>

#include <unordered_map>

namespace retick {
namespace detail {
namespace {

class SubtreeCopier {
public:
    SubtreeCopier(const World& world, Entity root) : storage_(Access::storage(world)) {
        const std::vector<Entity> subtree = subtree_of(world, root);
        for (const Entity entity : subtree) {
            nodes_.emplace(entity, nodes_.size());
        }
        for (const Entity entity : subtree) {
            blueprint_.nodes.push_back({.parent = entity == root ? 0 : nodes_[parent_of(world, entity)]});
            for (const ComponentType& component : components_of(world, entity)) {
                const std::size_t offset = blueprint_.add_component(storage_.layout(), component.id);
                if (component.id != hierarchy_of(storage_.layout())) {
                    copy(*storage_.layout()[component.id].info.type,
                         read_component(world, entity, component.id)->bytes(), offset, component.id);
                }
            }
        }
    }

    [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }

private:
    void copy(const TypeInfo& type, std::span<const std::byte> values, std::size_t offset,
              ComponentId component) {
        std::copy(values.begin(), values.end(), blueprint_.bytes.data() + offset);
        for (std::size_t at = 0; at < values.size() && contains(type, TypeKind::entity); at += type.size) {
            for_each_entity_field(type, at, [&](std::size_t field) {
                Entity named;
                std::memcpy(static_cast<void*>(&named), &values[field], sizeof named);
                if (const auto node = nodes_.find(named); node != nodes_.end()) {
                    blueprint_.links.push_back({offset + field, node->second});
                }
            });
        }
        for_each_list(type, values, [&](const TypeInfo& list, const std::byte* handle) {
            const std::size_t place = offset + static_cast<std::size_t>(handle - values.data());
            put_handle(&blueprint_.bytes[place], {});
            if (const auto elements = list_elements(storage_, list, handle_at(handle)); !elements.empty()) {
                const std::size_t room = blueprint_.add_room(elements.size());
                blueprint_.lists.push_back(
                    {&list, place, room, handle_at(handle).size, blueprint_.nodes.size() - 1, component});
                copy(*list.element, elements, room, component);
            }
        });
    }

    const Storage& storage_;
    std::unordered_map<Entity, std::size_t> nodes_;
    Blueprint blueprint_;
};

} // namespace

std::optional<ComponentId> hierarchy_of(const Layout& layout) {
    const ComponentIndex::Slot& slot = layout.index.candidate(component_info<Hierarchy>.key);
    return slot.key == component_info<Hierarchy>.key ? std::optional{slot.id} : std::nullopt;
}

std::vector<Entity> subtree_of(const World& world, Entity root) {
    const Storage& storage = Access::storage(world);
    const std::optional<ComponentId> hierarchy = hierarchy_of(storage.layout());
    if (!hierarchy || !world.has<Hierarchy>(root)) {
        return {root};
    }
    std::vector<Entity> subtree;
    HierarchyLinks::walk(storage, *hierarchy, root.index, [&](std::uint32_t index) {
        subtree.push_back({index, storage.column<std::uint32_t>(generations_column)[index]});
    });
    return subtree;
}

} // namespace detail

Entity clone(World& world, Entity entity) {
    detail::Registry& registry = detail::Access::registry(world);
    registry.tasks().require_no_tasks("clone");
    registry.require_alive(entity, "clone");
    const Entity copy = instantiate(world, detail::SubtreeCopier{world, entity}.blueprint(), {});
    if (const Entity parent = copy && hierarchy_of(registry.layout()) ? parent_of(world, entity) : Entity{}) {
        static_cast<void>(set_parent(world, copy, parent)); // both have their Hierarchy already
    }
    return copy;
}

} // namespace retick
