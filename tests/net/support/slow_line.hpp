// Runs real EnetTransports through a slow line, on virtual time.
#pragma once

#include <retick/net/enet_transport.hpp>
#include <retick/net/network_conditions.hpp>

#include <memory>

namespace rig {

/// To EnetTransport what SimulatedNetwork is to its endpoints. Each has a socket on 127.0.0.1 with a free
/// port. The line takes their datagrams where they would leave the process, passes the host's through one
/// uplink, applies each client's conditions, and gives ENet its clock. So a seed gives one run, but for the
/// ports and connection numbers.
///
/// A thread can have one line at a time, and its steady clock stands still meanwhile.
class SlowLine {
public:
    /// `conditions` apply to each direction of each client's link.
    explicit SlowLine(std::uint64_t seed, const retick::NetworkConditions& conditions = {},
                      bool encrypts = true);
    SlowLine(const SlowLine&) = delete;
    SlowLine& operator=(const SlowLine&) = delete;
    ~SlowLine();

    /// The transports last as long as the line.
    [[nodiscard]] retick::EnetTransport& host();
    [[nodiscard]] retick::EnetTransport& connect();

    /// A crash is a `loss` of 1, and a freeze is a transport that is not polled.
    void set_conditions(const retick::EnetTransport& client, const retick::NetworkConditions& both_ways);
    /// As a router might: the host sees the client's datagrams come from another port. With `keeps_old`,
    /// those to the old port still arrive.
    void change_port(const retick::EnetTransport& client, bool keeps_old);
    /// The host's. It may be changed at any time.
    void set_uplink(const retick::Uplink& uplink);

    /// Moves the clock, which starts at 0, and the datagrams with it.
    void advance(retick::Time duration);
    [[nodiscard]] retick::Time now() const;

    /// What the host has sent, with the headers of IP and UDP, dropped or not.
    [[nodiscard]] std::uint64_t wire_bytes() const;
    /// By the uplink.
    [[nodiscard]] std::uint64_t dropped_datagrams() const;

private:
    class Relay;

    std::unique_ptr<Relay> relay_;
};

} // namespace rig
