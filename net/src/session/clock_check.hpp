// Notices a game that gives `update` the length of a frame in place of the time.
#pragma once

#include <retick/net/transport.hpp>

#include <utility>

namespace retick::detail {

/// Such values stay small, and either go up and down or never change. A clock that is coarse, or is set back
/// once, passes.
class ClockCheck {
public:
    /// An unpaced match needs no time to pass.
    [[nodiscard]] bool is_frame_length(Time now, bool is_paced) noexcept {
        using namespace std::chrono_literals;
        const Time last = last_.value_or(now);
        last_ = now;
        if (now > 1s) {
            falls_ = 0;
        }
        falls_ += now < last && now < 1s ? 1 : 0;
        has_risen_twice_ = has_risen_twice_ || (now > last && std::exchange(has_risen_, true));
        repeats_ =
            now == last && is_paced && !has_risen_twice_ && now >= 2ms && now <= 100ms ? repeats_ + 1 : 0;
        return falls_ >= 3 || repeats_ >= 30;
    }

private:
    std::optional<Time> last_;
    int falls_ = 0;
    int repeats_ = 0;
    bool has_risen_ = false;
    bool has_risen_twice_ = false;
};

} // namespace retick::detail
