// A bot holds each choice for a while, as a hand does.
#include "arena/bots.hpp"

#include <retick/core/random.hpp>

namespace arena {

Input bot_input(std::uint64_t seed, PlayerId player, Tick tick) {
    // Each tick has dice of its own. Look back for the last one on which they said to choose again.
    for (Tick chosen = tick; chosen >= bots_wake; --chosen) {
        const auto moment = static_cast<std::uint64_t>(chosen.value);
        retick::Random dice{seed, moment * retick::max_players + player.index};
        if (dice.below(6) == 0 || chosen == bots_wake) {
            return {.turn = static_cast<std::int8_t>(dice.between(-full_turn, full_turn)),
                    .thrust = dice.below(4) != 0,
                    .fire = dice.below(4) != 0,
                    .autopilot = true};
        }
    }
    return {};
}

void set_bot_inputs(retick::TickInputs& inputs, std::uint64_t seed, Tick tick) {
    for (const PlayerId player : inputs.players()) {
        inputs.set_input(player, bot_input(seed, player, tick));
    }
}

retick::World play_bots(const Settings& settings, int players, std::int64_t ticks) {
    const Arena arena{settings};
    retick::World world = arena.make_world();
    retick::Simulation simulation{step, arena};
    retick::TickInputs inputs = simulation.first_inputs(players);
    while (world.tick() < Tick{ticks}) {
        set_bot_inputs(inputs, settings.seed, world.tick());
        simulation.step(world, inputs);
        inputs.next_tick();
    }
    return world;
}

} // namespace arena
