// What a session tells the game: its state, notices, events, statistics and desync reports.
#pragma once

#include <retick/core/entity.hpp>
#include <retick/core/event.hpp>
#include <retick/core/player.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/world.hpp>
#include <retick/net/transport.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace retick {

/// Names a peer on every peer of a match. The host counts them up from 1 and never reuses one. `host` is the
/// first host: a client that takes over keeps its id.
enum class PeerId : std::uint64_t { host = 0, none = ~std::uint64_t{0} };

enum class SessionState : std::uint8_t {
    connecting,  ///< A client has not been admitted yet.
    waiting,     ///< For the other players, or in the lobby.
    downloading, ///< A client is being sent the world.
    catching_up, ///< A late joiner is simulating what it has missed.
    running,
    closing, ///< The last inputs and hashes are on their way: keep calling `update`.
    ended,
};

/// Why a session ended, or why a peer is gone. The numbers are sent. Later versions may add reasons.
enum class EndReason : std::uint8_t {
    finished = 0,        ///< The end tick, or a step that called `finish`, was reached with equal hashes.
    left = 1,            ///< By `leave`.
    host_left = 2,       ///< The host called `leave`.
    kicked = 3,          ///< By the host's `kick`, or by a client that showed this peer's token.
    unreachable = 4,     ///< No host answered.
    timed_out = 5,       ///< The other end fell silent, or held the match up.
    connection_lost = 6, ///< The transport closed the connection.
    fell_behind = 7,     ///< By more ticks than the host keeps.
    desync = 8,
    protocol_error = 9,  ///< The other end sent a malformed or unexpected message.
    over_limit = 10,     ///< The other end flooded, or went past another limit.
    wrong_protocol = 11, ///< From here to `wrong_world`: what differs between the client and the host.
    wrong_version = 12,
    wrong_schema = 13,
    wrong_input = 14,
    wrong_world = 15,
    full = 16,
    bad_token = 17,
    refused = 18,    ///< By the host's `admit`.
    game_error = 19, ///< The client could not make its game, or one of the game's functions threw.
    cut_off = 20,    ///< With host migration: too few of the others can be reached, so the fault may be here.
    host_replaced = 21, ///< The others have a new host, `Session::host_peer`, and this one could not join it.
};

struct Ending {
    EndReason reason = EndReason::finished;
    std::string message; ///< Fit to show to a person.
};

/// Something that happened to the match or to a peer. Later versions may add kinds.
struct Notice {
    enum class Kind : std::uint8_t {
        started,          ///< This peer's state became `running`.
        peer_joined,      ///< The host admitted `peer`.
        peer_left,        ///< `peer` is gone, for `reason`.
        peer_refused,     ///< On the host: a connection was closed before it was admitted, for `reason`.
        players_joined,   ///< `players` have their first input on `tick`, which is confirmed.
        players_left,     ///< `players` are gone from `tick` on, which is confirmed.
        interrupted,      ///< `peer` has fallen silent.
        resumed,          ///< `peer` is heard again.
        desync_detected,  ///< The hashes of `tick` differ between the host and `peer`.
        desync_explained, ///< `Session::explained_desyncs` has the whole report.
        resynced,         ///< `peer` has the host's state from `tick` on.
        ended,            ///< This session is over, for `reason`.
        /// The host has begun to replace the late inputs of `players`, on `tick`, which is confirmed.
        inputs_replaced,
        /// The match runs slow, since the delay and the window do not cover the links. `message` says what to
        /// set.
        window_too_short,
        profile_changed, ///< `peer` has another name or other data in the roster.
        /// The world was replaced by that of a new match, so drop all that refers to the old one.
        match_changed,
        paused,       ///< The match stops on `tick`, as `peer` asked.
        unpaused,     ///< It goes on from `tick`, as `peer` asked.
        finished,     ///< In a lobby: the match ended on `tick` with equal hashes, and the session goes on.
        host_changed, ///< `peer` is the host from now on.
        recorded,     ///< `Session::recording` has a match, or the error that ended its recording.
    };

