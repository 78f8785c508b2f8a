#include "net/support/test_game.hpp"

#include "net/support/fleet.hpp"

#include <retick/core/random.hpp>

namespace test_game {
namespace {

struct Shape {
    Filter<Pawn> pawns;
    Filter<Bullet> bullets;
    std::optional<Fleet> fleet;
    Schema schema;
};

Shape make_shape(const Rules& rules) {
    SchemaBuilder builder;
    builder.components<Pawn, Bullet, Health, Rock>();
    builder.singletons<Tally>();
    if (rules.culls) {
        builder.components<Culled>();
    }
    const std::uint32_t ships = rules.has_fleet ? Fleet::max_ships : 0;
    return {
        builder.filter<Pawn>(), builder.filter<Bullet>(),
        rules.has_fleet ? std::optional{Fleet{builder}} : std::nullopt,
        builder.build({.max_entities = static_cast<std::uint32_t>(rules.rocks + 99) / 100 * 100 + 500 + ships,
                       .pools = rules.pools})};
}

Random noise(PlayerId player, std::int64_t moment) {
    return Random{static_cast<std::uint64_t>(moment), player.index};
}

LargeInput large_input_of(PlayerId player, Tick tick) {
    LargeInput input;
    Random random = noise(player, tick.value);
    for (std::uint64_t& word : input.noise) {
        word = random.next();
    }
    return input;
}

AnalogInput analog_input_of(PlayerId player, Tick tick) {
    const std::uint64_t bits = noise(player, tick.value).next();
    return {static_cast<std::int16_t>(bits), static_cast<std::int16_t>(bits >> 16U)};
}

Input controls(const AnalogInput& input) {
    return {static_cast<std::uint8_t>(input.x + input.y / 256), input.y % 7 == 1};
}

Input controls(const Input& input) {
    return input;
}

Input controls(const LargeInput& input) {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : input.noise) {
        sum = detail::mix(sum, word);
    }
    return {static_cast<std::uint8_t>(sum), sum % 7 == 1};
}

void tally(std::uint64_t& digest, Commands commands) {
    for (const Command command : commands) {
        digest = detail::mix(digest, command.bytes().size());
        for (const std::byte byte : command.bytes()) {
            digest = detail::mix(digest, std::to_integer<std::uint64_t>(byte));
        }
    }
}

template <class AnyInput>
void tally(std::uint64_t& digest, const StepContext<AnyInput, Shape>& context) {
    tally(digest, context.host_commands());
    for (const PlayerId player : PlayerSet::first(context.player_count())) {
        const Input input = controls(context.input(player));
        digest = detail::mix(digest, static_cast<std::uint64_t>(context.status(player)));
        digest = detail::mix(digest, input.move * 2U + (input.fire ? 1 : 0));
        tally(digest, context.commands(player));
    }
}

template <class AnyInput>
void step_fleet(World& world, const Fleet& fleet, const StepContext<AnyInput, Shape>& context) {
    Fleet::obey(world, context.host_commands());
    for (const PlayerId player : context.players()) {
        Fleet::obey(world, context.commands(player));
    }
    for (const Sunk& sunk : fleet.sail(world)) {
        context.emit(sunk, {.key = sunk.ship.value});
    }
}

template <class AnyInput>
void step(World& world, const StepContext<AnyInput, Shape>& context) {
    tally(world.singleton<Tally>().digest, context);
    for (const PlayerId player : context.joined()) {
        world.create(Pawn{player});
    }
    world.each(context.assets().bullets, [&](Entity entity, Bullet& bullet) {
        if (--bullet.life == 0) {
            world.destroy(entity);
        }
    });
    world.each(context.assets().pawns, [&](Entity entity, Pawn& pawn) {
        const Input input = controls(context.input(pawn.player));
        pawn.x += input.move;
        if (input.fire) {
            world.create(Bullet{pawn.player, pawn.x, 5});
            context.emit(Shot{pawn.player, pawn.x});
            if (const std::optional<Fleet>& fleet = context.assets().fleet) {
                fleet->launch(world, entity, pawn.player, pawn.x);
            }
        }
        if (context.left().contains(pawn.player)) {
            world.destroy(entity);
        }
    });
    if (const std::optional<Fleet>& fleet = context.assets().fleet) {
        step_fleet(world, *fleet, context);
    }
}

template <class AnyInput>
Simulation simulation_for(const Rules& rules, std::optional<Tick> corrupt_on) {
    return {[corrupt_on, moving = rules.moving_rocks, asks = rules.asks_if_predicted,
             finish_from = rules.finish_from](World& world, const StepContext<AnyInput, Shape>& context) {
                step(world, context);
                if (asks && context.tick().value % 5 == 0 && context.is_predicted()) {
                    ++world.singleton<Tally>().digest;
                    world.create(Bullet{{}, 0, 3});
                }
                if (finish_from && context.tick() >= *finish_from &&
                    world.singleton<const Tally>().digest % 8 == 0) {
                    context.finish();
                }
                for (int rock = 1; rock <= moving; ++rock) {
                    ++world.get<Rock>({static_cast<std::uint32_t>(rock), 1}).x;
                }
                if (context.tick() == corrupt_on) {
                    world.get<Health>(statue).points -= 10;
                }
            },
            make_shape(rules)};
}

void cull_badly(World& world, const Shape& shape, PlayerSet local_players) {
    world.singleton<Tally>().digest += local_players.mask();
    world.each(shape.pawns, [&](Entity entity, Pawn& pawn) {
        pawn.x += local_players.contains(pawn.player) ? 0U : 1U;
        world.set<Culled>(entity);
    });
    world.each(shape.bullets, [&](Entity entity, const Bullet& /*bullet*/) { world.destroy(entity); });
    if (shape.fleet) {
        world.edit(world.singleton<Logbook>().last_large_command).push_back(1);
    }
    world.set_tick(Tick{});
}

} // namespace

