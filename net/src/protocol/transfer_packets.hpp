// The packets that carry a state, and acknowledge it. They share the unreliable channel with the inputs, so
// that the session decides how fast they go and what is sent again.
#pragma once

#include "protocol/wire_io.hpp"

#include <retick/core/result.hpp>

#include <bitset>
#include <variant>

namespace retick::detail {

inline constexpr std::size_t chunk_size = 1080;
/// How many chunks, from the first that is missing, may be under way.
inline constexpr std::size_t chunk_window = 1024;

/// An empty state has one empty chunk.
[[nodiscard]] constexpr std::uint64_t chunk_count(std::uint64_t state_size) noexcept {
    return state_size == 0 ? 1 : (state_size - 1) / chunk_size + 1;
}

struct StateChunk {
    std::uint64_t state_size = 0;
    std::uint64_t index = 0;
    std::span<const std::byte> bytes; ///< A view of the packet that it was read from.
};

struct ChunkAck {
    std::uint64_t first_missing = 0;
    std::bitset<chunk_window> received; ///< Bit `n` is for the chunk `first_missing + n`.
};

struct TransferPacket {
    std::uint16_t tag = 0;     ///< As in an input packet.
    std::uint8_t transfer = 0; ///< Counts the states sent in this direction. It wraps.
    std::variant<StateChunk, ChunkAck> body;
};

/// Otherwise it is an input packet, or rubbish.
[[nodiscard]] bool is_transfer_packet(std::span<const std::byte> packet) noexcept;

void encode(const TransferPacket& packet, WireWriter& out);
/// A chunk has the size that its index calls for.
Result<TransferPacket> decode_transfer_packet(std::span<const std::byte> bytes);

} // namespace retick::detail
