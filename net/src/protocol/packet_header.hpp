// The front of every input packet: which match it belongs to, and the sender's clocks.
#pragma once

#include "protocol/wire_io.hpp"
#include "rollback/sim_position.hpp"

#include <cstdint>
#include <optional>

namespace retick::detail {

/// The fields from which round trip and loss are measured. All three numbers wrap.
struct PingFields {
    std::uint8_t sequence = 0;
    std::optional<std::uint16_t> stamp; ///< The sender's clock, in milliseconds. It asks for an echo.
    /// The newest stamp that the sender has received, plus the time since it arrived.
    std::optional<std::uint16_t> echo;
};

struct PacketHeader {
    /// Drawn at random for each admitted client, so that packets of another match can be ignored.
    std::uint16_t tag = 0;
    PingFields ping;
    SimPosition position;
};

void write_header(const PacketHeader& header, WireWriter& out);
/// The result is meaningless unless `in` is still `ok`.
[[nodiscard]] PacketHeader read_header(ByteReader& in);

} // namespace retick::detail
