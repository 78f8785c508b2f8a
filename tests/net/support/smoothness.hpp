// Measures what a player feels: the speed of its world, and how often and how long that stands still.
#pragma once

#include <retick/net/session.hpp>

#include <algorithm>

namespace rig {

class Smoothness {
public:
    Smoothness(const retick::Session& session, retick::Time now)
        : session_(&session), began_(now), now_(now), last_move_(now), first_tick_(session.world().tick()),
          tick_(first_tick_), stats_before_(session.stats()) {}

    /// Is called after each of the session's updates.
    void observe(retick::Time now) {
        now_ = now;
        if (std::exchange(tick_, session_->world().tick()) != tick_) {
            last_move_ = now;
        }
        longest_still_ = std::max(longest_still_, now - last_move_);
    }

    /// 1 is the tick rate.
    [[nodiscard]] double speed() const {
        return static_cast<double>(tick_ - first_tick_) /
               (std::chrono::duration<double>{now_ - began_}.count() * session_->settings().tick_rate);
    }
    [[nodiscard]] retick::Time longest_still() const { return longest_still_; }
    [[nodiscard]] double stalled_share() const {
        return static_cast<double>(session_->stats().stalled_frames - stats_before_.stalled_frames) /
               static_cast<double>(session_->stats().frames - stats_before_.frames);
    }

private:
    const retick::Session* session_;
    retick::Time began_;
    retick::Time now_;
    retick::Time last_move_;
    retick::Time longest_still_{};
    retick::Tick first_tick_;
    retick::Tick tick_;
    retick::SessionStats stats_before_;
};

} // namespace rig
