// For the tests that speak the wire protocol themselves. They link net_internals.
#pragma once

#include "net/support/match_harness.hpp"
#include "protocol/command_packets.hpp"
#include "protocol/messages.hpp"
#include "protocol/transfer_packets.hpp"

namespace rig {

[[nodiscard]] inline Packet packet_of(const detail::Message& message) {
    detail::WireWriter out;
    detail::encode(message, out);
    return {detail::kind_of(message).channel, {out.written().begin(), out.written().end()}};
}

[[nodiscard]] inline Packet packet_of(const detail::TransferPacket& transfer) {
    detail::WireWriter out;
    detail::encode(transfer, out);
    return {Channel::input, {out.written().begin(), out.written().end()}};
}

[[nodiscard]] inline Packet packet_of(const detail::CommandPacket& commands) {
    detail::WireWriter out;
    detail::encode(commands, out);
    return {Channel::input, {out.written().begin(), out.written().end()}};
}

/// The packet, if it is a chunk of a state. It views the packet's bytes.
[[nodiscard]] inline std::optional<detail::TransferPacket> chunk_in(const Packet& packet) {
    if (packet.channel != Channel::input || !detail::is_transfer_packet(packet.bytes)) {
        return std::nullopt;
    }
    const detail::TransferPacket transfer = *detail::decode_transfer_packet(packet.bytes);
    return std::holds_alternative<detail::StateChunk>(transfer.body) ? std::optional{transfer} : std::nullopt;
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
