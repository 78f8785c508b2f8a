// A game's callbacks as the library's own functions, and what records its steps.
#pragma once

#include "types.hpp"

#include <retick/net/game.hpp>
#include <retick/snapshot/replay.hpp>

namespace retick::c {

template <>
struct Object<retick_inputs> {
    static constexpr const char* name = "the set of inputs";

    const retick_type* type;
    TickInputs inputs;
};

template <>
struct Object<retick_replay_writer> {
    static constexpr const char* name = "the replay writer";

    /// A session shares it, and records no more once it is empty.
    std::shared_ptr<std::optional<ReplayWriter>> shared;
};

Simulation make_simulation(const retick_game* given);
Game make_game(const retick_game* given);
PlayerId to_player(std::int32_t player);

} // namespace retick::c
