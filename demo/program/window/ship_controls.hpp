// Reads a ship's controls from the keyboard and the gamepad.
#pragma once

#include "arena/input.hpp"
#include "window/sdl_window.hpp"

namespace demo {

arena::Input read_ship_controls(const SdlWindow& window);

} // namespace demo
