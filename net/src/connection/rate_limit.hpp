// A token bucket: an allowance that refills with time.
#pragma once

#include <retick/net/transport.hpp>

#include <algorithm>
#include <chrono>

namespace retick::detail {

class RateLimit {
public:
    RateLimit(double per_second, double burst) noexcept
        : per_second_(per_second), burst_(burst), left_(burst) {}

    /// Is called once an update. What was earned since the last one is not capped until the next, so that a
    /// peer is not dropped for what piled up while this one was frozen.
    void refill(Time elapsed, double bonus = 0) noexcept {
        left_ =
            std::min(left_, burst_) + std::chrono::duration<double>{elapsed}.count() * per_second_ + bonus;
    }

    [[nodiscard]] bool take(double count = 1) noexcept {
        if (left_ < count) {
            return false;
        }
        left_ -= count;
        return true;
    }

private:
    double per_second_;
    double burst_;
    double left_;
};

} // namespace retick::detail
