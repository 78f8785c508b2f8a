// When a client's match starts, and how fast it runs.
#pragma once

#include "client/adaptive_delay.hpp"
#include "connection/input_channel.hpp"
#include "match/local_peer.hpp"
#include "match/match.hpp"

namespace retick::detail {

/// A spectator stays this many ticks behind the inputs, so that a late packet does not show.
[[nodiscard]] constexpr std::int64_t spectator_buffer(const MatchSettings& settings) noexcept {
    return 2 + settings.tick_rate / 10;
}

/// A player follows the host's clock. A client that gives no inputs follows the arrival of the host's
/// instead.
class ClientPacing {
public:
    ClientPacing(const LocalPeer& local, const Match& match, const InputChannel& host,
                 bool is_spectator) noexcept
        : local_(local), match_(match), host_(host), is_spectator_(is_spectator),
          input_clock_(match.settings().tick_rate) {}

    /// When to begin, if the host does so `wait` after it sent the message that has just arrived.
    [[nodiscard]] Time moment_after(Time wait) const noexcept;
    void schedule_start(Time wait) noexcept { starts_at_ = moment_after(wait); }
    [[nodiscard]] bool is_start_due() const noexcept;

    void on(const message::InputTiming& timing) noexcept { adaptive_.on(timing); }
    /// Is called once a frame, before the next two.
    void adapt_delay() noexcept;
    [[nodiscard]] int input_delay() const noexcept;
    [[nodiscard]] AdvanceParams advance_params(bool gives_inputs) noexcept;

private:
    const LocalPeer& local_;
    const Match& match_;
    const InputChannel& host_;
    bool is_spectator_;
    RemoteClock input_clock_;
    AdaptiveDelay adaptive_;
    Time starts_at_{};
};

} // namespace retick::detail
