// The front of every input packet: which match it is of, and the sender's clocks.
#pragma once

#include "protocol/wire_io.hpp"

#include <cstdint>
#include <optional>

namespace retick::detail {

/// What measures a connection. All three numbers wrap.
struct Probe {
    std::uint16_t sequence = 0;
    std::uint16_t stamp = 0; ///< The sender's clock, in milliseconds.
    /// The newest stamp that the sender has seen, plus the time for which it has held it.
    std::optional<std::uint16_t> echo;
};

/// Where a peer's simulation is.
struct Position {
    std::int64_t tick = 0; ///< Counted from the match's first.
    double fraction = 0;   ///< How much of the time to the next tick has passed.
    bool moving = false;   ///< False while it waits for the start or for inputs.
};

struct PacketHeader {
    std::uint16_t tag =
        0; ///< Drawn at random for each admission, so that another match's packets are told apart.
    Probe probe;
    Position position;
};

inline constexpr std::size_t max_header_size = 16;

void write_header(const PacketHeader& header, WireWriter& out);
[[nodiscard]] std::optional<PacketHeader> read_header(WireReader& in);

} // namespace retick::detail
