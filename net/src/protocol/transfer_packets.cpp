#include "protocol/transfer_packets.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

// The first byte.
constexpr std::byte chunk_marker{0x40};
constexpr std::byte chunk_ack_marker{0x41};

constexpr std::uint64_t max_announced_size = std::uint64_t{1} << 48U;
static_assert(4 + 7 + 6 + chunk_size <= max_message_size);

} // namespace

bool is_transfer_packet(std::span<const std::byte> packet) noexcept {
    return !packet.empty() && (packet.front() == chunk_marker || packet.front() == chunk_ack_marker);
}

void encode(const TransferPacket& packet, WireWriter& out) {
    const auto* const chunk = std::get_if<StateChunk>(&packet.body);
    out.fixed(std::to_integer<std::uint64_t>(chunk != nullptr ? chunk_marker : chunk_ack_marker), 1);
    out.fixed(packet.tag, 2);
    out.fixed(packet.transfer, 1);
    if (chunk != nullptr) {
        out.varint(chunk->state_size);
        out.varint(chunk->index);
        out.bytes(chunk->bytes);
        return;
    }
    const auto& ack = std::get<ChunkAck>(packet.body);
    out.varint(ack.first_missing);
    for (std::bitset<chunk_window> rest = ack.received; rest.any(); rest >>= 8) {
        out.fixed((rest & std::bitset<chunk_window>{0xFF}).to_ulong(), 1);
    }
}

Result<TransferPacket> decode_transfer_packet(std::span<const std::byte> bytes) {
    ByteReader in{bytes, "a packet of a state transfer"};
    const bool is_chunk = in.number<std::byte>() == chunk_marker;
    TransferPacket packet{in.number<std::uint16_t>(), in.number<std::uint8_t>(), {}};
    if (is_chunk) {
        const std::uint64_t size = read_varint(in, max_announced_size);
        const std::uint64_t index = read_varint(in, chunk_count(size) - 1);
        packet.body =
            StateChunk{size, index, in.take(std::min<std::uint64_t>(chunk_size, size - index * chunk_size))};
    } else {
        ChunkAck& ack = packet.body.emplace<ChunkAck>();
        ack.first_missing = read_varint(in, chunk_count(max_announced_size));
        for (std::size_t bit = 0; in.remaining() != 0 && bit < chunk_window; bit += 8) {
            ack.received |= std::bitset<chunk_window>{in.number<std::uint8_t>()} << bit;
        }
    }
    if (const Result<> read = in.finish(); !read) {
        return read.error();
    }
    return packet;
}

} // namespace retick::detail
