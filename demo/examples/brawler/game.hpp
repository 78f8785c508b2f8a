// The rules of a brawler for four. Weapons fall, a fighter holds one as its child, and the last one standing
// wins the round.
#pragma once

#include <retick/core/hierarchy.hpp>
#include <retick/core/random.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/core/step.hpp>

#include <algorithm>

namespace brawler {

using retick::Entity;
using retick::World;

struct Input {
    std::int8_t walk = 0;
    bool swing = false;
};
struct Grab {
    retick::StableId weapon; // It may have fallen on a predicted tick, so a handle will not do.
};
struct Hit {
    std::int32_t x = 0;
};
RETICK_STRUCT(Input, walk, swing);
RETICK_STRUCT(Grab, weapon);
RETICK_STRUCT(Hit, x);

struct Place {
    std::int32_t x = 0;
};
struct Fighter {
    retick::PlayerId player;
    std::int32_t health = 100;
    retick::Tick rested{};
};
struct Weapon {
    std::int32_t damage = 0;
};
struct Score {
    std::array<std::int32_t, 4> rounds_won{};
    std::int32_t hits = 0;
    std::int32_t grabs = 0;
};
RETICK_COMPONENT(Place, x);
RETICK_COMPONENT(Fighter, player, health, rested);
RETICK_COMPONENT(Weapon, damage);
RETICK_COMPONENT(Score, rounds_won, hits, grabs);

inline constexpr int reach = 40;

struct Rules {
    retick::SchemaBuilder builder{};
    retick::Filter<Fighter, Place> fighters = builder.filter<Fighter, Place>();
    retick::Filter<Place> weapons = builder.filter<Place>(retick::with<Weapon>);

    [[nodiscard]] World make_world(std::uint64_t seed) {
        retick::register_stable_ids(
            builder.components<retick::Hierarchy>().singletons<Score, retick::Random>());
        World world{builder.build()};
        world.singleton<retick::Random>() = retick::Random{seed};
        return world;
    }
};
using Context = retick::StepContext<Input, Rules>;

inline Entity weapon_of(const World& world, Entity fighter) {
    const auto* node = world.try_get<retick::Hierarchy>(fighter);
    return node != nullptr ? node->first_child() : Entity{};
}

inline void grab(World& world, Entity fighter, Entity weapon) {
    if (world.has<Weapon>(weapon) && !parent_of(world, weapon) && !weapon_of(world, fighter) &&
        set_parent(world, weapon, fighter)) {
        ++world.singleton<Score>().grabs;
    }
}

inline void swing(World& world, const Context& context, Entity attacker, Place from) {
    const auto* weapon = world.try_get<const Weapon>(weapon_of(world, attacker));
    const int damage = weapon != nullptr ? weapon->damage : 5;
    for (auto [victim, fighter, place] : world.each(context.assets().fighters)) {
        if (victim == attacker || std::abs(place.x - from.x) > reach) {
            continue;
        }
        // The place may be predicted wrongly. The key keeps the sound from playing twice.
        context.emit(Hit{place.x},
                     {.key = 4 * world.get<const Fighter>(attacker).player.index + fighter.player.index});
        ++world.singleton<Score>().hits;
        if (fighter.health -= damage; fighter.health <= 0) {
            destroy_subtree(world, victim);
        } else if (const Entity held = weapon_of(world, victim); held && damage > 5) {
            clear_parent(world, held);
        }
    }
}

inline void begin_round(World& world, const Context& context) {
    world.each(context.assets().fighters, [&](const Fighter& winner, const Place&) {
        if (++world.singleton<Score>().rounds_won.at(winner.player.index) == 2) {
            context.finish();
        }
    });
    world.clear();
    for (const retick::PlayerId player : context.players()) {
        world.create(Fighter{player}, Place{100 * player.index});
    }
}

inline void step(World& world, const Context& context) {
    const Rules& rules = context.assets();
    if (world.count(rules.fighters) <= 1) {
        begin_round(world, context);
    }
    if (context.tick().value % 40 == 0) {
        auto& random = world.singleton<retick::Random>();
        assign_stable_id(world, world.create(Weapon{random.between(8, 20)}, Place{random.between(0, 300)}));
    }
    for (auto [entity, fighter, place] : world.each(rules.fighters)) {
        const Input input = context.input(fighter.player);
        place.x += std::clamp<int>(input.walk, -3, 3);
        for (const retick::Command command : context.commands(fighter.player)) {
            grab(world, entity, find_entity(world, command.as<Grab>().value_or(Grab{}).weapon));
        }
        if (input.swing && context.tick() >= fighter.rested) {
            fighter.rested = context.tick() + 20;
            swing(world, context, entity, place);
        }
    }
    world.each(rules.weapons, [&](Entity weapon, Place& place) {
        if (const Entity holder = parent_of(world, weapon)) {
            place = world.get<const Place>(holder);
        }
    });
}

} // namespace brawler
