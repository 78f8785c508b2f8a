#include "rollback/time_sync.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

constexpr Time observation_lifetime = std::chrono::milliseconds{250};
constexpr double clock_smoothing = 0.1;

// A critically damped controller that closes a gap in about a hundred ticks.
constexpr double adjustment_per_tick_ahead = 0.03;
constexpr double drift_per_tick_ahead = adjustment_per_tick_ahead * adjustment_per_tick_ahead / 4;
/// Larger gaps come from stalls and hitches, and say nothing of the clocks.
constexpr double max_drift_gap = 2;
constexpr double tolerated_lead = 1;

/// A gap, in ticks, that jitter does not explain.
double large_gap(int tick_rate) {
    return std::max(4.0, to_ticks(std::chrono::milliseconds{60}, tick_rate));
}

} // namespace

void RemoteClock::observe(double position, bool moving, Time now) noexcept {
    const std::optional<double> expected = this->position(now);
    const bool is_steady =
        moving && moving_ && expected && std::abs(position - *expected) < large_gap(tick_rate_);
    position_ = is_steady ? *expected + (position - *expected) * clock_smoothing : position;
    moving_ = moving;
    observed_ = now;
}

std::optional<double> RemoteClock::position(Time now) const noexcept {
    if (!observed_ || now - *observed_ > observation_lifetime) {
        return std::nullopt;
    }
    return position_ + (moving_ ? to_ticks(now - *observed_, tick_rate_) : 0);
}

void Pacer::add_time(Time elapsed, int max_due) noexcept {
    last_elapsed_ = std::min<double>(to_ticks(elapsed, tick_rate_), max_due);
    accumulator_ = std::min(accumulator_ + last_elapsed_ * (1 + rate_adjustment_), max_due + 0.5);
}

void Pacer::steer(Steering steering, int max_due) noexcept {
    double ahead = steering.kind == Steering::Kind::none ? 0 : steering.ahead;
    if (steering.kind == Steering::Kind::slow_down) {
        ahead = std::max(0.0, ahead - tolerated_lead);
    } else if (ahead < -large_gap(tick_rate_)) {
        accumulator_ = std::min(accumulator_ - ahead, max_due + 0.5);
        ahead = 0;
    } else if (std::abs(ahead) < max_drift_gap) {
        drift_ = std::clamp(drift_ - ahead * drift_per_tick_ahead * last_elapsed_, -max_rate_adjustment,
                            max_rate_adjustment);
    }
    rate_adjustment_ =
        std::clamp(drift_ - ahead * adjustment_per_tick_ahead, -max_rate_adjustment, max_rate_adjustment);
}

} // namespace retick::detail
