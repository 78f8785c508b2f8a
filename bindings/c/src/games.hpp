// A game's callbacks as the library's own functions, and what records its steps.
#pragma once

#include "types.hpp"

#include <retick/net/game.hpp>
#include <retick/snapshot/replay.hpp>

// NOLINTBEGIN(readability-identifier-naming): retick.h names these
struct retick_inputs {
    const retick_type* type;
    retick::TickInputs inputs;
};

struct retick_recorder {
    /// A session shares it, and records no more once it is empty.
    std::shared_ptr<std::optional<retick::ReplayWriter>> writer;
};
// NOLINTEND(readability-identifier-naming)

namespace retick::c {

Simulation make_simulation(const retick_game* given);
Game make_game(const retick_game* given);
PlayerId to_player(std::int32_t player);

} // namespace retick::c
