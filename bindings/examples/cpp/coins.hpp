// Runners pick up coins. The folders beside this one hold the same game in C, C# and Lua.
#pragma once

#include <retick/core/list.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/net/game.hpp>

#include <algorithm>

namespace coins {

using retick::Fixed;
using retick::Vec2;

struct Input {
    std::int8_t x = 0, y = 0;
};
struct Position {
    Vec2 at;
};
struct Runner {
    std::uint8_t player = 0;
    retick::List<Vec2> finds; // Where it found each of its coins.
};
struct Coin {};
struct Dice {
    retick::Random random;
};
struct Found {
    std::uint8_t player = 0;
};
RETICK_STRUCT(Input, x, y);
RETICK_COMPONENT(Position, at);
RETICK_COMPONENT(Runner, player, finds);
RETICK_COMPONENT(Coin);
RETICK_COMPONENT(Dice, random);
RETICK_STRUCT(Found, player);

inline Input bot(retick::PlayerId player, retick::Tick tick) {
    return {static_cast<std::int8_t>((tick.value / 23 + player.index) % 3 - 1),
            static_cast<std::int8_t>((tick.value / 37 + player.index) % 3 - 1)};
}

inline retick::Game make_game() {
    retick::SchemaBuilder builder;
    builder.singletons<Dice>();
    const auto runners = builder.filter<Position, Runner>();
    const auto coins = builder.filter<const Position>(retick::with<Coin>);
    const auto step = [=](retick::World& world, const retick::StepContext<Input>& context) {
        for (const retick::PlayerId player : context.joined()) {
            world.create(Position{{160 * (player.index + 1), 300}}, Runner{player.index});
        }
        while (world.count(coins) < 40) {
            retick::Random& random = world.singleton<Dice>().random;
            world.create(Position{{random.between(20, 780), random.between(60, 580)}}, Coin{});
        }
        world.each(runners, [&](Position& position, Runner& runner) {
            const Input input = context.input({runner.player});
            const Vec2 next = position.at + normalise(Vec2{input.x, input.y}) * 4;
            position.at = {std::clamp<Fixed>(next.x, 20, 780), std::clamp<Fixed>(next.y, 60, 580)};
            world.each(coins, [&](retick::Entity coin, const Position& place) {
                if (length(place.at - position.at) < 24) {
                    world.edit(runner.finds).push_back(place.at);
                    world.destroy(coin);
                    context.emit(Found{runner.player});
                }
            });
        });
    };
    return {.world = retick::World{builder.build({.pools = retick::PoolLayout::by_entity})},
            .step = step,
            .input = bot};
}

} // namespace coins
