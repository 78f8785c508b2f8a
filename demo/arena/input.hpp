// What a player does on one tick.
#pragma once

#include <retick/core/component.hpp>

#include <cstdint>

namespace arena {

inline constexpr int full_turn = 100;

struct Input {
    std::int8_t turn = 0; ///< From -full_turn (left) to full_turn (right).
    bool thrust = false;
    bool fire = false;
    /// The simulation steers. The other fields then give its aiming error, and whether it may thrust and
    /// fire.
    bool autopilot = false;

    friend bool operator==(const Input&, const Input&) = default;
};
RETICK_STRUCT(Input, turn, thrust, fire, autopilot);

} // namespace arena
