// Running a match with no window: the clock, signals, messages and the line of progress.
#pragma once

#include "program/match.hpp"

#include <string_view>

namespace demo {

/// From now on Ctrl-C and SIGTERM ask for an orderly end, and a write that fails returns an error.
void handle_signals();
[[nodiscard]] bool interrupted();

[[nodiscard]] Time steady_now();

/// Lets `match` idle until `deadline`.
void idle_until(Match& match, Time deadline);

/// One line on standard error.
void say(std::string_view message);

/// A line on standard error that is rewritten a few times a second, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(bool wanted = true);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Match& match);

private:
    bool shown_;
    Time next_{};
};

/// Updates `match` until it is over, and leaves it if the program is interrupted.
void run_to_end(Match& match, bool show_progress);

inline constexpr std::string_view interruption = "interrupted";

/// The match's outcome, which is a failure if the program was interrupted.
Outcome conclude(Match& match);

} // namespace demo
