// Players run over slopes, ride lifts and push crates to reach coins. It counts in pixels.
#pragma once

#include <retick/core/button.hpp>
#include <retick/core/systems.hpp>
#include <retick/net/game.hpp>
#include <retick/physics/physics.hpp>
#include <retick/physics/tiled.hpp>

namespace platformer {

using retick::Body, retick::Character, retick::Collider, retick::Transform;
using retick::Entity, retick::Fixed, retick::Vec2, retick::World;

// clang-format off
struct Hero { retick::PlayerId player; Vec2 velocity{}; std::int32_t coins = 0; };
struct Lift { std::int32_t ticks_each_way = 120; };
struct Coin {};
struct Input { std::int8_t run = 0; retick::Button jump{}; bool down = false; };
RETICK_COMPONENT(Hero, player, velocity, coins);
RETICK_COMPONENT(Lift, ticks_each_way);
RETICK_COMPONENT(Coin);
RETICK_STRUCT(Input, run, jump, down);
// clang-format on

using Context = retick::StepContext<Input, retick::Physics>;

inline void run_and_jump(World& world, const Context& context, retick::Filter<Hero, Character> heroes) {
    for (const retick::PlayerId player : context.joined()) {
        world.create(Hero{player}, Character{}, Transform{{32 + 20 * player.index, 200}},
                     Collider{retick::Capsule{24, 6}, {.density = 2, .layer = 2, .mask = 1}});
    }
    const retick::Physics& physics = context.assets();
    world.each(heroes, [&](Entity entity, Hero& hero, Character& character) {
        const Input input = context.input(hero.player);
        hero.velocity.x = 110 * std::clamp<int>(input.run, -1, 1);
        hero.velocity += physics.gravity() / context.tick_rate();
        if (input.jump.pressed() && character.on_ground) {
            hero.velocity.y = -320;
        }
        character.drops = input.down;
        hero.velocity = physics.move_and_slide(world, context, entity, hero.velocity);
    });
}

inline void turn_lifts(World& world, const Context& context, retick::Filter<const Lift, Body> lifts) {
    world.each(lifts, [&](const Lift& lift, Body& body) {
        if ((context.tick().value + 1) % lift.ticks_each_way == 0) {
            body.velocity = -body.velocity;
        }
    });
}

inline void collect(World& world, const Context& context) {
    context.assets().step(world, context);
    for (const retick::ContactBegan& contact : retick::Physics::began(world)) {
        if (world.has<Coin>(contact.a) && world.has<Hero>(contact.b)) {
            ++world.get<Hero>(contact.b).coins;
            world.destroy(contact.a);
        }
    }
    context.assets().draw(world, context.debug());
}

inline retick::Result<retick::Game> make_game(const std::filesystem::path& data) {
    retick::SchemaBuilder builder;
    retick::register_physics(builder);
    retick::Systems<Context> systems;
    systems.add("run and jump", run_and_jump, builder.components<Coin>().filter<Hero, Character>())
        .add("turn lifts", turn_lifts, builder.filter<const Lift, Body>())
        .add("collect", collect);
    World world{builder.build()};

    const auto prefabs = retick::load_prefabs(data / "prefabs.jsonc", world.schema());
    const auto level = prefabs ? retick::load_level(data / "hills.tmx", *prefabs) : prefabs.error();
    const auto plan = level ? retick::terrain_plan(*level, "ground") : level.error();
    const auto terrain = plan ? retick::Terrain::build(*plan) : plan.error();
    const auto place = [&](Entity entity, const retick::LevelObject& object) {
        teleport(world, entity, {object.shape.position, object.shape.rotation});
    };
    if (const auto spawned = terrain ? spawn_objects(world, *level, place) : terrain.error(); !spawned) {
        return spawned.error();
    }
    return retick::Game{.world = world, .step = {systems, retick::Physics{{{0, 900}, *terrain}}}};
}

} // namespace platformer
