// A match as the object that arena.d.ts calls `Match`.
#pragma once

#include "program/drivers/session_driver.hpp"

#include <emscripten/val.h>

namespace demo {

emscripten::val describe_match(SessionDriver& driver);

} // namespace demo
