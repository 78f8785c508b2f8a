// Archers against waves of attackers. Every number is in data/, and no line here reads a file's text.
#pragma once

#include <retick/content/asset.hpp>
#include <retick/core/debug_draw.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/list.hpp>
#include <retick/core/systems.hpp>
#include <retick/net/game.hpp>

namespace siege {

using retick::Entity, retick::Fixed, retick::Vec2, retick::World;

// clang-format off
enum class Weight : std::uint8_t { light, heavy };
RETICK_ENUM(Weight, light, heavy);

struct Place { Vec2 at; Fixed radius; };
struct Health { std::int32_t points = 1; };
struct Armour { Weight weight = Weight::light; };
struct Route { Fixed speed; retick::List<Vec2> stops; };
struct Bow { retick::PrefabId arrow; Entity tip; std::int32_t reload_ticks = 1; };
RETICK_COMPONENT(Place, at, radius);
RETICK_COMPONENT(Health, points);
RETICK_COMPONENT(Armour, weight);
RETICK_COMPONENT(Route, speed, stops);
RETICK_COMPONENT(Bow, arrow, tip, reload_ticks);

struct Arrow { Fixed speed; std::int32_t damage = 0; };
struct Archer { retick::PlayerId player; std::int32_t ready_in = 0; };
struct Score { std::int32_t kills = 0; };
struct Input { std::int8_t move = 0; bool shoot = false; };
RETICK_COMPONENT(Arrow, speed, damage);
RETICK_COMPONENT(Archer, player, ready_in);
RETICK_COMPONENT(Score, kills);
RETICK_STRUCT(Input, move, shoot);

struct Wave { std::int32_t tick = 0; retick::PrefabId attacker; };
RETICK_STRUCT(Wave, tick, attacker);

struct Assets {
    retick::Prefabs prefabs;
    retick::Asset<std::vector<Wave>> waves;
};
using Context = retick::StepContext<Input, Assets>;
// clang-format on

inline void arrive(World& world, const Context& context) {
    const retick::Prefabs& prefabs = context.assets().prefabs;
    for (const retick::PlayerId player : context.joined()) {
        spawn(world, prefabs["archer"], Archer{player});
    }
    for (const Wave& wave : *context.assets().waves) {
        if (context.tick().value % 240 == wave.tick) {
            spawn(world, prefabs[wave.attacker]);
        }
    }
}

inline void shoot(World& world, const Context& context, retick::Filter<Archer, Place, const Bow> archers) {
    world.each(archers, [&](Archer& archer, Place& place, const Bow& bow) {
        const Input input = context.input(archer.player);
        place.at.x += Fixed{input.move} / 8;
        archer.ready_in = std::max(archer.ready_in - 1, 0);
        if (input.shoot && archer.ready_in == 0) {
            archer.ready_in = bow.reload_ticks;
            const Entity arrow = spawn(world, context.assets().prefabs[bow.arrow]);
            world.get<Place>(arrow).at = place.at + world.get<const Place>(bow.tip).at;
        }
    });
}

inline void march(World& world, const Context& context, retick::Filter<Route, Place> attackers) {
    world.each(attackers, [&](Entity attacker, Route& route, Place& place) {
        if (route.stops.empty()) {
            return world.destroy(attacker);
        }
        const Vec2 stop = world.read(route.stops)[0];
        place.at += clamp_length(stop - place.at, route.speed / context.tick_rate());
        if (place.at == stop) {
            world.edit(route.stops).erase(0);
        }
    });
}

inline void fly(World& world, const Context& context, retick::Filter<const Arrow, Place> arrows,
                retick::Filter<Health, const Place> targets) {
    world.each(arrows, [&](Entity shot, const Arrow& arrow, Place& place) {
        place.at.y -= arrow.speed / context.tick_rate();
        for (auto [target, health, other] : world.each(targets)) {
            if (is_shorter(other.at - place.at, Vec2{other.radius + place.radius, 0})) {
                const Armour* const armour = world.try_get<const Armour>(target);
                health.points -=
                    armour != nullptr && armour->weight == Weight::heavy ? arrow.damage / 2 : arrow.damage;
                if (health.points <= 0) {
                    world.destroy(target);
                    ++world.singleton<Score>().kills;
                }
                return world.destroy(shot);
            }
        }
        if (place.at.y < 0) {
            world.destroy(shot);
        }
    });
}

inline void draw(const World& world, const Context& context, retick::Filter<const Place> placed) {
    const retick::DebugDraw debug = context.debug();
    if (!debug) {
        return;
    }
    world.each(placed, [&](Entity entity, const Place& place) {
        const Entity parent = parent_of(world, entity);
        const Vec2 at = parent ? world.get<Place>(parent).at + place.at : place.at;
        const Health* const health = world.try_get<Health>(entity);
        debug.circle(at, place.radius,
                     health != nullptr ? retick::DebugColour::red : retick::DebugColour::blue);
        if (health != nullptr) {
            debug.text(at + Vec2{place.radius, 0}, std::to_string(health->points));
        }
    });
    debug.text({}, std::to_string(world.singleton<Score>().kills) + " kills", retick::DebugColour::yellow);
}

inline retick::Result<retick::Game> make_game(const std::filesystem::path& data) {
    retick::SchemaBuilder builder;
    builder.components<Armour, retick::Hierarchy>().singletons<Score>();
    retick::Systems<Context> systems;
    systems.add("arrive", arrive)
        .add("shoot", shoot, builder.filter<Archer, Place, const Bow>())
        .add("march", march, builder.filter<Route, Place>())
        .add("fly", fly, builder.filter<const Arrow, Place>(), builder.filter<Health, const Place>())
        .add("draw", draw, builder.filter<const Place>());
    const retick::Schema schema = builder.build();

    const auto prefabs = retick::load_prefabs(data / "prefabs", schema);
    const auto waves =
        prefabs ? retick::load_asset<std::vector<Wave>>(data / "waves.jsonc", *prefabs) : prefabs.error();
    if (!waves) {
        return waves.error();
    }
    return retick::Game{.world = World{schema}, .step = {systems, Assets{*prefabs, *waves}}};
}

} // namespace siege
