// Signals and the clock.
#pragma once

#include "program/options.hpp"

namespace demo {

/// From now on Ctrl-C and SIGTERM ask for an orderly end, and a write that fails returns an error. A second
/// Ctrl-C ends the program at once.
void handle_signals();
[[nodiscard]] bool interrupted();

[[nodiscard]] Time steady_now();

} // namespace demo
