// Runs a match to its end in real time.
#pragma once

#include "program/drivers/driver.hpp"

#include <string_view>

namespace demo {

/// Runs `driver` to its end, in a window or on the terminal as the options say.
Outcome play(Driver& driver, const Options& options);

/// Lets `driver` idle until `deadline`.
void idle_until(Driver& driver, Time deadline);

/// Updates `driver` until it is over, and leaves it if the program is interrupted.
void run_to_end(Driver& driver, bool show_progress);

inline constexpr std::string_view interrupted_error = "interrupted";

/// The match's outcome, which is a failure if the program was interrupted.
Outcome finish_run(Driver& driver);

} // namespace demo
