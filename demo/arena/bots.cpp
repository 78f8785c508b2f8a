// A bot holds each input for a few ticks, as a person does.
#include "arena/bots.hpp"

#include <retick/core/random.hpp>

#include <algorithm>

namespace arena {
namespace {

std::uint64_t stream_of(PlayerId player, Tick tick) {
    return static_cast<std::uint64_t>(tick.value) * retick::max_player_slots + player.index;
}

} // namespace

Input bot_input(std::uint64_t seed, PlayerId player, Tick tick) {
    // Each tick has its own random stream. Look back for the last tick on which the bot chose a new input.
    for (Tick chosen = tick; chosen >= first_bot_tick; --chosen) {
        retick::Random random{seed, stream_of(player, chosen)};
        if (random.below(6) == 0 || chosen == first_bot_tick) {
            return {.turn = static_cast<std::int8_t>(random.between(-full_turn, full_turn)),
                    .thrust = random.below(4) != 0,
                    .fire = random.below(4) != 0,
                    .autopilot = true};
        }
    }
    return {};
}

retick::PlayerSet bot_slots(const Settings& settings, int slots) {
    return retick::PlayerSet::first(slots) - retick::PlayerSet::first(std::max(slots - settings.bots, 0));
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
