#include "protocol/command_packets.hpp"

#include "protocol/field_io.hpp"

namespace retick::detail {
namespace {

// The first byte.
constexpr std::byte repeat_marker{0x42};
constexpr std::byte receipt_marker{0x43};

} // namespace

bool is_command_packet(std::span<const std::byte> packet) noexcept {
    return !packet.empty() && (packet.front() == repeat_marker || packet.front() == receipt_marker);
}

void encode(const CommandPacket& packet, WireWriter& out) {
    out.fixed(std::to_integer<std::uint64_t>(packet.received ? receipt_marker : repeat_marker), 1);
    out.fixed(packet.tag, 2);
    FieldWriter field{out};
    if (packet.received) {
        return field(*packet.received);
    }
    for (const message::HostCommands& batch : packet.batches) {
        field(batch.tick);
        field.blob(batch.commands, command_prefix_size + max_command_size);
    }
}

Result<CommandPacket> decode_command_packet(std::span<const std::byte> bytes) {
    ByteReader in{bytes, "a packet of the host's commands"};
    const bool is_receipt = in.number<std::byte>() == receipt_marker;
    CommandPacket packet{in.number<std::uint16_t>()};
    FieldReader field{in};
    if (is_receipt) {
        field(packet.received.emplace());
    } else {
        do {
            message::HostCommands& batch = packet.batches.emplace_back();
            field(batch.tick);
            field.blob(batch.commands, command_prefix_size + max_command_size);
        } while (in.ok() && in.remaining() != 0);
    }
    if (const Result<> read = in.finish(); !read) {
        return read.error();
    }
    return packet;
}

} // namespace retick::detail
