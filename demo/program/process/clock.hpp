// The real-time clock.
#pragma once

#include "program/options.hpp"

#include <chrono>

namespace demo {

[[nodiscard]] inline Time steady_now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

} // namespace demo
