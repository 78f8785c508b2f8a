// What the game has told its own peer: the time, its options, and whether it wants to leave.
#pragma once

#include <retick/net/session_options.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace retick::detail {

/// Only `Session` changes it. Every other part has it as const.
class LocalPeer {
public:
    explicit LocalPeer(LocalOptions options) : options_(std::move(options)) {}

    [[nodiscard]] const LocalOptions& options() const noexcept { return options_; }
    /// The time of the current update.
    [[nodiscard]] Time now() const noexcept { return now_.value_or(Time{}); }
    [[nodiscard]] bool wants_to_leave() const noexcept { return asked_to_leave_at_.has_value(); }
    /// After `leave`, a peer stays while it has something to deliver, but no longer than the timeout.
    [[nodiscard]] bool may_leave(bool is_delivering) const noexcept {
        return wants_to_leave() && (!is_delivering || now() - *asked_to_leave_at_ >= options_.timeout);
    }

    /// Returns the time since the last update. A clock that goes back counts as standing still.
    Time begin_frame(Time time) noexcept {
        const Time before = now_.value_or(time);
        now_ = std::max(time, before);
        return *now_ - before;
    }
    void set_profile(PeerProfile profile) { options_.profile = std::move(profile); }
    void set_input_delay(int ticks) noexcept { options_.input_delay = ticks; }
    void ask_to_leave() noexcept { asked_to_leave_at_ = asked_to_leave_at_.value_or(now()); }

private:
    LocalOptions options_;
    std::optional<Time> now_;
    std::optional<Time> asked_to_leave_at_;
};

} // namespace retick::detail
