// Players walk through a level from Tiled, pull a lever that opens a door, and collect coins.
#pragma once

#include <retick/content/level.hpp>
#include <retick/core/debug_draw.hpp>
#include <retick/core/systems.hpp>
#include <retick/net/game.hpp>

namespace vault {

using retick::Entity, retick::Fixed, retick::Vec2, retick::World;

// clang-format off
struct Place { Vec2 at; };
struct Walker { retick::PlayerId player; std::int32_t gold = 0; };
struct Coin { std::int32_t value = 0; };
struct Lever { Entity door; };
struct Door {};
struct Input { Vec2 move; };
RETICK_COMPONENT(Place, at);
RETICK_COMPONENT(Walker, player, gold);
RETICK_COMPONENT(Coin, value);
RETICK_COMPONENT(Lever, door);
RETICK_COMPONENT(Door);
RETICK_STRUCT(Input, move);
// clang-format on

using Context = retick::StepContext<Input, retick::Level>;
using Things = retick::Filter<const Place>;

inline bool is_wall(const retick::Level& level, retick::Cell cell) {
    return level.info(level.layer("ground").at(cell)).type == "wall";
}

inline void enter(World& world, const Context& context) {
    for (const retick::PlayerId player : context.joined()) {
        for (const retick::LevelObject& object : context.assets().objects) {
            if (object.type == "start") {
                world.create(Place{object.shape.position}, Walker{player});
            }
        }
    }
}

inline void walk(World& world, const Context& context, retick::Filter<Walker, Place> walkers, Things things) {
    const retick::Level& level = context.assets();
    world.each(walkers, [&](Walker& walker, Place& place) {
        const Vec2 move = clamp_length(context.input(walker.player).move, 1) / 10;
        for (const Vec2 part : {Vec2{move.x, 0}, Vec2{0, move.y}}) {
            const retick::Cell ahead = level.cell_at(place.at + part * 4);
            bool is_free = !is_wall(level, ahead);
            world.each(things, [&](Entity thing, const Place& other) {
                if (level.cell_at(other.at) != ahead) {
                    return;
                }
                is_free = is_free && !world.has<Door>(thing);
                if (const Lever* const lever = world.try_get<const Lever>(thing);
                    lever != nullptr && world.alive(lever->door)) {
                    world.destroy(lever->door);
                } else if (const Coin* const coin = world.try_get<const Coin>(thing)) {
                    walker.gold += coin->value;
                    world.destroy(thing);
                }
            });
            place.at += is_free ? part : Vec2{};
        }
    });
}

inline void draw(const World& world, const Context& context, Things things) {
    using enum retick::DebugColour;
    const retick::DebugDraw debug = context.debug();
    const retick::Level& level = context.assets();
    for (int i = 0; debug && i < level.width * level.height; ++i) {
        if (const retick::Cell cell{i % level.width, i / level.width}; is_wall(level, cell)) {
            debug.box({cell.x, cell.y}, {cell.x + 1, cell.y + 1}, grey);
        }
    }
    const Vec2 half = level.cell_size * 2 / 5;
    world.each(things, [&](Entity thing, const Place& place) {
        if (const Walker* const walker = world.try_get<Walker>(thing); walker != nullptr && debug) {
            debug.circle(place.at, half.x, blue);
            debug.text(place.at + half, std::to_string(walker->gold));
        } else if (const Lever* const lever = world.try_get<Lever>(thing)) {
            debug.line(place.at, world.alive(lever->door) ? world.get<Place>(lever->door).at : place.at, red);
            debug.box(place.at - half / 2, place.at + half / 2, world.alive(lever->door) ? red : green);
        } else {
            world.has<Door>(thing) ? debug.box(place.at - half, place.at + half, red)
                                   : debug.circle(place.at, half.x / 2, yellow);
        }
    });
}

inline retick::Result<retick::Game> make_game(const std::filesystem::path& data) {
    retick::SchemaBuilder builder;
    const Things things = builder.components<Coin, Lever, Door>().filter<const Place>();
    retick::Systems<Context> systems;
    systems.add("enter", enter)
        .add("walk", walk, builder.filter<Walker, Place>(), things)
        .add("draw", draw, things);
    World world{builder.build()};

    const auto prefabs = retick::load_prefabs(data / "prefabs.jsonc", world.schema());
    const retick::LevelOptions options{.pixels_per_unit = 16, .shape_classes = {"start"}};
    const auto level = prefabs ? retick::load_level(data / "vault.tmx", *prefabs, options) : prefabs.error();
    const auto place = [&](Entity entity, const retick::LevelObject& object) {
        world.set(entity, Place{object.shape.position});
    };
    if (const auto spawned = level ? spawn_objects(world, *level, place) : level.error(); !spawned) {
        return spawned.error();
    }
    return retick::Game{.world = world, .step = {systems, *level}};
}

} // namespace vault
