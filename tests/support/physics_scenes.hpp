// Scenes of physics that the tests, the golden hashes and the benchmarks share. Down is towards positive y.
#pragma once

#include <retick/core/random.hpp>
#include <retick/core/step.hpp>
#include <retick/physics/physics.hpp>

namespace scenes {

using namespace retick;

/// Stands in for a StepContext.
struct Rate {
    int ticks_a_second = 60;
    [[nodiscard]] int tick_rate() const { return ticks_a_second; }
};

inline Schema physics_schema(const SchemaOptions& options = {}) {
    SchemaBuilder builder;
    register_physics(builder);
    return builder.build(options);
}

inline Fixed between(Random& random, Fixed low, Fixed high) {
    return low + (high - low) * random.between(0, 4096) / 4096;
}
inline Vec2 within(Random& random, Fixed reach) {
    const Fixed x = between(random, -reach, reach);
    return {x, between(random, -reach, reach)};
}

/// Any kind of shape, which reaches up to about `size` from its origin.
inline Shape any_shape(Random& random, Fixed size) {
    const Fixed one = between(random, size / 4, size);
    const Fixed other = between(random, size / 4, size);
    switch (random.below(5)) {
    case 0:
        return Circle{one};
    case 1:
        return Capsule{one + other, one / 2};
    case 2:
        return Box{{one, other}};
    default:
        std::array<Vec2, 6> points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = rotate(Vec2{between(random, size / 2, size), 0}, static_cast<int>(i));
        }
        return {*hull_around(points), random.below(2) == 0 ? 0 : one / 4};
    }
}

inline Entity add_shape(World& world, Transform at, const Shape& shape, const ColliderOptions& options = {}) {
    return world.create(at, Collider{{{}, shape.radius}, options}, shape.hull);
}

/// Calls `add(Vec2)` for each box, of 1 by 1, of a pyramid that stands on y = 0.
inline void lay_out_pyramid(int rows, const auto& add) {
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            add(Vec2{Fixed{2 * i + row + 1 - rows} / 2, -row - 0.5_fx});
        }
    }
}

/// Calls `add(Vec2, Box)` for boxes, circles and capsules above a pit that is 40 wide, with its floor at y =
/// 0.
inline void lay_out_pile(int count, const auto& add) {
    Random random{1};
    const std::array<Box, 3> shapes{Box{{0.8_fx, 0.8_fx}}, Circle{0.45_fx}, Capsule{1, 0.3_fx}};
    for (int i = 0; i < count; ++i) {
        add(Vec2{i % 32 * 1.2_fx - 18.6_fx, -1 - i / 32 * 1.2_fx} + within(random, 0.08_fx),
            shapes[random.below(3U)]);
    }
}
/// The same for the floor and the walls of that pit.
inline void lay_out_pit(const auto& add) {
    add(Vec2{0, 1}, Box{{44, 2}});
    add(Vec2{-21, -30}, Box{{2, 60}});
    add(Vec2{21, -30}, Box{{2, 60}});
}

/// A room of tiles, 40 by 24, with slopes, a one-way shelf and a hill.
inline Physics busy_physics() {
    TerrainPlan plan{.width = 40};
    plan.kinds.push_back({{{{0, 1}, {1, 0}, {1, 1}}}});
    plan.kinds.push_back({.options = {.one_way = true}});
    for (int i = 0; i < 40 * 24; ++i) {
        const int x = i % 40;
        const int y = i / 40;
        const bool is_wall = x == 0 || x == 39 || y == 0 || y >= 22 || x + y > 55;
        plan.tiles.push_back(is_wall ? 1 : x + y == 55 ? 2 : y == 12 && x < 10 ? 3 : 0);
    }
    plan.chains.push_back({{{12, 22}, {15, 19}, {17, 19.5_fx}, {20, 22}}, true});
    return Physics{{{0, 10}, *Terrain::build(plan)}};
}

/// Every feature at once. It changes by the world's tick and by `nudge` alone.
inline void busy_step(World& world, const Physics& physics, int nudge = 0) {
    const auto tick = static_cast<int>(world.tick().value);
    Random random{static_cast<std::uint64_t>(tick), static_cast<std::uint64_t>(nudge)};
    const auto any_place = [&] { return Vec2{20, 9} + within(random, 7); };
    if (tick == 0) {
        world.create(Transform{{5, 10}}, Collider{Capsule{2, 0.5_fx}}, Character{});
        world.create(Transform{{25, 18}}, Collider{Box{{6, 4}}, {.sensor = true}});
        world.create(Transform{{30, 8}}, Body{BodyType::kinematic, {}, 1}, Collider{Box{{5, 0.5_fx}}});
        Entity last;
        for (int i = 0; i < 10; ++i) {
            const Vec2 at{10 + i, 3};
            const Entity link = world.create(Transform{at}, Body{}, Collider{Box{{0.8_fx, 0.3_fx}}});
            const Vec2 pivot = at - Vec2{0.5_fx, 0};
            const std::array joints{
                revolute_joint(world, last, link, pivot, {.limit = {-2, 2}}),
                distance_joint(world, last, link, at - Vec2{1, 0}, at, {.spring = {4}}),
                prismatic_joint(world, last, link, pivot, {1, 0}, {.limit = {0, 0.5_fx}}),
                weld_joint(world, last, link, pivot),
                wheel_joint(world, last, link, at, {0, 1}, {.motor = {2, 1}, .spring = {5}})};
            world.create(joints[static_cast<std::size_t>(i) % joints.size()]);
            last = link;
        }
    }
    // It is left alone from tick 150 to 400, so that bodies fall asleep.
    const bool is_busy = tick % 400 < 150;
    if (is_busy && tick % 2 == 0) {
        const Transform at{any_place(), between(random, -3, 3)};
        const Entity body =
            add_shape(world, at, any_shape(random, 0.8_fx), {.restitution = tick % 10 == 0 ? 0.5_fx : 0});
        world.set(body, Body{.velocity = within(random, tick % 16 == 0 ? 200 : 5), .spin_damping = 2});
        if (tick % 14 == 0) {
            world.create(Transform{{0.5_fx, 0}}, Collider{Circle{0.4_fx}}, PartOf{body});
        }
    }
    const Vec2 aim{between(random, 2, 38), 13};
    const std::optional<Hit> hit = physics.raycast(world, aim, {0, 12});
    if (hit && world.has<Body>(hit->entity) && tick % (is_busy ? 7 : 90) == 0) {
        switch (random.below(3)) {
        case 0:
            world.destroy(hit->entity);
            break;
        case 1:
            physics.apply_impulse(world, hit->entity, {1, -5}, hit->point);
            break;
        default:
            world.get<Transform>(hit->entity).position = any_place();
        }
    }
    if (tick % 60 == 30) {
        const Cell cell{random.between(1, 30), 22};
        physics.set_tile(world, cell, physics.tile(world, cell) == 0 ? 1 : 0);
    }
    const Entity hero{0, 1};
    if (world.has<Character>(hero)) {
        physics.move_and_slide(world, Rate{}, hero, {tick % 300 < 200 ? 4 : -6, tick % 100 < 15 ? -9 : 7});
    }
    physics.step(world, Rate{});
    world.set_tick(Tick{world.tick().value + 1});
}

} // namespace scenes
