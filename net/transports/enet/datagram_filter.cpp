// Walks the commands of an ENet datagram, and keeps the allowed ones.
#include "enet/datagram_filter.hpp"

#include <retick/net/transport.hpp>

#include <algorithm>
#include <cstring>
#include <optional>

namespace retick::detail {
namespace {

struct EnetCommand {
    ENetProtocol fields{}; // In network byte order.
    std::size_t size = 0;  // With the payload.

    [[nodiscard]] int type() const { return fields.header.command & ENET_PROTOCOL_COMMAND_MASK; }
};

// Nothing for a command that is truncated, or of a type that retick never sends. Those include fragments,
// for each of which ENet would allocate a bitmap of up to 128 KiB.
std::optional<EnetCommand> read_enet_command(std::span<const enet_uint8> bytes) {
    EnetCommand command;
    std::memcpy(&command.fields, bytes.data(), std::min(bytes.size(), sizeof command.fields));
    switch (command.type()) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        command.size = ENET_NET_TO_HOST_16(command.fields.sendReliable.dataLength);
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        command.size = ENET_NET_TO_HOST_16(command.fields.sendUnsequenced.dataLength);
        break;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_CONNECT:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        break;
    default:
        return std::nullopt;
    }
    command.size += enet_protocol_command_size(command.fields.header.command);
    return command.size <= bytes.size() ? std::optional{command} : std::nullopt;
}

bool is_allowed(const EnetCommand& command, const ENetPeer& peer) {
    const enet_uint8 channel = command.fields.header.channelID;
    const bool is_input = static_cast<Channel>(channel) == Channel::input;
    switch (command.type()) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return is_input;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: {
        if (is_input || channel >= peer.channelCount) {
            return false;
        }
        // A negative lead is a resend of a delivered message, which must be acknowledged again.
        const auto lead =
            static_cast<std::int16_t>(ENET_NET_TO_HOST_16(command.fields.header.reliableSequenceNumber) -
                                      peer.channels[channel].incomingReliableSequenceNumber);
        return lead <= max_reliable_lead;
    }
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        // ENet would end the current attempt on the reply to an earlier one.
        return command.fields.verifyConnect.connectID == peer.connectID;
    default:
        return true;
    }
}

bool is_repeated_connect(const ENetHost& host, const ENetProtocolConnect& connect) {
    return std::any_of(host.peers, host.peers + host.peerCount, [&](const ENetPeer& peer) {
        return peer.state != ENET_PEER_STATE_DISCONNECTED && peer.connectID == connect.connectID &&
               peer.address.host == host.receivedAddress.host &&
               peer.address.port == host.receivedAddress.port;
    });
}

} // namespace

FilteredDatagram filter_datagram(ENetHost& host) {
    const std::span<enet_uint8> datagram{host.receivedData, host.receivedDataLength};
    if (datagram.size() <= sizeof(ENetProtocolHeader)) {
        return {};
    }
    const unsigned header = unsigned{datagram[0]} << 8U | datagram[1];
    const std::size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    const std::size_t header_size = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0
                                        ? sizeof(ENetProtocolHeader)
                                        : offsetof(ENetProtocolHeader, sentTime);
    if ((header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return {};
    }
    if (slot >= host.peerCount) {
        const auto command = read_enet_command(datagram.subspan(header_size));
        if (slot != ENET_PROTOCOL_MAXIMUM_PEER_ID || !command ||
            command->type() != ENET_PROTOCOL_COMMAND_CONNECT) {
            return {};
        }
        host.receivedDataLength = header_size + command->size;
        return {.has_commands = true,
                .opens_connection = !is_repeated_connect(host, command->fields.connect)};
    }

    std::size_t read = header_size;
    std::size_t kept = header_size;
    for (int count = 0; count < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && read < datagram.size(); ++count) {
        const auto command = read_enet_command(datagram.subspan(read));
        if (!command) {
            break;
        }
        if (is_allowed(*command, host.peers[slot])) {
            std::memmove(&datagram[kept], &datagram[read], command->size);
            kept += command->size;
        }
        read += command->size;
    }
    host.receivedDataLength = kept;
    return {.has_commands = kept > header_size};
}

} // namespace retick::detail
