#include "connection/rtt_estimator.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

using std::chrono::milliseconds;

constexpr int remembered_packets = 32;
constexpr int loss_memory = 256;      // in packets
constexpr int round_trip_memory = 12; // in samples
constexpr Time stamp_interval = milliseconds{60};
constexpr int max_overtaking_packets = 64;
/// After this long, a sequence number may have wrapped.
constexpr Time sequence_lifetime = std::chrono::seconds{1};
constexpr Time stamp_lifetime = std::chrono::seconds{4};
/// An update that comes this long after the last is a hitch.
constexpr Time longest_ordinary_frame = milliseconds{200};
constexpr Time shortest_round_trip_period = std::chrono::seconds{15};

std::uint16_t to_stamp(Time time) {
    return static_cast<std::uint16_t>(std::chrono::floor<milliseconds>(time).count());
}

int wrapped_distance(std::uint16_t from, std::uint16_t to) {
    return static_cast<std::int16_t>(to - from);
}

} // namespace

RttEstimator::RttEstimator(Time round_trip) : round_trip_(round_trip) {
    recent_.fill(round_trip);
    shortest_.fill(round_trip);
}

PingFields RttEstimator::next_ping(Time now, bool measure_often) {
    PingFields ping{.sequence = next_sequence_++};
    if (!last_stamped_ || now - *last_stamped_ >= stamp_interval || measure_often ||
        samples_ < round_trip_memory) {
        last_stamped_ = now;
        ping.stamp = to_stamp(now);
    }
    if (const auto stamp = std::exchange(stamp_to_echo_, std::nullopt);
        stamp && now - stamp->time < stamp_lifetime) {
        ping.echo = static_cast<std::uint16_t>(stamp->number + to_stamp(now) - to_stamp(stamp->time));
    }
    return ping;
}

bool RttEstimator::receive(const PingFields& ping, Time now) {
    if (newest_packet_) {
        const int behind = static_cast<std::uint8_t>(newest_packet_->number - ping.sequence);
        if (behind < max_overtaking_packets && now - newest_packet_->time < sequence_lifetime) {
            seen_ |= behind < remembered_packets ? 1U << behind : 0U;
            return false;
        }
        count_losses(256 - behind);
    }
    seen_ |= 1U;
    newest_packet_ = {ping.sequence, now};
    if (ping.stamp) {
        stamp_to_echo_ = {*ping.stamp, now};
    }
    if (ping.echo) {
        sample_ = milliseconds{std::max(0, wrapped_distance(*ping.echo, to_stamp(now)))};
    }
    return true;
}

/// A packet counts as lost only when it is too old to be merely overtaken.
void RttEstimator::count_losses(int packets) {
    for (int i = 0; i < packets; ++i) {
        const bool arrived = seen_ >> (remembered_packets - 1) != 0;
        packets_counted_ = std::min(packets_counted_ + 1, loss_memory);
        loss_ += ((arrived ? 0.0 : 1.0) - loss_) / packets_counted_;
        seen_ <<= 1U;
    }
}

void RttEstimator::take_sample(Time now) {
    const bool follows_hitch = now - std::exchange(last_update_, now).value_or(now) > longest_ordinary_frame;
    if (const auto sample = std::exchange(sample_, std::nullopt); sample && !follows_hitch) {
        add_sample(*sample, now);
    }
}

void RttEstimator::add_sample(Time sample, Time now) {
    if (samples_ == 0) {
        round_trip_ = sample;
        recent_.fill(sample);
        shortest_.fill(sample);
    }
    samples_ = std::min(samples_ + 1, round_trip_memory);
    const Time error = sample - round_trip_;
    round_trip_ += error / samples_;
    jitter_ += (std::chrono::abs(error) - jitter_) / samples_;
    noise_ += (std::chrono::abs(sample - recent_.front()) - noise_) / samples_;

    std::copy_backward(recent_.begin(), recent_.end() - 1, recent_.end());
    recent_.front() = sample;
    if (now >= period_end_ || samples_ == 1) {
        shortest_ = {sample, shortest_.front()};
        period_end_ = now + shortest_round_trip_period;
    }
    shortest_.front() = std::min(shortest_.front(), sample);
}

Time RttEstimator::recent_peak() const noexcept {
    return *std::max_element(recent_.begin(), recent_.end());
}

Time RttEstimator::queue_delay() const noexcept {
    // A round trip also varies by a frame, as the two peers' updates drift past each other.
    const Time explained = std::min<Time>(milliseconds{20} + 2 * noise_, milliseconds{80});
    const Time growth =
        *std::min_element(recent_.begin(), recent_.end()) - std::min(shortest_[0], shortest_[1]);
    return std::max(growth - explained, Time{});
}

} // namespace retick::detail
