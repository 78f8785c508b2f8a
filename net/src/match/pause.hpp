// The owner of a match's pause.
#pragma once

#include "match/reports/notice_queue.hpp"
#include "rollback/match_runner.hpp"

#include <utility>

namespace retick::detail {

/// Only the host decides on a change, in `HostMatch`. A client applies the host's `Pause` messages, and a new
/// host applies the latest one that its voters had.
class MatchPause {
public:
    MatchPause(MatchRunner& runner, NoticeQueue& notices) noexcept : runner_(runner), notices_(notices) {}

    /// The tick on which the match stands still, or is about to.
    [[nodiscard]] std::optional<Tick> tick() const noexcept { return tick_; }
    /// The same, unless the host has said that the match goes on. The host sends no entries from it on.
    [[nodiscard]] std::optional<Tick> lasting_tick() const noexcept {
        return ends_at_ ? std::nullopt : tick_;
    }
    [[nodiscard]] message::Pause latest_change() const noexcept {
        return {serial_, lasting_tick(), {}, asked_by_};
    }

    /// A change with no tick lets the match go on at `resumes_at`.
    void apply(const message::Pause& change, Time resumes_at) {
        serial_ = change.serial;
        asked_by_ = change.asked_by;
        if (!change.tick) {
            ends_at_ = tick_ ? std::optional{resumes_at} : std::nullopt;
        } else if (*change.tick >= runner_.sim().confirmed()) { // otherwise it was over before it arrived
            ends_at_.reset();
            if (std::exchange(tick_, change.tick) != change.tick) {
                runner_.set_pause(tick_);
                notices_.paused(*tick_, asked_by_);
            }
        }
    }
    /// The host has left for good, so a pause that was about to end holds the match no longer.
    void on_host_gone() { runner_.set_pause(lasting_tick()); }

private:
    friend class Match; // it ends a pause when the time has come, and when the match finishes

    void end_if_due(Time now) {
        if (ends_at_ && now >= *ends_at_) {
            notices_.unpaused(*tick_, asked_by_);
            forget();
            runner_.set_pause({});
        }
    }
    void forget() noexcept {
        tick_.reset();
        ends_at_.reset();
    }

    MatchRunner& runner_;
    NoticeQueue& notices_;
    std::uint64_t serial_ = 0;
    PeerId asked_by_{};
    std::optional<Tick> tick_;
    std::optional<Time> ends_at_;
};

} // namespace retick::detail
