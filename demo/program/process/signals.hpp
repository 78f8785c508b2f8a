// Turns Ctrl-C and SIGTERM into a flag.
#pragma once

namespace demo {

/// From now on Ctrl-C and SIGTERM ask for an orderly end, and a write that fails returns an error. A second
/// Ctrl-C ends the program at once.
void handle_signals();
[[nodiscard]] bool interrupted();

} // namespace demo
