// The parts of ENet's behaviour that a simulated link copies: its datagrams' sizes and its resend timeout.
#pragma once

#include <retick/net/transport.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace retick::detail {

/// EnetTransport ignores a reliable message that is this far ahead of the next one that it expects.
inline constexpr std::uint64_t reliable_reorder_window = 128;

/// One of the commands that ENet packs into a datagram.
struct WireCommand {
    std::size_t size = 0;
    bool is_reliable = false;

    static WireCommand unreliable(std::size_t payload) { return {8 + payload, false}; }
    static WireCommand reliable(std::size_t payload) { return {6 + payload, true}; }
    static WireCommand acknowledgement() { return {8, false}; }
    static WireCommand ping() { return {4, true}; }
};

/// The size of a datagram that is being filled.
class DatagramSize {
public:
    [[nodiscard]] bool empty() const { return commands_ == 0; }
    [[nodiscard]] bool has_room_for(WireCommand command) const {
        return commands_ < max_commands && enet_header + sent_time + bytes_ + command.size <= enet_mtu;
    }

    void add(WireCommand command) {
        ++commands_;
        bytes_ += command.size;
        has_sent_time_ = has_sent_time_ || command.is_reliable;
    }

    [[nodiscard]] std::size_t on_wire() const {
        return ip_and_udp_headers + enet_header + (has_sent_time_ ? sent_time : 0) + bytes_;
    }

private:
    static constexpr std::size_t ip_and_udp_headers = 28;
    static constexpr std::size_t enet_header = 2;
    static constexpr std::size_t sent_time = 2;
    static constexpr std::size_t enet_mtu = 1224; // As EnetTransport sets it.
    static constexpr int max_commands = 32;

    int commands_ = 0;
    std::size_t bytes_ = 0;
    bool has_sent_time_ = false;
};

/// A smoothed round trip and its variation. They are whole milliseconds, as in ENet, where the rounding keeps
/// the variation from decaying to nothing.
class RoundTripEstimate {
public:
    void add_sample(Time round_trip) {
        const Ms sample = std::max(std::chrono::floor<Ms>(round_trip), Ms{1});
        if (mean_ == Ms{}) {
            mean_ = sample;
            variation_ = (sample + Ms{1}) / 2;
            return;
        }
        variation_ += std::chrono::abs(sample - mean_) / 4 - variation_ / 4;
        mean_ += (sample - mean_) / 8;
    }

    /// Zero before the first sample.
    [[nodiscard]] Time resend_timeout() const { return mean_ + 4 * variation_; }
    /// The most that doubling makes of a timeout, as EnetTransport limits it.
    [[nodiscard]] Time max_resend_timeout() const { return std::max<Time>(2 * resend_timeout(), Ms{200}); }

private:
    using Ms = std::chrono::milliseconds;

    Ms mean_{};
    Ms variation_{};
};

} // namespace retick::detail
