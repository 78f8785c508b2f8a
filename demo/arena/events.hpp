// What the simulation tells the window, for it to turn into sparks. Their places may rest on predictions, so
// each is raised with a key.
#pragma once

#include "arena/components.hpp"

namespace arena {

/// Something was hit, and survived.
struct Impact {
    Vec2 at;
};
RETICK_STRUCT(Impact, at);

struct RockBroken {
    Vec2 at;
    std::uint8_t radius = 0;
};
RETICK_STRUCT(RockBroken, at, radius);

struct ShipWrecked {
    Vec2 at;
    PlayerId player;
};
RETICK_STRUCT(ShipWrecked, at, player);

struct Scored {
    Vec2 at;
    PlayerId player;
    std::int32_t points = 0;
};
RETICK_STRUCT(Scored, at, player, points);

} // namespace arena
