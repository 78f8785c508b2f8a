// Runs a match to its end in real time.
#pragma once

#include "program/drivers/driver.hpp"

#include <string_view>

namespace demo {

/// Runs `match` to its end, in a window or on the terminal as the options say.
Outcome play(Match& match, const Options& options);

/// Lets `match` idle until `deadline`.
void idle_until(Match& match, Time deadline);

/// Updates `match` until it is over, and leaves it if the program is interrupted.
void run_to_end(Match& match, bool show_progress);

inline constexpr std::string_view interruption = "interrupted";

/// The match's outcome, which is a failure if the program was interrupted.
Outcome conclude(Match& match);

} // namespace demo
