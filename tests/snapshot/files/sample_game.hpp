// A small game with every kind of field. The fixtures were made from it, so nothing here may ever change.
#pragma once

#include <retick/core/fixed.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/random.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <array>

namespace sample {

using retick::Entity;
using retick::Fixed;

struct Place {
    Fixed x, y;
};
RETICK_COMPONENT(Place, x, y);

struct Speed {
    Fixed x;
};
RETICK_COMPONENT(Speed, x);

enum class Rarity : std::uint8_t { common, rare };

struct Item {
    Rarity rarity = Rarity::common;
    std::int32_t weight = 1;
};
RETICK_STRUCT(Item, rarity, weight);

struct Hero {
    retick::InlineString<8> name;
    bool brave = false;
    Entity rival;
    retick::InlineVector<Item, 3> items;
    std::array<std::int16_t, 2> scars{};
};
RETICK_COMPONENT(Hero, name, brave, rival, items, scars);

struct Asleep {};
RETICK_COMPONENT(Asleep);

struct Numbers {
    std::int8_t i8 = 0;
    std::uint16_t u16 = 0;
    std::uint32_t u32 = 0;
    std::int64_t i64 = 0;
    std::uint64_t u64 = 0;
    float f32 = 0;
    double f64 = 0;
};
RETICK_COMPONENT(Numbers, i8, u16, u32, i64, u64, f32, f64);

struct Input {
    std::int8_t push = 0;
    bool spawn = false;
};
RETICK_STRUCT(Input, push, spawn);

struct Spawned {
    Entity entity;
};
RETICK_STRUCT(Spawned, entity);

struct Game {
    explicit Game(std::uint32_t max_entities = 200)
        : schema(builder.singletons<Numbers, retick::Random>().build(
              {.max_entities = max_entities, .pools = retick::PoolLayout::packed})) {}

    retick::SchemaBuilder builder;
    retick::Filter<> all = builder.filter<>();
    retick::Filter<Hero> heroes = builder.filter<Hero>();
    retick::Group<Place, const Speed> moving = builder.group<Place, const Speed>(retick::without<Asleep>);
    retick::Schema schema;

    /// At tick 40. Entities 0, 2 and 4 are alive, 4 for the second time, and 3 and then 1 await reuse.
    [[nodiscard]] retick::World world() const {
        retick::World world{schema};
        const Entity sleeper = world.create(Place{1, 2}, Speed{3}, Asleep{});
        const Entity first_gone = world.create();
        const Entity runner = world.create(Place{Fixed{-1} / 2, 0}, Speed{Fixed{1} / 4});
        const Entity second_gone = world.create();
        world.destroy(world.create());
        Hero hero{.name = "Zo\xc3\xab\n\"", .brave = true, .rival = runner, .scars = {-3, 4}};
        hero.items.push_back({Rarity::rare, 70});
        hero.items.push_back({Rarity::common, -5});
        world.create(hero);
        world.add(sleeper, Hero{});
        world.destroy(first_gone);
        world.destroy(second_gone);
        world.singleton<Numbers>() = {
            -8, 65'535, 4'000'000'000, -(std::int64_t{1} << 40), ~std::uint64_t{0}, 0.1F, -2.5};
        world.singleton<retick::Random>() = retick::Random{7, 9};
        world.set_tick({40});
        return world;
    }

    /// Uses statuses, inputs, commands, the tick rate, randomness, group order and the reuse of indices.
    static void step(retick::World& world, const retick::StepContext<Input>& context,
                     retick::Group<Place, const Speed> group) {
        auto& numbers = world.singleton<Numbers>();
        // Only the first 16 slots count, as in the stored replays.
        numbers.u32 += static_cast<std::uint16_t>(context.joined().mask()) * 100U +
                       static_cast<std::uint16_t>(context.left().mask()) * 10'000U;
        numbers.u32 += static_cast<std::uint32_t>(context.tick_rate());
        for (const retick::PlayerId player : context.players()) {
            const Input input = context.input(player);
            if (input.spawn) {
                context.emit(Spawned{world.create(Place{}, Speed{input.push})});
            }
            for (const auto command : context.commands(player)) {
                numbers.u64 += command.bytes().size();
            }
        }
        world.each(group, [&](Entity entity, Place& place, const Speed& speed) {
            place.x += speed.x;
            if (world.singleton<retick::Random>().next() % 8 == 0) {
                world.destroy(entity);
            }
        });
    }

    [[nodiscard]] retick::Simulation simulation() const {
        return [group = moving](retick::World& world, const retick::StepContext<Input>& context) {
            step(world, context, group);
        };
    }
};

/// Three slots. Player 0 plays throughout, 1 leaves on tick 50, and 2 joins on tick 45.
inline retick::TickInputs inputs_at(retick::Tick tick) {
    using retick::PlayerStatus;
    const auto status = [&](std::int64_t joins, std::int64_t leaves) {
        if (tick.value == joins || tick.value == leaves) {
            return tick.value == joins ? PlayerStatus::joined : PlayerStatus::left;
        }
        return tick.value > joins && tick.value < leaves ? PlayerStatus::present : PlayerStatus::absent;
    };
    retick::TickInputs inputs{3, 2};
    inputs.set_status({0}, status(40, 1'000'000));
    inputs.set_status({1}, status(40, 50));
    inputs.set_status({2}, status(45, 1'000'000));
    for (const retick::PlayerId player : inputs.players()) {
        const std::int64_t beat = tick.value / 2 + player.index;
        inputs.set_input(player, Input{static_cast<std::int8_t>(beat % 5 - 2), beat % 3 == 0});
        if (tick.value % 7 == player.index) {
            inputs.add_command(player, std::array{std::byte{1}, std::byte{2}, std::byte{3}});
        }
    }
    return inputs;
}

} // namespace sample
