// The window, as the rest of the program sees it.
#pragma once

#include "program/drivers/driver.hpp"

namespace demo {

#ifdef RETICK_DEMO_WINDOW

/// Updates and draws `driver` until the window is closed, which may be before or after the match is over.
retick::Result<> show_in_window(Driver& driver);

#else

inline retick::Result<> show_in_window(Driver& /*driver*/) {
    return retick::Error{retick::ErrorCode::unsupported,
                         "--window is not in this build: install SDL2 and Dear ImGui (libsdl2-dev and "
                         "libimgui-dev), and build again"};
}

#endif

} // namespace demo
