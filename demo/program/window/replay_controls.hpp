// The controls of a replay: pause, step and a timeline to scrub.
#pragma once

#include "program/drivers/replay_driver.hpp"

#include <SDL_keycode.h>

namespace demo {

void control_replay(ReplayMatch& replay, SDL_Keycode key);

/// Draws the timeline, and follows the mouse on it.
void show_timeline(ReplayMatch& replay);

} // namespace demo
