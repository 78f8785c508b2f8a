// How late an input may reach the host before it would stall a healthy peer.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

/// An input has the match's delay plus its window to get from one player to the others: up to the host, and
/// down again. A client is healthy if it needs no more than half of that one way. The slowest healthy
/// client's way down is set aside, and the rest is there for the way up. So whatever round trip a client
/// reports, it cannot make the host wait, and can take from the others only what they do not need.
class InputDeadline {
public:
    InputDeadline(const Match& match, ClientTable& clients, bool host_plays) noexcept
        : match_(match), clients_(clients), host_plays_(host_plays) {}

    /// Follows the clients' links, and tells them if they adapt their delay. Is called once a frame.
    void update(Time now);

    /// The host has the inputs of tick T by the time that it simulates T plus this. In lockstep it is
    /// negative.
    [[nodiscard]] int ticks() const noexcept { return match_.settings().prediction_window - way_down_; }

private:
    const Match& match_;
    ClientTable& clients_;
    bool host_plays_;
    int way_down_ = 0;
    std::optional<Time> last_change_;
};

} // namespace retick::detail
