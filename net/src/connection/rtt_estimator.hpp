// Measures a connection's round trip, jitter and loss from the ping fields of its input packets.
#pragma once

#include "protocol/packet_header.hpp"

#include <cstdint>
#include <optional>

namespace retick::detail {

class RttEstimator {
public:
    /// `round_trip` serves until the first measurement.
    explicit RttEstimator(Time round_trip = {}, std::uint16_t first_sequence = 0);

    [[nodiscard]] PingFields next_ping(Time now);

    /// Returns whether this is the newest packet so far.
    bool receive(const PingFields& ping, Time now);

    /// Takes a round trip from the newest packet of this update. The older ones may have been delayed by a
    /// hitch of this peer's own.
    void take_sample();

    [[nodiscard]] Time round_trip() const noexcept { return round_trip_; }
    [[nodiscard]] Time jitter() const noexcept { return jitter_; }
    [[nodiscard]] double loss() const noexcept { return loss_; }

private:
    struct Newest {
        PingFields ping;
        Time arrival;
    };

    void count_losses(int packets);

    std::uint16_t next_sequence_;
    std::optional<Newest> newest_;
    std::uint32_t seen_ = ~0U; ///< Bit n: the packet n before the newest has arrived.
    std::optional<Time> sample_;
    bool measured_ = false;
    Time round_trip_;
    Time jitter_{};
    double loss_ = 0;
};

} // namespace retick::detail
