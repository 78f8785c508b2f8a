// Physics. Each struct of the header lies as its namesake in C++ does.
#include "assets.hpp"

namespace retick::c {
namespace {

const Physics& physics_at(const retick_asset* physics) {
    return asset_at<Physics>(physics, "physics");
}

std::vector<Vec2> points_of(const retick_outline& outline) {
    const auto given = need(outline.points, outline.point_count, "an outline's points");
    std::vector<Vec2> points(given.size());
    std::transform(given.begin(), given.end(), points.begin(), as<Vec2, retick_vec2>);
    return points;
}

ColliderOptions options_of(const retick_outline& outline) {
    return outline.options != nullptr ? as<ColliderOptions>(*outline.options) : ColliderOptions{};
}

TerrainPlan plan_of(const retick_physics_options& options) {
    const auto tiles = need(options.tiles, options.tile_count, "the tiles");
    TerrainPlan plan{
        .origin = as<Vec2>(options.origin), .width = options.width, .tiles = {tiles.begin(), tiles.end()}};
    override_default(plan.cell_size, as<Vec2>(options.cell_size));
    plan.kinds.resize(options.kind_count == 0 ? 1 : 0);
    for (const retick_outline& kind : need(options.kinds, options.kind_count, "the kinds")) {
        plan.kinds.push_back({.options = options_of(kind)});
        plan.kinds.back().polygons.assign(kind.point_count != 0 ? 1 : 0, points_of(kind));
    }
    for (const retick_outline& chain : need(options.chains, options.chain_count, "the chains")) {
        plan.chains.push_back({points_of(chain), chain.closed, options_of(chain)});
    }
    return plan;
}

QueryFilter to_filter(const retick_query_filter* given) {
    const retick_query_filter own = given != nullptr ? *given : retick_query_filter{};
    QueryFilter filter{.ignore = to_entity(own.ignore), .sensors = own.sensors, .terrain = !own.no_terrain};
    override_default(filter.mask, own.mask);
    return filter;
}

template <class Out, class Found>
bool give_found(Out* out, const std::optional<Found>& found) {
    Out& result = need(out, "the result");
    result = found ? as<Out>(*found) : result;
    return found.has_value();
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_physics_new(const retick_physics_options* options, retick_asset** physics) {
    return guarded([&] {
        const retick_physics_options given = read_options(options, "the options of physics");
        const bool has_terrain = given.level != nullptr || given.tile_count != 0 || given.chain_count != 0;
        const TerrainPlan plan =
            given.level != nullptr ? terrain_of(given.level, given.layer) : plan_of(given);
        hand_out_asset(physics, Physics{{as<Vec2>(given.gravity),
                                         has_terrain ? unwrap(Terrain::build(plan)) : Terrain{}}});
    });
}

retick_status retick_physics_step(const retick_asset* physics, retick_world* world, const retick_step* step) {
    return guarded([&] { physics_at(physics).step(world_at(world), step_at(step)); });
}

retick_status retick_physics_began(const retick_world* world, const retick_contact_began** contacts,
                                   size_t* count) {
    return guarded([&] {
        give_all(contacts, count, Physics::began(world_at(world)));
        lend_from(world);
    });
}

retick_status retick_physics_ended(const retick_world* world, const retick_contact_ended** contacts,
                                   size_t* count) {
    return guarded([&] {
        give_all(contacts, count, Physics::ended(world_at(world)));
        lend_from(world);
    });
}

retick_status retick_physics_cast(const retick_asset* physics, const retick_world* world,
                                  const retick_shape* shape, retick_vec2 translation,
                                  const retick_query_filter* filter, retick_hit* hit) {
    return guarded([&] {
        const Shape cast = to_shape(shape);
        return give_found(hit, physics_at(physics).shape_cast(world_at(world), cast, as<Transform>(shape->at),
                                                              as<Vec2>(translation), to_filter(filter)));
    });
}

retick_status retick_physics_overlap(const retick_asset* physics, const retick_world* world,
                                     const retick_shape* shape, const retick_query_filter* filter,
                                     const retick_entity** entities, size_t* count) {
    thread_local std::vector<Entity> found;
    return guarded([&] {
        const Shape area = to_shape(shape);
        const Overlaps overlaps =
            physics_at(physics).overlap(world_at(world), area, as<Transform>(shape->at), to_filter(filter));
        found.assign(overlaps.has_terrain() ? 1 : 0, Entity{});
        for (const Entity entity : overlaps) {
            found.push_back(entity);
        }
        give_all(entities, count, found);
    });
}

retick_status retick_physics_nearest(const retick_asset* physics, const retick_world* world,
                                     retick_vec2 point, retick_fixed max_distance,
                                     const retick_query_filter* filter, retick_nearest* nearest) {
    return guarded([&] {
        return give_found(nearest, physics_at(physics).nearest(world_at(world), as<Vec2>(point),
                                                               as<Fixed>(max_distance), to_filter(filter)));
    });
}

retick_status retick_physics_mass(const retick_asset* physics, const retick_world* world, retick_entity body,
                                  retick_fixed* mass) {
    return guarded([&] {
        need(mass, "the result") = physics_at(physics).mass_of(world_at(world), to_entity(body)).mass.raw();
    });
}

retick_status retick_physics_apply_impulse(const retick_asset* physics, retick_world* world,
                                           retick_entity body, retick_vec2 impulse,
                                           const retick_vec2* point) {
    return guarded([&] {
        physics_at(physics).apply_impulse(world_at(world), to_entity(body), as<Vec2>(impulse),
                                          point != nullptr ? std::optional{as<Vec2>(*point)} : std::nullopt);
    });
}

retick_status retick_physics_move_and_slide(const retick_asset* physics, retick_world* world,
                                            const retick_step* step, retick_entity character,
                                            retick_vec2* velocity) {
    return guarded([&] {
        const Vec2 wanted = as<Vec2>(need(velocity, "the velocity"));
        *velocity = as<retick_vec2>(
            physics_at(physics).move_and_slide(world_at(world), step_at(step), to_entity(character), wanted));
    });
}

retick_status retick_teleport(retick_world* world, retick_entity entity, retick_transform to) {
    return guarded([&] { teleport(world_at(world), to_entity(entity), as<Transform>(to)); });
}

retick_status retick_joint_between(const retick_world* world, retick_joint_kind kind, retick_entity a,
                                   retick_entity b, retick_vec2 anchor, retick_vec2 second,
                                   retick_joint* joint) {
    return guarded([&] {
        detail::require_in_range("the kind of joint", kind, RETICK_JOINT_DISTANCE, RETICK_JOINT_WHEEL);
        const auto make = [&](auto* function, auto... points) {
            return function(world_at(world), to_entity(a), to_entity(b), as<Vec2>(points)..., JointOptions{});
        };
        need(joint, "the result") =
            as<retick_joint>(kind == RETICK_JOINT_DISTANCE    ? make(distance_joint, anchor, second)
                             : kind == RETICK_JOINT_REVOLUTE  ? make(revolute_joint, anchor)
                             : kind == RETICK_JOINT_PRISMATIC ? make(prismatic_joint, anchor, second)
                             : kind == RETICK_JOINT_WELD      ? make(weld_joint, anchor)
                                                              : make(wheel_joint, anchor, second));
    });
}

retick_status retick_physics_cell_at(const retick_asset* physics, retick_vec2 point, retick_cell* cell) {
    return guarded(
        [&] { need(cell, "the result") = as<retick_cell>(physics_at(physics).cell_at(as<Vec2>(point))); });
}

retick_status retick_physics_tile(const retick_asset* physics, const retick_world* world, retick_cell cell,
                                  uint16_t* kind) {
    return guarded(
        [&] { need(kind, "the result") = physics_at(physics).tile(world_at(world), as<Cell>(cell)); });
}

retick_status retick_physics_set_tile(const retick_asset* physics, retick_world* world, retick_cell cell,
                                      uint16_t kind) {
    return guarded([&] { return physics_at(physics).set_tile(world_at(world), as<Cell>(cell), kind); });
}
