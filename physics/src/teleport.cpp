#include "space/space.hpp"

#include <retick/core/hierarchy.hpp>

namespace retick {
namespace detail {
namespace {

struct Subtree {
    std::vector<Entity> waiting;
};

} // namespace
} // namespace detail

void Transform::retick_move_children(World& world, Entity root, const Transform& from) {
    const Transform to = world.get<const Transform>(root);
    std::vector<Entity>& waiting = world.cache<detail::Subtree>().waiting;
    for (waiting.assign(1, root); !waiting.empty();) {
        const Entity entity = waiting.back();
        waiting.pop_back();
        if (entity != root && world.has<Transform>(entity) && !world.has<PartOf>(entity)) {
            Transform& place = world.get<Transform>(entity);
            place = {to.position + rotate(place.position - from.position, to.angle - from.angle),
                     place.angle + to.angle - from.angle};
        }
        for (const Entity child : children_of(world, entity)) {
            waiting.push_back(child);
        }
    }
}

void teleport(World& world, Entity entity, const Transform& to) {
    const Transform from = detail::place_of(world, entity);
    world.set(entity, to);
    Transform::retick_move_children(world, entity, from);
}

} // namespace retick
