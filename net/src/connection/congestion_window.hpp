// How many chunks of a state may be unacknowledged on a path, so that no queue builds up in front of the
// inputs.
#pragma once

#include <retick/net/transport.hpp>

#include <optional>

namespace retick::detail {

/// It grows with each acknowledgement until the path shows a queue, and is then cut. Loss alone does not cut
/// it unless it is heavy, since a wireless link loses packets at any rate.
class CongestionWindow {
public:
    [[nodiscard]] bool has_room(int in_flight) const noexcept { return in_flight + 1 <= size_; }

    /// `in_flight` counts the chunks before these were acknowledged.
    void on_acknowledged(int chunks, int in_flight) noexcept;
    /// Is called once an update while a transfer lasts. `reaction_time` is how long a cut takes to show.
    void update(Time now, Time queue_delay, bool has_heavy_loss, Time reaction_time) noexcept;

private:
    double size_ = 4;
    bool is_probing_ = true; ///< It grows fast, as it has met no limit lately.
    bool is_congested_ = false;
    std::optional<Time> last_cut_;
    Time delay_at_last_cut_{};
};

} // namespace retick::detail
