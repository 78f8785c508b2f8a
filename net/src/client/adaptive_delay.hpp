// Fits a client's input delay to its own link.
#pragma once

#include "protocol/messages.hpp"

#include <optional>

namespace retick::detail {

/// A client on a long link runs behind the host, by as much as the others' inputs reach it too late for its
/// window. Its delay then covers that lag and the way up, so that its inputs meet the host's deadline.
class AdaptiveDelay {
public:
    struct Bounds {
        int least = 0;
        int most = 0;
    };

    void on(const message::InputTiming& timing) noexcept { timing_ = timing; }
    /// `transit` is in ticks, one way. The delay rises at once, and falls only when it has been too long for
    /// a while.
    void update(Time now, double transit, Bounds bounds, int tick_rate) noexcept;

    [[nodiscard]] int delay() const noexcept { return delay_; }
    /// How many ticks behind the host to run.
    [[nodiscard]] double lag() const noexcept { return lag_; }

private:
    std::optional<message::InputTiming> timing_;
    int delay_ = 0;
    double lag_ = 0;
    std::optional<Time> too_long_since_;
};

} // namespace retick::detail
