// All that the host keeps for one connection.
#pragma once

#include "connection/connection.hpp"
#include "connection/rate_limit.hpp"
#include "desync/host_checker.hpp"
#include "lobby/token_check.hpp"

namespace retick::detail {

/// A client that joins before the start goes from `in_lobby` straight to `playing`, and a late joiner begins
/// at `accepted_late`. A new match takes it back to `changing_match`.
enum class ClientStage : std::uint8_t {
    awaiting_hello,
    awaiting_join_request,
    // From here on it is admitted.
    awaited,        ///< It was a client of the last host, and has not connected to this one yet.
    changing_match, ///< It has been offered a match, and has not answered yet.
    needs_world,    ///< These three are for a client whose starting world differs.
    wants_world,
    loading_world,
    in_lobby,
    accepted_late,
    wants_state,
    catching_up, ///< It is sent the state and the inputs, and gives no inputs.
    playing,
    finished, ///< It waits for the next match.
    // From here on it is not.
    disconnecting, ///< It has been sent `Disconnect`, and should now close the connection.
    gone,
};

/// Completes the sentence "unexpected Hello message while ...".
[[nodiscard]] constexpr const char* situation_of(ClientStage stage) noexcept {
    switch (stage) {
    case ClientStage::awaiting_hello:
        return "waiting for Hello";
    case ClientStage::awaiting_join_request:
    case ClientStage::changing_match:
        return "waiting for JoinRequest";
    case ClientStage::needs_world:
    case ClientStage::wants_world:
    case ClientStage::loading_world:
        return "the client is being sent the starting world";
    case ClientStage::in_lobby:
    case ClientStage::finished:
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
    ClientRecord(SessionContext& session, std::optional<ConnectionId> connection_id) noexcept
        : connection(session.transport, connection_id, Side::client, session.stats, session.now),
          user_messages(user_message_allowance(session.options.timeout)),
          deadline(session.now + 2 * session.options.timeout) {}

    [[nodiscard]] bool is_admitted() const noexcept {
        return stage >= ClientStage::awaited && stage <= ClientStage::finished;
    }
    /// Whether it has yet to get the match that is about to start.
    [[nodiscard]] bool is_loading() const noexcept {
        return stage >= ClientStage::awaited && stage < ClientStage::in_lobby;
    }
    /// Whether it has been given the match that has started, and has not finished it.
    [[nodiscard]] bool is_in_match() const noexcept {
        return stage >= ClientStage::accepted_late && stage <= ClientStage::playing;
    }
    /// The slots whose inputs it gives now, or is expected to.
    [[nodiscard]] PlayerSet active_players() const noexcept {
        return inputs && (stage == ClientStage::playing || stage == ClientStage::awaited) ? players
                                                                                          : PlayerSet{};
    }

    /// It has, or is being sent, the state of `tick`. From there on it needs the checksums and the host's
    /// commands.
    void start_checking(SessionContext& session, const HostPast& past, Tick tick) {
        checker.emplace(session, past, connection, id, tick);
        host_commands_sent = host_commands_received = tick;
    }
    /// From now on its connection carries only heartbeats.
    void forget_match(Tick confirmed) {
        connection.inputs().stop();
        admitted_on = confirmed;
        inputs.reset();
        timing.reset();
        download_sample.reset();
        checker.reset();
        has_finished = false;
        holds_up_lobby = false;
    }

    Connection connection;
    ClientStage stage = ClientStage::awaiting_hello;
    RateLimit packets{input_packets_per_second, input_packet_burst};
    RateLimit user_messages;
    bool has_listed_commands = false;
    std::uint64_t offers_made = 0;
    std::uint64_t offers_answered = 0;

    PeerId id{};
    PlayerSet players;
    PeerProfile profile; ///< Until it is admitted. Then the roster has it.
    std::optional<TokenCheck> token;
    bool is_rejoining = false;
    bool is_following =
        false; ///< It was a client of the last host, and has sent this one no more than `Follow`.
    bool is_successor = false;
    bool knows_successors = false; ///< It has been sent them and the slots, and now needs only the changes.
    std::uint64_t stalled_frames = 0; ///< The host's, while it waited for this client's input.

    // These are for one match.
    Tick admitted_on;
    Tick first_input;
    std::optional<InputLog> inputs;             ///< As it sent them, from when it plays.
    std::optional<message::InputTiming> timing; ///< As it was last told.
    std::uint64_t chunks_counted = 0; ///< Those that it acknowledged, as far as the uplink has seen.
    std::optional<DownloadSample> download_sample;
    std::optional<HostDesyncChecker> checker; ///< From when it has a state, or is being sent one.
    bool has_finished = false;                ///< It has the match's last world.
    bool holds_up_lobby = false; ///< The host has finished the match, and cannot set the next without it.

    // It has been sent the host's commands for the ticks before the first, and has those before the second.
    Tick host_commands_sent;
    Tick host_commands_received;

    std::optional<Tick> leaves_on;
    std::optional<std::string> kick_reason;
    Time deadline;                       ///< While others wait for it, or it is disconnecting.
    std::uint64_t transfer_progress = 0; ///< As of the last update.
};

} // namespace retick::detail
