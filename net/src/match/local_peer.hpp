// What the game has told its own peer: the time, its options, and whether it is ready or wants to leave.
#pragma once

#include <retick/net/session_options.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace retick::detail {

/// Stands for the match that a client is about to be given, whose number it does not know yet.
inline constexpr std::uint64_t whichever_match = ~std::uint64_t{0};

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

    /// The number of the match that the game is ready for, `whichever_match`, or 0.
    [[nodiscard]] std::uint64_t ready_for() const noexcept { return ready_for_; }

    /// Returns the time since the last update. A clock that goes back counts as standing still.
    Time begin_frame(Time time) noexcept {
        const Time before = now_.value_or(time);
        now_ = std::max(time, before);
        return *now_ - before;
    }
    void set_profile(PeerProfile profile) { options_.profile = std::move(profile); }
    void set_input_delay(int ticks) noexcept { options_.input_delay = ticks; }
    void set_ready_for(std::uint64_t match) noexcept { ready_for_ = match; }
    void ask_to_leave() noexcept { asked_to_leave_at_ = asked_to_leave_at_.value_or(now()); }

private:
    LocalOptions options_;
    std::optional<Time> now_;
    std::uint64_t ready_for_ = 0;
    std::optional<Time> asked_to_leave_at_;
};

} // namespace retick::detail
