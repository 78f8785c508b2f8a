// The hierarchy and stable ids.
#include "worlds.hpp"

#include <retick/core/hierarchy.hpp>
#include <retick/core/stable_id.hpp>

using namespace retick;
using namespace retick::c;

retick_status retick_set_parent(retick_world* world, retick_entity child, retick_entity parent) {
    return guarded([&] {
        to_entity(parent) ? unwrap(set_parent(world_at(world), to_entity(child), to_entity(parent)))
                          : clear_parent(world_at(world), to_entity(child));
    });
}

retick_status retick_relative(const retick_world* world, retick_entity entity, retick_relation relation,
                              retick_entity* relative) {
    return guarded([&] {
        detail::require_in_range("the relation", relation, RETICK_PARENT, RETICK_NEXT_SIBLING);
        const Hierarchy* const node = world_at(world).try_get<Hierarchy>(to_entity(entity));
        return node != nullptr && give(relative, relation == RETICK_PARENT        ? node->parent()
                                                 : relation == RETICK_FIRST_CHILD ? node->first_child()
                                                                                  : node->next_sibling());
    });
}

retick_status retick_destroy_subtree(retick_world* world, retick_entity root) {
    return guarded([&] { destroy_subtree(world_at(world), to_entity(root)); });
}

retick_status retick_assign_stable_id(retick_world* world, retick_entity entity, const uint64_t* key,
                                      uint64_t* id) {
    return guarded([&] {
        std::uint64_t& result = need(id, "the result");
        const StableId made = key != nullptr ? assign_stable_id(world_at(world), to_entity(entity), *key)
                                             : assign_stable_id(world_at(world), to_entity(entity));
        if (!made) {
            raise({ErrorCode::too_large, "the world's lists have no room for another stable id"});
        }
        result = made.value;
    });
}

retick_status retick_find_entity(const retick_world* world, uint64_t id, retick_entity* entity) {
    return guarded([&] { return give(entity, find_entity(world_at(world), StableId{id})); });
}
