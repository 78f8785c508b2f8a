// A world with its physics, which remembers the contacts that began and ended.
#pragma once

#include "support/physics_scenes.hpp"

#include <retick/snapshot/hash.hpp>

#include <gmock/gmock.h>

#include <string_view>

namespace lab {

using namespace scenes;
using testing::HasSubstr;

struct Lab {
    explicit Lab(Vec2 gravity = {0, 10}, const Terrain& terrain = {}) : physics({gravity, terrain}) {}

    /// Its top is at y = 0.
    Entity add_floor(Fixed unit = 1, const ColliderOptions& options = {}) {
        return world.create(Transform{{0, unit}}, Collider{Box{Vec2{200, 2} * unit}, options});
    }
    Entity add(Vec2 position, Box shape, const Body& state = {}, const ColliderOptions& options = {}) {
        return world.create(Transform{position}, state, Collider{shape, options});
    }
    void run(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) {
            physics.step(world, rate);
            world.set_tick(Tick{world.tick().value + 1});
            began.insert(began.end(), Physics::began(world).begin(), Physics::began(world).end());
            ended.insert(ended.end(), Physics::ended(world).begin(), Physics::ended(world).end());
        }
    }

    [[nodiscard]] Vec2 at(Entity entity) const { return world.get<Transform>(entity).position; }
    [[nodiscard]] double x(Entity entity) const { return at(entity).x.to_double(); }
    [[nodiscard]] double y(Entity entity) const { return at(entity).y.to_double(); }
    [[nodiscard]] double angle(Entity entity) const { return world.get<Transform>(entity).angle.to_double(); }
    [[nodiscard]] const Body& body(Entity entity) const { return world.get<Body>(entity); }

    Physics physics;
    World world{physics_schema()};
    Rate rate;
    std::vector<ContactBegan> began;
    std::vector<ContactEnded> ended;
};

/// `#` is full, `/` and `\` are slopes, and `-` is one-way.
inline TerrainPlan plan_of(std::initializer_list<std::string_view> rows, Fixed cell = 16) {
    TerrainPlan plan{.cell_size = {cell, cell}, .width = static_cast<std::int32_t>(rows.begin()->size())};
    plan.kinds.push_back({{{{0, cell}, {cell, 0}, {cell, cell}}}});
    plan.kinds.push_back({{{{0, 0}, {cell, cell}, {0, cell}}}});
    plan.kinds.push_back({.options = {.one_way = true}});
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            plan.tiles.push_back(static_cast<TileKind>(std::string_view{" #/\\-"}.find(letter)));
        }
    }
    return plan;
}
inline Terrain tiles(std::initializer_list<std::string_view> rows, Fixed cell = 16) {
    return *Terrain::build(plan_of(rows, cell));
}

inline constexpr Box crate{{1, 1}};

} // namespace lab
