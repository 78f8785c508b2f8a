// Grids and crowds that the tests, the golden hashes and the benchmarks share.
#pragma once

#include "support/physics_scenes.hpp"

#include <retick/navigation/navigation.hpp>

namespace scenes {

inline Schema navigation_schema() {
    SchemaBuilder builder;
    register_navigation(builder);
    return builder.build();
}

inline NavigationGrid open_grid(int width, int height) {
    return {.width = width, .costs = std::vector<CellCost>(static_cast<std::uint32_t>(width * height), 1)};
}

/// From `first` up to `end`, as far as that lies in the grid.
inline void fill(NavigationGrid& grid, Cell first, Cell end, CellCost cost) {
    for (int y = first.y; y < std::min(end.y, static_cast<int>(grid.costs.size()) / grid.width); ++y) {
        for (int x = first.x; x < std::min(end.x, grid.width); ++x) {
            grid.costs[static_cast<std::uint32_t>(y * grid.width + x)] = cost;
        }
    }
}

inline NavigationGrid scattered_grid(Random& random, int side, int percent) {
    NavigationGrid grid = open_grid(side, side);
    for (CellCost& cost : grid.costs) {
        cost = random.below(100) < percent ? wall_cost : 1;
    }
    return grid;
}

/// Rooms of one size, with a door in four of five walls.
inline NavigationGrid rooms_grid(Random& random, int side, int room, int door) {
    NavigationGrid grid = open_grid(side, side);
    for (int y = 0; y < side; y += room) {
        for (int x = 0; x < side; x += room) {
            fill(grid, {x, y}, {x + room, y + 1}, wall_cost);
            fill(grid, {x, y}, {x + 1, y + room}, wall_cost);
            const int offset = random.between(1, room - door);
            fill(grid, {x + offset, y}, {x + offset + door, y + 1}, random.below(5) != 0 ? 1 : wall_cost);
            fill(grid, {x, y + offset}, {x + 1, y + offset + door}, random.below(5) != 0 ? 1 : wall_cost);
        }
    }
    return grid;
}

/// One way leads between any two of its squares.
inline NavigationGrid maze_grid(Random& random, int side, int corridor) {
    NavigationGrid grid = open_grid(side, side);
    fill(grid, {}, {side, side}, wall_cost);
    const int pitch = corridor + 1;
    fill(grid, {1, 1}, {pitch, pitch}, 1);
    for (std::vector<Cell> trail{{1, 1}}; !trail.empty();) {
        const Cell at = trail.back();
        InlineVector<Cell, 4> ways;
        for (const Cell next : {Cell{at.x + pitch, at.y}, Cell{at.x - pitch, at.y}, Cell{at.x, at.y + pitch},
                                Cell{at.x, at.y - pitch}}) {
            if (std::min(next.x, next.y) > 0 && std::max(next.x, next.y) < side &&
                grid.costs[static_cast<std::uint32_t>(next.y * side + next.x)] == wall_cost) {
                ways.push_back(next);
            }
        }
        if (ways.empty()) {
            trail.pop_back();
        } else {
            const Cell next = trail.emplace_back(ways[random.below(static_cast<std::uint32_t>(ways.size()))]);
            fill(grid, {std::min(at.x, next.x), std::min(at.y, next.y)},
                 {std::max(at.x, next.x) + corridor, std::max(at.y, next.y) + corridor}, 1);
        }
    }
    return grid;
}

/// Rooms with mud, and a budget so small that searches take several ticks.
inline Navigation busy_navigation() {
    Random random{4};
    NavigationGrid grid = rooms_grid(random, 128, 16, 3);
    fill(grid, {50, 50}, {60, 62}, 4);
    grid.origin = {-100, 7};
    grid.cell_size = 1.5_fx;
    return *Navigation::build(grid, {.nodes_per_tick = 300});
}

/// Every kind of agent, with new orders and buildings. It changes by the world's tick and by `nudge` alone.
inline void busy_step(World& world, const Navigation& navigation, int nudge = 0) {
    const auto tick = static_cast<int>(world.tick().value);
    Random random{static_cast<std::uint64_t>(tick), static_cast<std::uint64_t>(nudge)};
    const auto any_place = [&] { return Vec2{-4, 103} + within(random, 96); };
    for (std::uint32_t i = 0; tick == 0 && i < 300; ++i) {
        const bool follows = i >= 100;
        const Transform place{any_place()};
        world.create(place, Agent{.radius = i % 9 == 0 ? 1.2_fx : 0.5_fx,
                                  .speed = 8 + i % 5,
                                  .goal = any_place(),
                                  .target = follows || i % 20 == 19 ? Entity{i % 3, 1} : Entity{},
                                  .guidance = follows ? Guidance::field : Guidance::path,
                                  .avoidance = i % 2 == 0 ? Avoidance::orca : Avoidance::separation});
    }
    if (tick % 5 == 0) {
        const Vec2 goal = any_place();
        world.get<Agent>({random.below(100U), 1}).goal = goal;
    }
    if (tick % 23 == 0) {
        const Transform at = world.get<const Transform>({random.below(300U), 1});
        random.below(3) == 0
            ? navigation.reset_cost(world, Circle{40}, at)
            : navigation.set_cost(world, Box{{6, 4}}, at, random.below(3) == 0 ? 9 : wall_cost);
    }
    navigation.step(world, Rate{});
    world.set_tick(world.tick() + 1);
}

} // namespace scenes
