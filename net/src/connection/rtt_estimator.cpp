#include "connection/rtt_estimator.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

constexpr int remembered_packets = 32;
constexpr int loss_memory = 256; // in packets
constexpr int round_trip_memory = 16;
/// After this long, a wrapped number can no longer be compared with the last one.
constexpr Time ping_lifetime = std::chrono::seconds{4};

std::uint16_t to_stamp(Time time) {
    return static_cast<std::uint16_t>(std::chrono::floor<std::chrono::milliseconds>(time).count());
}

int wrapped_distance(std::uint16_t from, std::uint16_t to) {
    return static_cast<std::int16_t>(to - from);
}

} // namespace

RttEstimator::RttEstimator(Time round_trip, std::uint16_t first_sequence)
    : next_sequence_(first_sequence), round_trip_(round_trip) {}

PingFields RttEstimator::next_ping(Time now) {
    PingFields ping{.sequence = next_sequence_++, .stamp = to_stamp(now)};
    if (newest_ && now - newest_->arrival < ping_lifetime) {
        ping.echo = static_cast<std::uint16_t>(newest_->ping.stamp + ping.stamp - to_stamp(newest_->arrival));
    }
    return ping;
}

bool RttEstimator::receive(const PingFields& ping, Time now) {
    if (newest_) {
        const int ahead = wrapped_distance(newest_->ping.sequence, ping.sequence);
        if (ahead <= 0 && now - newest_->arrival < ping_lifetime) {
            seen_ |= -ahead < remembered_packets ? 1U << -ahead : 0U;
            return false;
        }
        count_losses(ahead);
    }
    seen_ |= 1U;
    newest_ = {ping, now};
    if (ping.echo) {
        sample_ = std::chrono::milliseconds{std::max(0, wrapped_distance(*ping.echo, to_stamp(now)))};
    }
    return true;
}

/// A packet counts as lost only when it is too old to be merely overtaken.
void RttEstimator::count_losses(int packets) {
    for (int i = 0; i < std::min(packets, loss_memory); ++i) {
        const bool arrived = seen_ >> (remembered_packets - 1) != 0;
        loss_ += ((arrived ? 0.0 : 1.0) - loss_) / loss_memory;
        seen_ <<= 1U;
    }
}

void RttEstimator::take_sample() {
    if (!sample_) {
        return;
    }
    if (!measured_) {
        round_trip_ = *sample_;
    }
    const Time error = *sample_ - round_trip_;
    round_trip_ += error / round_trip_memory;
    jitter_ += (std::chrono::abs(error) - jitter_) / round_trip_memory;
    measured_ = true;
    sample_.reset();
}

} // namespace retick::detail
