// The lobby before a match and after it: who is there, the settings, and the keys that start a match.
#pragma once

#include "program/drivers/session_driver.hpp"
#include "window/sdl_window.hpp"

namespace demo {

void handle_lobby_key(SessionDriver& driver, const Keystroke& keystroke);

void show_lobby(SessionDriver& driver, const Scene& scene, const Fonts& fonts);

} // namespace demo
