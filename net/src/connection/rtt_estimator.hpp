// Measures a connection's round trip, jitter, loss and queueing from the ping fields of its input packets.
#pragma once

#include "protocol/packet_header.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace retick::detail {

class RttEstimator {
public:
    /// `round_trip` serves until the first measurement.
    explicit RttEstimator(Time round_trip = {});

    /// To save bytes only some packets ask for an echo, unless `measure_often`.
    [[nodiscard]] PingFields next_ping(Time now, bool measure_often);

    /// Returns whether this is the newest packet so far.
    bool receive(const PingFields& ping, Time now);

    /// Takes a round trip from the newest echo of this update, unless that has waited out a hitch of this
    /// peer's own. Is called once an update.
    void take_sample(Time now);

    [[nodiscard]] Time round_trip() const noexcept { return round_trip_; }
    [[nodiscard]] Time jitter() const noexcept { return jitter_; }
    [[nodiscard]] double loss() const noexcept { return loss_; }

    /// The longest of the last few round trips.
    [[nodiscard]] Time recent_peak() const noexcept;
    /// How far the last few round trips all exceed the shortest of the last half minute, less what jitter
    /// explains. Only a queue on the path, or a new path, makes it grow.
    [[nodiscard]] Time queue_delay() const noexcept;

private:
    struct Arrival {
        std::uint16_t number;
        Time time;
    };

    void count_losses(int packets);
    void add_sample(Time sample, Time now);

    std::uint8_t next_sequence_ = 0;
    std::optional<Time> last_stamped_;
    std::optional<Arrival> newest_packet_;
    std::optional<Arrival> stamp_to_echo_;
    std::uint32_t seen_ = ~0U; ///< Bit n: the packet n before the newest has arrived.
    int packets_counted_ = 0;  ///< Up to the number that the average remembers.
    double loss_ = 0;

    std::optional<Time> sample_;
    std::optional<Time> last_update_;
    int samples_ = 0; ///< Up to the number that the average remembers.
    Time round_trip_;
    Time jitter_{};
    Time noise_{};                   ///< The mean difference between one sample and the next.
    std::array<Time, 4> recent_{};   ///< The newest first.
    std::array<Time, 2> shortest_{}; ///< Of this period and of the last.
    Time period_end_{};
};

} // namespace retick::detail
