// The rules that play released.replay. The game uses every kind of field, a group, a filter, tags, commands,
// events and assets.
#pragma once

#include <retick/core/command.hpp>
#include <retick/core/component.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/filter.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/player.hpp>
#include <retick/core/random.hpp>
#include <retick/core/schema.hpp>
#include <retick/core/step.hpp>
#include <retick/core/systems.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/tick_inputs.hpp>
#include <retick/core/vec.hpp>
#include <retick/core/world.hpp>

#include <array>
#include <cstdint>

using namespace retick::literals;

enum class Team : std::uint8_t { red, blue };

struct Body {
    retick::Vec2 at, speed;
};
RETICK_COMPONENT(Body, at, speed);

struct Ship {
    retick::PlayerId owner;
    Team team = Team::red;
    bool firing = false;
    float size = 1.5F;
    retick::InlineString<12> name;
    retick::InlineVector<std::int16_t, 4> cargo;
};
RETICK_COMPONENT(Ship, owner, team, firing, size, name, cargo);

struct Shot {
    retick::Entity from;
    retick::Tick expires;
};
RETICK_COMPONENT(Shot, from, expires);

struct Frozen {};
RETICK_COMPONENT(Frozen);

inline constexpr int max_ships = 16;

struct Scores {
    std::int32_t points[max_ships]{};
    std::array<retick::Entity, max_ships> ships{};
    std::uint16_t playing = 0;
};
RETICK_COMPONENT(Scores, points, ships, playing);

struct Pad {
    std::int8_t x = 0;
    bool fire = false;
};
RETICK_STRUCT(Pad, x, fire);

struct Load {
    std::int16_t item = 0;
};
RETICK_STRUCT(Load, item);

struct Fired {
    retick::PlayerId by;
};
RETICK_STRUCT(Fired, by);

struct Rules {
    int shot_life = 0;
};

struct Workspace {
    std::vector<retick::Entity> expired;
};

using Context = retick::StepContext<Pad, Rules, Workspace>;

inline void join_and_leave(retick::World& world, const Context& context) {
    for (const retick::PlayerId player : context.joined()) {
        const Team team = player.index % 2 == 0 ? Team::red : Team::blue;
        const retick::Entity ship = world.create(Body{}, Ship{.owner = player, .team = team, .name = "ship"});
        world.singleton<Scores>().ships[player.index] = ship;
    }
    for (const retick::PlayerId player : context.left()) {
        world.add<Frozen>(world.singleton<Scores>().ships[player.index]);
    }
    world.singleton<Scores>().playing = static_cast<std::uint16_t>(context.players().mask());
}

inline void steer(retick::World& world, const Context& context, retick::Filter<Ship, Body> ships) {
    world.each(ships, [&](retick::Entity entity, Ship& ship, Body& body) {
        const Pad pad = context.input(ship.owner);
        body.speed.x += retick::Fixed{pad.x} / context.tick_rate();
        ship.firing = pad.fire;
        if (pad.fire) {
            const retick::Fixed angle = world.singleton<retick::Random>().between(-3_fx, 3_fx);
            world.create(Body{body.at, retick::rotate({2, 0}, angle)},
                         Shot{entity, context.tick() + context.assets().shot_life});
            context.emit(Fired{ship.owner});
        }
        for (const retick::Command command : context.commands(ship.owner)) {
            const auto load = command.as<Load>();
            if (!load || !ship.cargo.try_push_back(load->item)) {
                world.singleton<Scores>().points[ship.owner.index] -= 100;
            }
        }
    });
}

inline void fly(retick::World& world, const Context& /*context*/, retick::Group<Body> moving) {
    world.each(moving, [](Body& body) { body.at += body.speed * 0.25_fx; });
}

inline void expire(retick::World& world, const Context& context, retick::Filter<const Shot> shots) {
    std::vector<retick::Entity>& expired = context.scratch().expired;
    expired.clear();
    for (auto [entity, shot] : world.each(shots)) {
        if (shot.expires <= context.tick()) {
            ++world.singleton<Scores>().points[world.get<const Ship>(shot.from).owner.index];
            expired.push_back(entity);
        }
    }
    world.destroy_many(expired);
}

struct Space {
    retick::Schema schema;
    retick::Simulation simulation;
};

inline Space make_space(retick::PoolLayout pools = retick::PoolLayout::packed) {
    retick::SchemaBuilder builder;
    builder.singletons<Scores, retick::Random>().capacity<Ship>(max_ships);
    retick::Systems<Context> systems;
    systems.add("join_and_leave", join_and_leave)
        .add("steer", steer, builder.filter<Ship, Body>(retick::without<Frozen>))
        .add("fly", fly, builder.group<Body>(retick::without<Frozen>))
        .add("expire", expire, builder.filter<const Shot>(retick::with<Body>));
    return {builder.build({.max_entities = 512, .pools = pools}), {systems, Rules{.shot_life = 11}}};
}

inline Pad pad_of(retick::PlayerId player, retick::Tick tick) {
    retick::Random random{player.index, static_cast<std::uint64_t>(tick.value / 3)};
    const auto x = static_cast<std::int8_t>(random.between(-3, 3));
    return {x, random.chance(0.3_fx)};
}
