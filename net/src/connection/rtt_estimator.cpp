#include "connection/rtt_estimator.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

constexpr int remembered_packets = 32;
constexpr int loss_memory = 256; // in packets
constexpr int round_trip_memory = 16;
/// After this long, a wrapped number can no longer be compared with the last one.
constexpr Time probe_lifetime = std::chrono::seconds{4};

std::uint16_t to_stamp(Time time) {
    return static_cast<std::uint16_t>(std::chrono::floor<std::chrono::milliseconds>(time).count());
}

int wrapped_distance(std::uint16_t from, std::uint16_t to) {
    return static_cast<std::int16_t>(to - from);
}

} // namespace

LinkMeter::LinkMeter(Time round_trip, std::uint16_t first_sequence)
    : next_sequence_(first_sequence), round_trip_(round_trip) {}

Probe LinkMeter::next_probe(Time now) {
    Probe probe{.sequence = next_sequence_++, .stamp = to_stamp(now)};
    if (newest_ && now - newest_->arrival < probe_lifetime) {
        probe.echo =
            static_cast<std::uint16_t>(newest_->probe.stamp + probe.stamp - to_stamp(newest_->arrival));
    }
    return probe;
}

bool LinkMeter::receive(const Probe& probe, Time now) {
    if (newest_) {
        const int ahead = wrapped_distance(newest_->probe.sequence, probe.sequence);
        if (ahead <= 0 && now - newest_->arrival < probe_lifetime) {
            seen_ |= -ahead < remembered_packets ? 1U << -ahead : 0U;
            return false;
        }
        age_out(ahead);
    }
    seen_ |= 1U;
    newest_ = {probe, now};
    if (probe.echo) {
        sample_ = std::chrono::milliseconds{std::max(0, wrapped_distance(*probe.echo, to_stamp(now)))};
    }
    return true;
}

/// A packet counts as lost only when it is too old to be merely overtaken.
void LinkMeter::age_out(int packets) {
    for (int i = 0; i < std::min(packets, loss_memory); ++i) {
        const bool arrived = seen_ >> (remembered_packets - 1) != 0;
        loss_ += ((arrived ? 0.0 : 1.0) - loss_) / loss_memory;
        seen_ <<= 1U;
    }
}

void LinkMeter::settle() {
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
