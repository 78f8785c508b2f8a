// When a client's match starts, and how fast it runs.
#pragma once

#include "client/adaptive_delay.hpp"
#include "connection/input_channel.hpp"
#include "session/session_context.hpp"

namespace retick::detail {

/// A spectator stays this many ticks behind the inputs, so that a late packet does not show.
[[nodiscard]] constexpr std::int64_t spectator_buffer(const MatchSettings& settings) noexcept {
    return 2 + settings.tick_rate / 10;
}

/// A player follows the host's clock. A client that gives no inputs follows the arrival of the host's
/// instead.
class ClientPacing {
public:
    /// The references must outlive this.
    ClientPacing(const SessionContext& session, const InputChannel& host) noexcept
        : session_(session), host_(host), input_clock_(session.settings.tick_rate) {}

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
    const SessionContext& session_;
    const InputChannel& host_;
    RemoteClock input_clock_;
    AdaptiveDelay adaptive_;
    Time starts_at_{};
};

} // namespace retick::detail
