// The part of the overlay that shows the network, and the keys that make it worse.
#pragma once

#include "program/drivers/session_driver.hpp"
#include "program/window/sdl_window.hpp"

#include <array>

namespace demo {

class NetworkPanel {
public:
    explicit NetworkPanel(SessionDriver& driver) : driver_(driver) {}

    void handle(SDL_Keycode key);
    /// After each update of the driver.
    void sample(Time now);
    /// As rows of the current panel.
    void show() const;

private:
    SessionDriver& driver_;
    std::array<float, 180> rollback_depths_{}; // One a frame, the oldest first.
    Time last_stats_time_{};
    retick::SessionStats last_stats_;
    double sent_per_second_ = 0;
    double received_per_second_ = 0;
    double stalled_fraction_ = 0;
};

} // namespace demo
