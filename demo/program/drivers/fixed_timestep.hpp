// Turns time into ticks, for the matches that have no session to do it.
#pragma once

#include "program/options.hpp"

namespace demo {

class Pacer {
public:
    /// How many ticks have fallen due since the last call. After a long hitch the rest are skipped.
    int ticks_due(Time now) {
        constexpr double most_ticks = 8;
        owed_ += std::chrono::duration<double>{now - last_.value_or(now)}.count() * tick_rate;
        owed_ = std::min(owed_, most_ticks);
        last_ = now;
        const int due = static_cast<int>(owed_);
        owed_ -= due;
        return due;
    }

    /// How much of the next tick has passed.
    [[nodiscard]] float blend() const { return static_cast<float>(owed_); }

private:
    std::optional<Time> last_;
    double owed_ = 0;
};

} // namespace demo
