#include "client/adaptive_delay.hpp"

#include "rollback/time_sync.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

/// The delay is too long once it exceeds the need by this much, and by more than a tick.
constexpr Time delay_hysteresis = std::chrono::milliseconds{25};
constexpr Time lower_delay_after = std::chrono::seconds{1};

} // namespace

void AdaptiveDelay::update(Time now, double transit, Bounds bounds, int tick_rate) noexcept {
    double needed = 0;
    if (timing_) {
        // At the upper bound, inputs that arrive in time matter more than a picture that never stalls.
        const double way_up = transit - timing_->deadline;
        lag_ = std::max(std::min(transit - timing_->head_start, bounds.most - way_up), 0.0);
        needed = lag_ + way_up;
    }
    const int wanted = std::clamp(static_cast<int>(std::ceil(needed)), bounds.least, bounds.most);
    delay_ = std::clamp(delay_, wanted, bounds.most);

    if (delay_ == wanted || delay_ - needed <= std::max(1.5, to_ticks(delay_hysteresis, tick_rate))) {
        too_long_since_.reset();
    } else if (!too_long_since_) {
        too_long_since_ = now;
    } else if (now - *too_long_since_ >= lower_delay_after) {
        delay_ -= (delay_ - wanted + 1) / 2;
        too_long_since_ = now;
    }
}

} // namespace retick::detail
