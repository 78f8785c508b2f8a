// For the tests that speak the wire protocol themselves. They link net_internals.
#pragma once

#include "net/support/match_harness.hpp"
#include "protocol/messages.hpp"

namespace rig {

[[nodiscard]] inline Packet packet_of(const detail::Message& message) {
    detail::WireWriter out;
    detail::encode(message, out);
    return {detail::kind_of(message).channel, {out.written().begin(), out.written().end()}};
}

/// The packet's message, if it is a `Body`.
template <class Body>
[[nodiscard]] std::optional<Body> message_in(const Packet& packet) {
    const Result<detail::Message> message = detail::decode(packet.bytes);
    const bool is_such =
        packet.channel != Channel::input && message && std::holds_alternative<Body>(*message);
    return is_such ? std::optional{std::get<Body>(*message)} : std::nullopt;
}

} // namespace rig
