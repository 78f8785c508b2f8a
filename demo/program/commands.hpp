// The commands of retick-demo.
#pragma once

#include "program/match.hpp"

namespace demo {

/// Runs `match` to its end, in a window or on the terminal as the options say.
Outcome play(Match& match, const Options& options);

Outcome run_replay(const Options& options);
Outcome run_simulate(const Options& options);
Outcome run_synctest(const Options& options);

/// `loopback`, `host`, `join` or `spectate`.
Outcome run_over_enet(const Options& options);

} // namespace demo
