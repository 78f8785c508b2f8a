// The rules of a strategy game: 5,000 units follow their paths over a 512 by 512 map, and dig through its
// walls.
#pragma once

#include <retick/core/inline_vector.hpp>
#include <retick/core/list.hpp>
#include <retick/core/random.hpp>
#include <retick/core/step.hpp>

namespace rts {

using retick::Entity;
using retick::World;

inline constexpr int map_size = 512;

struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;

    friend bool operator==(Cell, Cell) = default;
};
RETICK_STRUCT(Cell, x, y);

struct Unit {
    retick::PlayerId owner;
    Cell at;
    retick::List<Cell> path{}; // The next cell is the last.
};
struct Map {
    retick::List<std::uint8_t> walls; // The strength of each cell's wall.
    std::int32_t breaches = 0;
    std::int32_t units_ordered = 0;
};
RETICK_COMPONENT(Unit, owner, at, path);
RETICK_COMPONENT(Map, walls, breaches, units_ordered);

/// Lockstep predicts no entity, so handles are safe in a command.
struct Move {
    Cell by;
    retick::InlineVector<Entity, 2000> units;
};
RETICK_STRUCT(Move, by, units);

struct Rules {
    retick::SchemaBuilder builder{};
    retick::Filter<const Unit> units = builder.filter<const Unit>();
    retick::Schema schema = builder.singletons<Map>().build();
};

inline Cell on_map(int x, int y) {
    return {static_cast<std::int16_t>(std::clamp(x, 0, map_size - 1)),
            static_cast<std::int16_t>(std::clamp(y, 0, map_size - 1))};
}

inline World make_world(const Rules& rules) {
    World world{rules.schema};
    retick::Random random{7};
    const auto walls = world.edit(world.singleton<Map>().walls);
    walls.resize(std::size_t{map_size} * map_size);
    for (std::uint8_t& wall : walls) {
        wall = random.below(10) == 0 ? 3 : 0;
    }
    for (int i = 0; i < 5000; ++i) {
        world.create(
            Unit{{static_cast<std::uint8_t>(i % 2)}, on_map(random.below(map_size), random.below(map_size))});
    }
    return world;
}

inline void plan_path(World& world, Unit& unit, Cell by) {
    const auto closer = [](int from, int to) { return from + std::clamp(to - from, -1, 1); };
    const auto path = world.edit(unit.path);
    path.clear();
    for (Cell cell = on_map(unit.at.x + by.x, unit.at.y + by.y); cell != unit.at;
         cell = on_map(closer(cell.x, unit.at.x), closer(cell.y, unit.at.y))) {
        if (!path.push_back(cell)) {
            return path.clear(); // The lists are full, so this unit stays.
        }
    }
}

inline void follow_path(World& world, Unit& unit, Map& map) {
    const Cell next = world.read(unit.path).back();
    const auto index = static_cast<std::size_t>(std::int64_t{next.y} * map_size + next.x);
    if (world.read(map.walls)[index] == 0) {
        unit.at = next;
        world.edit(unit.path).pop_back();
    } else if (--world.edit(map.walls)[index] == 0) {
        ++map.breaches;
    }
}

inline void step(World& world, const retick::StepContext<retick::None, Rules>& context) {
    Map& map = world.singleton<Map>();
    for (const retick::PlayerId player : context.players()) {
        for (const retick::Command command : context.commands(player)) {
            const Move move = command.as<Move>().value_or(Move{});
            for (const Entity entity : move.units) {
                if (Unit* unit = world.try_get<Unit>(entity); unit != nullptr && unit->owner == player) {
                    plan_path(world, *unit, move.by);
                    ++map.units_ordered;
                }
            }
        }
    }
    // Only the units that move are asked for mutably, so copies and hashes pass over the rest.
    world.each(context.assets().units, [&](Entity entity, const Unit& unit) {
        if (!unit.path.empty()) {
            follow_path(world, world.get<Unit>(entity), map);
        }
    });
}

} // namespace rts
