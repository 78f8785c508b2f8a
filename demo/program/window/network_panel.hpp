// The part of the overlay that shows the network, and the keys that make it worse.
#pragma once

#include "program/drivers/session_driver.hpp"
#include "program/window/sdl_window.hpp"

#include <array>

namespace demo {

class NetworkPanel {
public:
    explicit NetworkPanel(Peer& peer) : peer_(peer) {}

    void react_to(SDL_Keycode key);
    /// After each update of the peer.
    void sample(Time now);
    /// As rows of the current panel.
    void show() const;

private:
    Peer& peer_;
    std::array<float, 180> rollback_depths_{}; // One a frame, the oldest first.
    Time counted_at_{};
    retick::SessionStats counted_;
    double sent_per_second_ = 0;
    double received_per_second_ = 0;
    double stalled_share_ = 0;
};

} // namespace demo
