// The tutorial's game: runners race each other for coins.
#pragma once

#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/net/game.hpp>

struct Runner {
    retick::PlayerId player;
    retick::Vec2 position;
};
RETICK_COMPONENT(Runner, player, position);

struct Coin {
    retick::Vec2 position;
};
RETICK_COMPONENT(Coin, position);

struct Score {
    std::array<int, 2> coins{};
};
RETICK_COMPONENT(Score, coins);

struct Input {
    int x = 0, y = 0; // The direction to run in.
};
RETICK_STRUCT(Input, x, y);

struct Rules {
    retick::Filter<Runner> runners;
    retick::Filter<const Coin> coins;

    void operator()(retick::World& world, const retick::StepContext<Input>& context) const {
        for (const retick::PlayerId player : context.joined()) {
            world.create(Runner{.player = player});
        }
        if (world.count(coins) < 40) {
            auto& random = world.singleton<retick::Random>();
            world.create(Coin{{random.between(-20, 20), random.between(-20, 20)}});
        }
        for (auto [entity, runner] : world.each(runners)) {
            const Input input = context.input(runner.player);
            runner.position += normalise(retick::Vec2{input.x, input.y}) / 4;
            collect(world, runner);
        }
    }

    void collect(retick::World& world, const Runner& runner) const {
        for (auto [entity, coin] : world.each(coins)) {
            if (length(coin.position - runner.position) < 2) {
                world.destroy(entity);
                ++world.singleton<Score>().coins[runner.player.index];
            }
        }
    }
};

// Stands in for a gamepad: it takes a new direction three times a second.
inline Input bot(retick::PlayerId player, retick::Tick tick) {
    retick::Random random{player.index, static_cast<std::uint64_t>(tick.value / 20)};
    return {random.between(-1, 1), random.between(-1, 1)};
}

inline retick::Game make_game() {
    retick::SchemaBuilder builder;
    builder.singletons<Score, retick::Random>();
    const Rules rules{.runners = builder.filter<Runner>(), .coins = builder.filter<const Coin>()};
    const auto schema = builder.build({.max_entities = 100});
    return {.world = retick::World{schema}, .step = rules, .input = bot};
}
