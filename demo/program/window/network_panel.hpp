// The part of the overlay that shows the network, and the keys that make it worse.
#pragma once

#include "program/drivers/session_driver.hpp"
#include "window/sdl_window.hpp"

#include <retick/imgui/network_panel.hpp>

namespace demo {

class NetworkPanel {
public:
    explicit NetworkPanel(SessionDriver& driver) : driver_(driver), panel_(driver.header_bytes()) {}

    void handle(SDL_Keycode key);
    /// After each update of the driver.
    void sample(Time now) { panel_.update(driver_.session(), now); }
    /// As rows of the current panel.
    void show() const;

private:
    SessionDriver& driver_;
    retick::imgui::NetworkPanel panel_;
};

} // namespace demo
