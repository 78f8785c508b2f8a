// A network in memory and on virtual time, for testing a whole match reproducibly.
#pragma once

#include <retick/net/detail/builtin_transport.hpp>
#include <retick/net/network_conditions.hpp>

#include <cstdint>
#include <memory>

namespace retick {

namespace detail {
class NetworkState;
}

/// What one endpoint has been given to send, on all channels and connections.
struct SimulatedTraffic {
    std::uint64_t messages = 0;
    std::uint64_t bytes = 0;         ///< Without headers or resends.
    std::uint64_t waiting_bytes = 0; ///< Reliable bytes that are waiting for room in the send window.
    /// What ENet would send for them: with headers, resends and acknowledgements, and dropped or not.
    std::uint64_t wire_bytes = 0;
    std::uint64_t dropped_datagrams = 0; ///< By the Uplink, for a full queue or for its MTU.
};

/// One peer's end of a SimulatedNetwork. It uses the network's clock and ignores the time that it is
/// given, so a session on it may have a clock that runs fast or slow. Destroying it is the same as `kill`.
class SimulatedTransport final : public detail::BuiltinTransport {
public:
    /// Changes the conditions of this endpoint's links: a client's one, or all that a listener has now.
    void set_conditions(const NetworkConditions& both_ways) { set_conditions(both_ways, both_ways); }
    void set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming);

    /// Splits the network. Nothing passes between endpoints with different numbers, on present or future
    /// connections, until their numbers are the same again. Every endpoint starts with 0.
    void set_partition(int number);

    /// As when a router gives this endpoint another port: nothing more passes on its present connections, and
    /// neither end is told. New connections work.
    void change_address();

    /// Limits all that this endpoint sends, on its present and future connections. What is already queued
    /// stays, and leaves at the new rate.
    void set_uplink(const Uplink& uplink);

    /// Simulates a crash. Packets in flight still arrive, but nothing more is sent, resent or
    /// received, and the other ends are not told.
    void kill();

    [[nodiscard]] SimulatedTraffic traffic() const;

private:
    friend class SimulatedNetwork;
    explicit SimulatedTransport(Transport* owned_engine) : BuiltinTransport(owned_engine) {}
};

/// The same seed and the same calls give the same deliveries on every platform.
///
/// Reliable channels behave as ENet's do: a lost message waits for a resend, which backs off, and at most
/// 64 KiB are unacknowledged on a connection, on both channels together.
class SimulatedNetwork {
public:
    /// `conditions` apply to each direction of each link.
    explicit SimulatedNetwork(std::uint64_t seed, const NetworkConditions& conditions = {});

    /// An endpoint for a host. A second live listener on one port is misuse. Endpoints may outlive the
    /// network.
    [[nodiscard]] SimulatedTransport listen(std::uint16_t port = 0);

    /// An endpoint for a client, which keeps trying until a listener on `port` answers.
    [[nodiscard]] SimulatedTransport connect(std::uint16_t port = 0);

    /// Changes the conditions of every link, present and future. Packets in flight are not affected.
    void set_conditions(const NetworkConditions& conditions);

    /// Moves the clock, which starts at 0, and the packets with it.
    void advance(Time duration);

    [[nodiscard]] Time now() const;

private:
    std::shared_ptr<detail::NetworkState> state_;
};

} // namespace retick
