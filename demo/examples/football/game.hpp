// Two against two, seen from above. It counts in metres. A kick from the side spins the ball, and spin bends
// its path.
#pragma once

#include <retick/core/button.hpp>
#include <retick/core/systems.hpp>
#include <retick/net/game.hpp>
#include <retick/physics/physics.hpp>

namespace football {

using retick::Body, retick::Collider, retick::Force, retick::Transform;
using retick::Entity, retick::Fixed, retick::Vec2, retick::World;
using namespace retick::literals;

// clang-format off
struct Footballer { retick::PlayerId player; };
struct Goal { std::uint8_t scorer = 0; };
struct Pitch { Entity ball; std::array<std::int32_t, 2> score{}; };
struct Input { Vec2 move; retick::Button kick{}; };
RETICK_COMPONENT(Footballer, player);
RETICK_COMPONENT(Goal, scorer);
RETICK_COMPONENT(Pitch, ball, score);
RETICK_STRUCT(Input, move, kick);
// clang-format on

using Context = retick::StepContext<Input, retick::Physics>;

inline constexpr Body ball_at_rest{.damping = 0.5_fx, .spin_damping = 0.8_fx};

inline void play(World& world, const Context& context,
                 retick::Filter<const Footballer, const Transform> players) {
    for (const retick::PlayerId player : context.joined()) {
        const Vec2 at{player.index % 2 == 0 ? -6 : 6, player.index < 2 ? -3 : 3};
        world.create(Footballer{player}, Transform{at}, Body{.damping = 4, .fixed_rotation = true},
                     Collider{retick::Circle{0.6_fx}, {.density = 60}});
    }
    const retick::Physics& physics = context.assets();
    const Entity ball = world.singleton<const Pitch>().ball;
    world.each(players, [&](Entity entity, const Footballer& own, const Transform& place) {
        const Input input = context.input(own.player);
        const Vec2 move = clamp_length(input.move, 1);
        world.set(entity, Force{move * 2000});
        const Vec2 centre = world.get<const Transform>(ball).position;
        if (input.kick.pressed() && length(centre - place.position) < 1.5_fx) {
            const Vec2 ahead = normalise(centre - place.position);
            physics.apply_impulse(world, ball, normalise(ahead + move / 2) * 7, centre - ahead * 0.35_fx);
        }
    });
    const Body& flight = world.get<const Body>(ball);
    world.set(ball, Force{Vec2{-flight.velocity.y, flight.velocity.x} * flight.spin / 100});
}

inline void referee(World& world, const Context& context) {
    context.assets().step(world, context);
    Pitch& pitch = world.singleton<Pitch>();
    for (const retick::ContactBegan& contact : retick::Physics::began(world)) {
        if (const Goal* const goal = world.try_get<const Goal>(contact.a);
            goal != nullptr && contact.b == pitch.ball) {
            ++pitch.score[goal->scorer];
            world.set(pitch.ball, Transform{});
            world.set(pitch.ball, ball_at_rest);
        }
    }
    if (const retick::DebugDraw debug = context.debug()) {
        context.assets().draw(world, debug);
        debug.text({0, -10}, std::to_string(pitch.score[0]) + " : " + std::to_string(pitch.score[1]));
    }
}

inline retick::Game make_game() {
    retick::SchemaBuilder builder;
    retick::register_physics(builder.components<Goal>().singletons<Pitch>());
    retick::Systems<Context> systems;
    systems.add("play", play, builder.filter<const Footballer, const Transform>()).add("referee", referee);
    World world{builder.build()};

    const Entity ball =
        world.create(Transform{}, ball_at_rest, Collider{retick::Circle{0.35_fx}, {.restitution = 0.7_fx}});
    world.singleton<Pitch>().ball = ball;
    world.create(Goal{0}, Transform{{16.4_fx, 0}}, Collider{{{1.2_fx, 6}}, {.sensor = true}});
    world.create(Goal{1}, Transform{{-16.4_fx, 0}}, Collider{{{1.2_fx, 6}}, {.sensor = true}});
    retick::Chain boards{{{-12, -9}, {12, -9}, {15, -6}, {15, -3}, {17, -3}, {17, 3}, {15, 3}, {15, 6}}};
    for (std::size_t i = 0; i < 9; ++i) {
        boards.points.push_back(-boards.points[i]);
    }
    return {.world = world,
            .step = {systems, retick::Physics{{.terrain = *retick::Terrain::build({.chains = {boards}})}}}};
}

} // namespace football
