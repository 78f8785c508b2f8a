// How errors and notices name peers, ticks and times.
#pragma once

#include <retick/net/session_reports.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace retick::detail {

/// One end of a connection.
enum class Side : std::uint8_t { host, client };

[[nodiscard]] inline std::string name_of(Side side) {
    return side == Side::host ? "the host" : "the client";
}

[[nodiscard]] inline std::string name_of(PeerId peer) {
    return peer == PeerId::host ? "the host" : "peer " + std::to_string(static_cast<std::uint64_t>(peer));
}

/// "player 1" or "players 1, 2".
[[nodiscard]] inline std::string name_of(PlayerSet players) {
    std::string text = players.size() == 1 ? "player" : "players";
    const char* separator = " ";
    for (const PlayerId player : players) {
        text += std::exchange(separator, ", ") + std::to_string(player.index);
    }
    return text;
}

[[nodiscard]] inline std::string name_of(Tick tick) {
    return "tick " + std::to_string(tick.value);
}

[[nodiscard]] inline std::string name_of(Time time) {
    return std::to_string(std::chrono::ceil<std::chrono::milliseconds>(time).count()) + " ms";
}

} // namespace retick::detail
