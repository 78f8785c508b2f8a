// Balls in a round room, which show where they are heading and what they bounce off.
#include "samples/scene.hpp"

#include <retick/core/debug_draw.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/math.hpp>
#include <retick/core/systems.hpp>

namespace samples {
namespace bounce {

using retick::Fixed, retick::Vec2, retick::World;

struct Ball {
    Vec2 at;
    Vec2 velocity;
    retick::InlineVector<Vec2, 12> trail{};
};
struct Paddle {
    retick::PlayerId player;
    Vec2 at;
};
struct Input {
    Vec2 move;
};
RETICK_COMPONENT(Ball, at, velocity, trail);
RETICK_COMPONENT(Paddle, player, at);
RETICK_STRUCT(Input, move);

using Context = retick::StepContext<Input>;
using enum retick::DebugColour;

constexpr Fixed room_radius = 10;
constexpr Fixed paddle_radius = 2;

void steer(World& world, const Context& context, retick::Filter<Paddle> paddles) {
    for (const retick::PlayerId player : context.joined()) {
        world.create(Paddle{player, {player.index == 0 ? -5 : 5, 0}});
    }
    world.each(paddles, [&](Paddle& paddle) {
        const Vec2 move = clamp_length(context.input(paddle.player).move, 1) / 6;
        paddle.at = clamp_length(paddle.at + move, room_radius - paddle_radius);
        context.debug().circle(paddle.at, paddle_radius, paddle.player.index == 0 ? blue : green);
    });
    context.debug().circle({}, room_radius, grey);
}

void roll(World& world, const Context& context, retick::Filter<Ball> balls, retick::Filter<Paddle> paddles) {
    const retick::DebugDraw debug = context.debug();
    world.each(balls, [&](Ball& ball) {
        const auto bounce_off = [&](Vec2 normal) {
            ball.velocity = dot(ball.velocity, normal) < 0 ? reflect(ball.velocity, normal) : ball.velocity;
            debug.line(ball.at, ball.at + normalise(normal) * 2, red);
        };
        if (length(ball.at) > room_radius) {
            bounce_off(-ball.at);
        }
        std::as_const(world).each(paddles, [&](const Paddle& paddle) {
            if (length(ball.at - paddle.at) < paddle_radius) {
                bounce_off(ball.at - paddle.at);
            }
        });
        ball.at += ball.velocity / context.tick_rate();
        if (context.tick().value % 4 == 0) {
            if (ball.trail.size() == ball.trail.capacity()) {
                ball.trail.erase(ball.trail.begin());
            }
            ball.trail.push_back(ball.at);
        }
        if (debug) {
            const Vec2 nose = normalise(ball.velocity) / 3;
            debug.path(ball.trail, grey);
            debug.polygon(std::array{ball.at + nose, ball.at + rotate(nose, 5 * retick::pi / 6),
                                     ball.at + rotate(nose, -5 * retick::pi / 6)},
                          yellow);
            debug.text(ball.at + Vec2{1, 0} / 2,
                       std::to_string(round(angle_of(nose) * 180 / retick::pi).to_int()));
        }
    });
}

retick::Result<retick::Game> make_game(const ReadControls& controls) {
    retick::SchemaBuilder builder;
    const auto paddles = builder.filter<Paddle>();
    retick::Systems<Context> systems;
    systems.add("steer", steer, paddles).add("roll", roll, builder.filter<Ball>(), paddles);
    World world{builder.build()};
    for (int i = 0; i < 8; ++i) {
        world.create(Ball{{0, i - 4}, rotate(Vec2{5, 0}, i)});
    }
    return retick::Game{
        .world = world, .step = systems, .input = [controls](retick::PlayerId player, retick::Tick tick) {
            return Input{controls(player, tick).move};
        }};
}

} // namespace bounce

Scene drawing_scene() {
    return {"Drawing",
            "The arrows move your paddle. The step draws each ball's trail, its heading in degrees, and each "
            "normal that it meets.",
            {-11, -11},
            {11, 11},
            bounce::make_game};
}

} // namespace samples