    Kind kind = Kind::started;
    PeerId peer = PeerId::none;
    PlayerSet players;
    Tick tick;
    std::optional<EndReason> reason;
    std::string message; ///< All of the above in words.
};

/// Every event is `raised` once, and then either `confirmed` or `cancelled` once, perhaps in the same update.
/// In between, one that has a key is `corrected` each time that a rollback changes its value or its tick.
enum class EventStage : std::uint8_t { raised, confirmed, cancelled, corrected };

struct GameEvent : Event {
    std::uint64_t id; ///< The same at each stage, so that a sound can be stopped. Local to this session.
    Tick tick;        ///< Of the step that raised it.
};

/// A rollback has made the same entity again, usually under another handle.
struct HandleChange {
    Entity from;
    Entity to;
};

/// How the entities of `Session::world` differ from those before the last update.
struct EntityChanges {
    std::span<const Entity> vanished; ///< Handle these first: an index may vanish and appear in one update.
    std::span<const Entity> appeared;
    /// Alive before and now, but a rollback gave the handle to an entity that was born on another tick or
    /// with other values.
    std::span<const Entity> replaced;
    /// Those that were born with the StableId of one that is gone, or on its tick with its values apart from
    /// handles. Each `from` is also in `vanished` or `replaced`, and each `to` in `appeared` or `replaced`.
    /// The two may be equal.
    std::span<const HandleChange> moved{};
};

/// What one rollback did to the newest tick. Both worlds are of that tick, unless the match now finishes
/// sooner.
struct Correction {
    const World& before; ///< As it was predicted.
    const World& after;
};

/// What has crossed a connection. Bytes are those of the messages, without the transport's headers.
struct Traffic {
    std::uint64_t messages = 0;
    std::uint64_t bytes = 0;
};

/// The connection to one other peer.
struct PeerStats {
    PeerId peer = PeerId::host;
    PlayerSet players;
    Time round_trip{}; ///< Smoothed. It includes the wait for the next update at each end.
    Time jitter{};     ///< The mean deviation of the round trip.
    double loss = 0;   ///< The share of that peer's recent input packets that did not arrive, from 0 to 1.
    double ticks_ahead = 0;           ///< How far this peer's simulation is ahead of that one's.
    std::uint64_t stalled_frames = 0; ///< This peer's, while it waited for that one's inputs.
    bool interrupted = false;
    Traffic sent;
    Traffic received;
    bool relayed = false; ///< The transport found no direct path.
};

/// This peer's own totals.
struct SessionStats {
    std::uint64_t frames = 0;         ///< Updates while running.
    std::uint64_t stalled_frames = 0; ///< Those in which a tick was due, but none had its inputs.
    std::uint64_t rollbacks = 0;
    std::uint64_t resimulated_ticks = 0;
    int rollback_depth = 0; ///< In the last update: 0 if it did not roll back.
    int max_rollback_depth = 0;
    std::optional<Tick> agreed_tick; ///< The latest tick whose hash was found equal on another peer.
    Traffic sent;
    Traffic received;
    /// For each player's index: its inputs that the host replaced, among the ticks that this peer confirmed.
    std::array<std::uint64_t, max_player_slots> replaced_inputs{};
};

/// The replay of one match.
struct Recording {
    std::filesystem::path path;
    std::vector<std::byte> bytes; ///< In place of a file, with `RecordOptions::to_memory`.
    Result<> status;              ///< After an error, the ticks before it can still be played.
};

/// How far a late joiner has come.
struct JoinProgress {
    std::uint64_t received_bytes = 0;
    std::uint64_t total_bytes = 0; ///< 0 until the host has begun to send.
    std::int64_t ticks_behind = 0;
};

struct DesyncReport {
    PeerId peer = PeerId::host; ///< The one that differs from the host.
    Tick tick;                  ///< The earliest differing tick that both had kept, or else a later one.
    bool is_first = false;      ///< Whether the tick before it is known to agree.
    std::string text; ///< Such as `tick 412: entity 17, Health.points: 90 on the host, 80 on peer 1`.
    /// The two worlds at `tick`, once the peers have exchanged them. `save_world` writes them to disk.
    std::optional<World> host_world;
    std::optional<World> peer_world;
};

} // namespace retick
