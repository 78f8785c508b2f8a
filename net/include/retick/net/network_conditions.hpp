// How bad a simulated or impaired network is.
#pragma once

#include <retick/net/transport.hpp>

namespace retick {

/// What happens to the packets that travel one way along a link. The default is a perfect link.
///
/// A chance lies between 0 and 1, and a time is not negative; anything else is misuse. Reliable messages
/// always arrive, but a lost one waits for a resend.
struct NetworkConditions {
    Time latency{}; ///< One way, so half of the round trip.
    Time jitter{};  ///< Each packet is early or late by up to this much, evenly spread.

    double loss = 0;        ///< The chance that a packet is lost. 1 cuts the link for as long as it is set.
    double duplication = 0; ///< The chance that a packet arrives twice.

    double bursts = 0;    ///< The chance that a packet starts a run of lost packets.
    int burst_length = 4; ///< The packets in such a run.

    double reordering = 0;         ///< The chance that a packet is held back, so that later ones overtake it.
    Time reordering_delay{50'000}; ///< How long it is held.

    Time outage_interval{};        ///< The mean time from one outage to the next, or 0 for no outages.
    Time outage_length{1'000'000}; ///< How long nothing gets through.
};

/// A bottleneck that all of an endpoint's connections share: one queue, first in, first out. Sizes are those
/// of ENet's datagrams with their IP and UDP headers. The default limits nothing.
struct Uplink {
    std::uint64_t bits_per_second = 0; ///< 0 is unlimited.
    /// The most that waits behind the datagram that is being sent. A datagram that does not fit is dropped.
    std::size_t queue_bytes = std::size_t{64} * 1024;
    std::size_t mtu = 1500; ///< A larger datagram is dropped. Less than 68 is misuse.
};

} // namespace retick
