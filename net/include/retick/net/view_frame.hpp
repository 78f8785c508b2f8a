// What a View takes and gives, apart from the game's own types.
#pragma once

#include <retick/net/session_reports.hpp>

#include <limits>

namespace retick {

/// In the game's own units.
struct ViewPosition {
    float x = 0;
    float y = 0;
    float z = 0;
};

struct ViewOptions {
    /// The time in which a correction shrinks by half. With 0, an object jumps to its corrected place.
    float correction_half_life = 0.06F;
    /// A longer move in one tick, or a longer correction, is a teleport and is not smoothed.
    float longest_move = std::numeric_limits<float>::infinity();
};

/// Two worlds of one timeline, a tick apart or the same.
struct ViewFrame {
    const World& previous;
    const World& current;
    float blend = 1;
    EntityChanges changes{};
    bool has_rolled_back = false; ///< Since the last frame.
};

} // namespace retick
