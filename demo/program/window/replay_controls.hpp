// The controls of a replay: pause, step and a seek bar.
#pragma once

#include "program/drivers/replay_driver.hpp"

#include <SDL_keycode.h>

namespace demo {

void handle_replay_key(ReplayDriver& replay, SDL_Keycode key);

/// Draws the buttons and the seek bar, and applies what the mouse does with them.
void show_replay_controls(ReplayDriver& replay);

} // namespace demo