Input input_of(const Rules& rules, PlayerId player, Tick tick) {
    if (rules.change_every == 0) {
        return {1, false};
    }
    const std::uint64_t bits = noise(player, (tick - rules.start + player.index) / rules.change_every).next();
    return {static_cast<std::uint8_t>(bits), (bits >> 8U) % 3 == 0};
}

std::vector<std::byte> input_bytes_of(const Rules& rules, PlayerId player, Tick tick) {
    if (rules.analog_inputs) {
        return to_bytes(analog_input_of(player, tick));
    }
    return rules.large_inputs ? to_bytes(large_input_of(player, tick))
                              : to_bytes(input_of(rules, player, tick));
}

World make_world(const Rules& rules) {
    World world{make_shape(rules).schema};
    world.set_tick(rules.start);
    world.create(Health{90});
    Random random{1};
    for (int i = 0; i < rules.rocks; ++i) {
        world.create(Rock{random.next(), random.next()});
    }
    return world;
}

Simulation make_simulation(const Rules& rules, std::optional<Tick> corrupt_on) {
    if (rules.analog_inputs) {
        return simulation_for<AnalogInput>(rules, corrupt_on);
    }
    return rules.large_inputs ? simulation_for<LargeInput>(rules, corrupt_on)
                              : simulation_for<Input>(rules, corrupt_on);
}

Game make_game(const Rules& rules, std::optional<Tick> corrupt_on) {
    Game game{
        .world = make_world(rules), .step = make_simulation(rules, corrupt_on), .input = large_input_of};
    if (rules.analog_inputs) {
        game.input = analog_input_of;
    } else if (!rules.large_inputs) {
        game.input = [rules](PlayerId player, Tick tick) { return input_of(rules, player, tick); };
    }
    if (rules.culls) {
        game.cull = [shape = make_shape(rules)](World& world, PlayerSet local) {
            cull_badly(world, shape, local);
        };
    }
    return game;
}

} // namespace test_game
