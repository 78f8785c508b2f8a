// Players that need no person, and a match between them that needs no network.
#pragma once

#include "arena/arena.hpp"

namespace arena {

/// Bots do nothing before this tick, so an input delay of up to as many ticks changes nothing.
inline constexpr Tick first_bot_tick{30};

/// Depends on nothing but its arguments, and changes about every sixth tick.
Input bot_input(std::uint64_t seed, PlayerId player, Tick tick);

/// The slots that `Settings::bots` means, in a match of this many.
retick::PlayerSet bot_slots(const Settings& settings, int slots);

/// Gives every player of `inputs` a bot's input.
void set_bot_inputs(retick::TickInputs& inputs, std::uint64_t seed, Tick tick);

/// The world after `players` bots have played for `ticks` ticks.
retick::World play_bots(const Settings& settings, int players, std::int64_t ticks);

} // namespace arena
