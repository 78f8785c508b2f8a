#include "relations/hierarchy_links.hpp"

#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/release.hpp>

namespace retick {
namespace {

Entity first_child_of(const World& world, Entity entity) {
    const Hierarchy* node = world.try_get<Hierarchy>(entity);
    return node != nullptr ? node->first_child() : Entity{};
}

bool is_at_or_below(const World& world, Entity entity, Entity root) {
    for (const bool may_be_below = static_cast<bool>(first_child_of(world, root));
         may_be_below && entity && entity != root;) {
        entity = parent_of(world, entity);
    }
    return entity == root;
}

/// Fails unless the hierarchy may be changed at this entity now.
void require_changeable(World& world, Entity entity, const char* operation) {
    const detail::Registry& registry = detail::Access::registry(world);
    registry.tasks().require_no_tasks(operation);
    registry.require_alive(entity, operation);
}

} // namespace

void Hierarchy::retick_release(ReleaseContext world, Entity entity) {
    detail::HierarchyLinks::leave_parent(world, entity);
    while (const Entity child = world.get<const Hierarchy>(entity).first_child()) {
        detail::HierarchyLinks::leave_parent(world, child);
    }
}

void detail::Describe<Hierarchy>::require_unowned(const Hierarchy& node) {
    require(node.parent() == Entity{} && node.first_child() == Entity{},
            "a new Hierarchy was taken from another entity. Use set_parent");
}

Result<> set_parent(World& world, Entity child, Entity parent) {
    require_changeable(world, child, "set_parent");
    require_changeable(world, parent, "set_parent");
    if (parent_of(world, child) == parent) {
        return {};
    }
    if (is_at_or_below(world, parent, child)) {
        return Error{ErrorCode::invalid_argument, to_string(parent) + " cannot be the parent of " +
                                                      to_string(child) + ": that would make a cycle"};
    }
    detail::Registry& registry = detail::Access::registry(world);
    const detail::ComponentId pool = registry.layout().find(detail::component_info<Hierarchy>);
    if (!registry.pools().has_room_for(pool, {child, parent})) {
        return Error{ErrorCode::too_large, "the pool of retick::Hierarchy is full: its capacity is " +
                                               std::to_string(registry.layout()[pool].capacity)};
    }
    for (const Entity entity : {parent, child}) {
        if (!world.has<Hierarchy>(entity)) {
            world.add<Hierarchy>(entity);
        }
    }
    detail::HierarchyLinks::leave_parent(world, child);
    detail::HierarchyLinks::append(world, child, parent);
    return {};
}

void clear_parent(World& world, Entity child) {
    require_changeable(world, child, "clear_parent");
    if (world.has<Hierarchy>(child)) {
        detail::HierarchyLinks::leave_parent(world, child);
    }
}

Entity parent_of(const World& world, Entity entity) {
    const Hierarchy* node = world.try_get<Hierarchy>(entity);
    return node != nullptr ? node->parent() : Entity{};
}

void destroy_subtree(World& world, Entity root) {
    require_changeable(world, root, "destroy_subtree");
    for (Entity entity = root; entity;) {
        if (const Entity child = first_child_of(world, entity)) {
            entity = child;
        } else {
            world.destroy(std::exchange(entity, entity != root ? parent_of(world, entity) : Entity{}));
        }
    }
}

Children children_of(const World& world, Entity parent) {
    return {world, parent};
}

Children::Iterator Children::begin() const {
    Iterator first;
    first.world_ = world_;
    first.parent_ = parent_;
    first.next_ = first_child_of(*world_, parent_);
    return ++first;
}

Children::Iterator& Children::Iterator::operator++() {
    child_ = next_;
    if (child_) {
        detail::require(parent_of(*world_, child_) == parent_,
                        "a loop over children_of destroyed or moved the child that was to come next");
        next_ = world_->get<Hierarchy>(child_).next_sibling();
    }
    return *this;
}

std::span<const std::uint32_t> detail::list_parents_first(const Registry& registry, Loop& loop) {
    const Storage& storage = registry.storage();
    const ComponentId id = registry.find<const Hierarchy>(component_info<Hierarchy>);
    const ComponentView pool{storage, id};
    const std::span<std::uint32_t> list = loop.room_for_members();
    auto next = list.begin();
    const auto add_if_member = [&, members = loop.members()](std::uint32_t index) {
        if (members.is_member(index)) {
            *next++ = index;
        }
    };
    for (std::uint32_t index = 0; next != list.end(); ++index) {
        if (!pool.has(index)) {
            add_if_member(index);
        } else if (!HierarchyLinks::node(storage, id, index).parent()) {
            HierarchyLinks::walk(storage, id, index, add_if_member);
        }
    }
    return list;
}

} // namespace retick
