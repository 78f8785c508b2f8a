// The commands of retick-demo.
#pragma once

#include "program/drivers/driver.hpp"

namespace demo {

Outcome run_replay(const Options& options);
Outcome run_simulate(const Options& options);
Outcome run_synctest(const Options& options);

/// `loopback`, `host`, `join` or `spectate`.
Outcome run_enet_command(const Options& options);
Outcome run_room_command(Options options);

} // namespace demo
