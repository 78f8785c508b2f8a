// Turns time into ticks, for the drivers that have no session to do it.
#pragma once

#include "program/options.hpp"

namespace demo {

class FixedTimestep {
public:
    /// How many ticks have fallen due since the last call. After a long hitch the rest are skipped.
    int ticks_due(Time now) {
        constexpr double max_ticks = 8;
        accumulator_ += std::chrono::duration<double>{now - last_.value_or(now)}.count() * tick_rate;
        accumulator_ = std::min(accumulator_, max_ticks);
        last_ = now;
        const int due = static_cast<int>(accumulator_);
        accumulator_ -= due;
        return due;
    }

    /// How much of the next tick has passed.
    [[nodiscard]] float blend() const { return static_cast<float>(accumulator_); }

private:
    std::optional<Time> last_;
    double accumulator_ = 0;
};

} // namespace demo
