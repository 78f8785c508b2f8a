// All that the host keeps for one connection.
#pragma once

#include "connection/connection.hpp"
#include "connection/rate_limit.hpp"
#include "desync/host_checker.hpp"

namespace retick::detail {

/// In the order in which a client passes them. One that joins before the start goes from `in_lobby` straight
/// to `playing`, and a late joiner skips `in_lobby`.
enum class ClientStage : std::uint8_t {
    awaiting_hello,
    awaiting_join_request,
    in_lobby,
    accepted_late,
    wants_state,
    catching_up, ///< It is sent the state and the inputs, and gives no inputs.
    playing,
    disconnecting, ///< It has been sent `Disconnect`, and should now close the connection.
    gone,
};

/// Completes the sentence "unexpected Hello message while ...".
[[nodiscard]] constexpr const char* situation_of(ClientStage stage) noexcept {
    switch (stage) {
    case ClientStage::awaiting_hello:
        return "waiting for Hello";
    case ClientStage::awaiting_join_request:
        return "waiting for JoinRequest";
    case ClientStage::in_lobby:
        return "waiting for the match to start";
    case ClientStage::accepted_late:
    case ClientStage::wants_state:
    case ClientStage::catching_up:
        return "the client is joining late";
    default:
        return "the client is playing";
    }
}

/// How far a late joiner's download had come at some time.
struct DownloadSample {
    Time time{};
    std::uint64_t chunks_left = 0;
};

struct ClientRecord {
    ClientRecord(Transport& transport, ConnectionId connection_id, SessionStats& totals, Time now) noexcept
        : connection(transport, connection_id, Side::client, totals, now) {}

    [[nodiscard]] bool is_admitted() const noexcept {
        return stage >= ClientStage::in_lobby && stage <= ClientStage::playing;
    }
    /// The slots whose inputs it gives now.
    [[nodiscard]] PlayerSet active_players() const noexcept {
        return stage == ClientStage::playing ? players : PlayerSet{};
    }

    Connection connection;
    ClientStage stage = ClientStage::awaiting_hello;
    RateLimit packets{input_packets_per_second, input_packet_burst};
    bool has_listed_commands = false;

    PeerId id{};
    PlayerSet players;
    bool is_rejoining = false;
    Tick admitted_on;
    Tick first_input;
    std::optional<InputLog> inputs;             ///< As it sent them, from when it plays.
    std::optional<message::InputTiming> timing; ///< As it was last told.
    std::uint64_t chunks_counted = 0; ///< Those that it acknowledged, as far as the uplink has seen.
    std::optional<DownloadSample> download_sample;
    std::uint64_t stalled_frames = 0;         ///< The host's, while it waited for this client's input.
    std::optional<HostDesyncChecker> checker; ///< From when it has a state, or is being sent one.

    std::optional<Tick> leaves_on;
    std::optional<std::string> kick_reason;
    Time disconnect_deadline{};
};

} // namespace retick::detail
