// All that the host keeps for one connection.
#pragma once

#include "connection/input_channel.hpp"
#include "connection/state_transfer.hpp"
#include "desync/host_checker.hpp"
#include "host/rate_limit.hpp"

#include <algorithm>

namespace retick::detail {

struct Guest {
    /// In the order in which they are passed. One who joins before the start skips from `lobby` to `playing`.
    enum class Stage {
        greeting,
        applying,
        lobby,
        welcomed_late,
        wants_state,
        following, ///< It is sent the state and the inputs, and gives none.
        playing,
        closing, ///< It has been told goodbye, and should now disconnect.
        gone,
    };

    explicit Guest(const Link& connection) : link(connection) {}

    [[nodiscard]] bool is_admitted() const noexcept {
        return stage >= Stage::lobby && stage <= Stage::playing;
    }
    /// The slots whose inputs it gives now.
    [[nodiscard]] PlayerSet granted() const noexcept {
        return stage == Stage::playing ? players : PlayerSet{};
    }

    /// Whether the match waits for it, if it waits at all.
    [[nodiscard]] bool is_last_with_inputs(const InputLog& log) const {
        const PlayerSet slots = granted();
        return std::any_of(slots.begin(), slots.end(),
                           [&](PlayerId slot) { return log.end(slot) == log.complete(); });
    }

    Link link;
    Stage stage = Stage::greeting;
    RateLimit packets{input_packets_per_second, input_packet_burst};

    PeerId id{};
    PlayerSet players;
    bool is_rejoining = false;
    std::uint64_t stalled_frames = 0; ///< The host's, for want of its input.
    Tick admitted_on;
    Tick first_input;
    std::optional<InputLine> line; ///< From its admission on.
    StateTransfer transfer;
    std::optional<Audit> audit; ///< From when it has, or is being sent, a state.

    std::optional<Tick> leaves_on;
    std::optional<std::string> kick_reason;
    Time closing_deadline{};
};

} // namespace retick::detail
