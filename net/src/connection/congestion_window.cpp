#include "connection/congestion_window.hpp"

#include "protocol/transfer_packets.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

// The growth in each round trip. A queue shows only after two, so doubling would overshoot by far more than
// the few ticks that the players can spare.
constexpr double probing_growth = 0.3;
constexpr double steady_growth = 0.05;

constexpr double cut_after_probing = 0.55;
constexpr double steady_cut = 0.75;
constexpr double min_window = 1;
constexpr Time probe_again_after = std::chrono::seconds{4};

} // namespace

void CongestionWindow::on_acknowledged(int chunks, int in_flight) noexcept {
    // A window that something else keeps from being used says nothing about the path.
    if (!is_congested_ && in_flight + 1 >= size_ / 2) {
        // A small window grows by half a chunk at least, so that transfers that share a path even out.
        const double growth = std::max(is_probing_ ? probing_growth : steady_growth, 0.5 / size_);
        size_ = std::min<double>(size_ + chunks * growth, chunk_window);
    }
}

void CongestionWindow::update(Time now, Time queue_delay, bool has_heavy_loss, Time reaction_time) noexcept {
    is_congested_ = queue_delay > Time{} || has_heavy_loss;
    const bool may_cut = !last_cut_ || now - *last_cut_ >= reaction_time;
    const bool is_draining =
        last_cut_ && now - *last_cut_ < 2 * reaction_time && queue_delay < delay_at_last_cut_;
    if (is_congested_ && may_cut && !is_draining) {
        size_ = std::max(size_ * (is_probing_ ? cut_after_probing : steady_cut), min_window);
        is_probing_ = false;
        last_cut_ = now;
        delay_at_last_cut_ = queue_delay;
    } else if (last_cut_ && now - *last_cut_ >= probe_again_after) {
        is_probing_ = true;
    }
}

} // namespace retick::detail
