// How far a peer's simulation has come.
#pragma once

#include <cstdint>

namespace retick::detail {

struct SimPosition {
    std::int64_t tick = 0; ///< Counted from the match's first.
    double fraction = 0;   ///< How much of the time to the next tick has passed.
    bool moving = false;   ///< False while it waits for the start or for inputs.
};

} // namespace retick::detail
