// The choices of a host and of a client.
#pragma once

#include <retick/core/result.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/tick_inputs.hpp>
#include <retick/net/game.hpp>
#include <retick/net/lobby.hpp>
#include <retick/net/session_reports.hpp>
#include <retick/net/transport.hpp>

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace retick {

inline constexpr int max_tick_rate = 1000;
/// These two are for up to 60 ticks a second. They are twice as large up to 120, and so on.
inline constexpr int max_input_delay = 120;
inline constexpr int max_prediction_window = 120;
inline constexpr int max_hash_interval = 120;
/// The most bytes in the game's own settings, and in a ticket.
inline constexpr std::size_t max_attachment_size = 900;

/// Leaves a number of ticks to the session, which works it out from the tick rate. `Session::settings` has
/// the result.
inline constexpr int automatic = INT32_MIN;

/// What the host decides for everyone. A client is told these before it needs a world.
struct MatchSettings {
    int players = 2;    ///< The number of slots, up to 64.
    int tick_rate = 60; ///< Ticks a second.
    /// How many ticks a peer may simulate on predicted inputs: by default 200 ms of them, and at least 8. 0
    /// is lockstep.
    int prediction_window = automatic;
    int input_delay = automatic; ///< In ticks, for each peer that does not choose its own. By default 33 ms.
    int hash_interval = 30;      ///< Ticks from one comparison of hashes to the next.
    /// The match finishes when every peer has confirmed this tick and compared its hash, unless a step
    /// finishes it sooner.
    std::optional<Tick> end_tick{};
    /// After a desync the peer takes the host's state and plays on. Otherwise it is dropped.
    bool resync = false;
    /// If false, ticks run as fast as the inputs arrive. Timeouts still follow the time given to `update`.
    bool paced = true;
    /// The game's own, such as a seed and a map: see `to_bytes`.
    std::vector<std::byte> game{};
    /// The host replaces an input that would otherwise stall the others: see `Game::replacer`. Its player is
    /// corrected by a rollback, in lockstep too, and its commands and presses are applied on a later tick.
    /// Without this, that happens only in rollback, to a client that has been silent for `interrupt_after`
    /// while at least two other players are heard.
    bool replace_late_inputs = false;
    /// Each client raises its input delay as far as its own link needs. The delay that is set is the least.
    bool adaptive_delay = true;
    /// In place of the starting world's `World::players`, which a save of 1.1 or earlier lacks. The step does
    /// not see those join, and sees those whose slot is empty at the start leave.
    PlayerSet resumed_players{};
};

/// Makes a client's game once the host's settings are known, and again for each new match. An error ends the
/// session with its message.
using GameFactory = std::function<Result<Game>(const MatchSettings&)>;

/// Each match gets a replay of its own, whose `GameInfo` has the `game_version` and the settings' `game`.
struct RecordOptions {
    /// If a file has this name, the match goes to the first free one of `NAME.2.EXT`, `NAME.3.EXT` and so on.
    std::filesystem::path path{};
    bool to_memory = false; ///< In place of a path.
    bool replace = false;   ///< The session's first match replaces the file at `path`.
};

/// One step that will never be rolled back. The references are valid during the call.
struct ConfirmedStep {
    const World& before;
    const TickInputs& inputs;
    const World& after;
    /// Whether `before` is not the last call's `after`: in a match's first call, and after a resync.
    bool fresh;
};

/// What each peer decides for itself.
struct LocalOptions {
    /// The game's version or a hash of its content, up to 64 bytes. A client must have the host's.
    std::string game_version{};
    std::optional<int> input_delay{}; ///< In place of the match's.

    Time interrupt_after = std::chrono::milliseconds{500}; ///< Silence that is reported as an interruption.
    Time timeout = std::chrono::seconds{5};                ///< Silence that ends a connection in a match.

    /// Bounds catching up: by default 8, or an eighth of a second's ticks if that is more. Simulating again
    /// after a wrong prediction is not counted.
    std::optional<int> max_ticks_per_update{};
    /// Turns on `Session::entity_changes`.
    bool track_entities = false;
    /// Bytes for the states since the last agreed hash, in which the first tick of a desync is sought.
    std::size_t desync_memory = std::size_t{64} << 20U;
    /// The largest serialised world that this peer will take from another.
    std::size_t max_state_size = std::size_t{256} << 20U;

    /// Is called for every confirmed step, in order.
    std::function<void(const ConfirmedStep&)> on_confirmed{};

    /// The most ticks that `MatchSettings::adaptive_delay` raises this peer's delay to. By default, a
    /// second's.
    std::optional<int> max_adaptive_delay{};

    PeerProfile profile{}; ///< Until `Session::set_profile` changes it.
    /// Turns on `Session::corrections`, at the cost of two copies of the world for each rollback.
    bool track_corrections = false;
    /// Lets tickets and rejoin tokens cross plain ENet, where anyone on the path can read them. Host
    /// migration sends tokens too.
    bool allow_plain_secrets = false;

    /// Silence that ends a connection while no match runs, when a peer may be loading. It is at least
    /// `timeout`.
    Time lobby_timeout = std::chrono::seconds{60};
    RecordOptions record{};
    /// How much of the past to keep for `Session::instant_replay`, up to a minute. It takes 17 copies of the
    /// world.
    Time keep_past{};
};

/// Proves that a peer held its slots before. Keep it secret.
struct RejoinToken {
    std::array<std::byte, 16> bytes{};

    friend bool operator==(const RejoinToken&, const RejoinToken&) = default;
};

/// A client that asks to be admitted. It has been told nothing of the match yet. So one that joins with a
/// factory may still turn out to have the wrong game, and is then refused after all.
struct Applicant {
    std::span<const std::byte> ticket; ///< Valid during the call.
    PeerId peer = PeerId::none;        ///< Its id, if it is admitted.
    PlayerSet players;                 ///< The slots that it would take: none for a spectator.
    bool rejoining = false;            ///< It showed a valid token.
    bool late = false;                 ///< The match has started.
    PeerProfile profile{};
    int local_players = 0;    ///< How many slots it needs.
    PlayerSet wanted_slots{}; ///< As it asked.
    PlayerSet free_slots{};
    /// Who the transport has authenticated, such as by the fingerprint of a certificate. Otherwise it is
    /// empty.
    std::string_view identity{};
};

/// Random bits from the operating system.
[[nodiscard]] std::uint64_t system_entropy();

struct HostOptions {
    MatchSettings match{};
    int local_players = 1; ///< 0 makes a dedicated host.
    /// The match starts once this many slots are taken; by default, all. The rest stay open for late joiners.
    /// In a lobby it is what `Session::all_ready` waits for, and by default 1.
    std::optional<int> start_with{};
    int max_spectators = 0; ///< Up to 64. A spectator gets the world, the roster and the messages to all.
    /// How long a lost peer's slots are kept for its token before anyone may take them.
    Time hold_slots_for = std::chrono::seconds{60};
    /// Returns nothing to admit a client, or the reason for refusing it, which the client is told.
    std::function<std::optional<std::string>(const Applicant&)> admit{};
    /// The source of rejoin tokens. A test may put a seeded generator here.
    std::function<std::uint64_t()> entropy = system_entropy;
    LocalOptions local{};

    /// A client whose starting world differs is sent the host's, and not refused. The schema must be the
    /// same.
    bool send_world = false;
    /// The match starts on `Session::start`, and the peers stay connected after it, for `Session::set_match`.
    bool lobby = false;
    /// If the host is lost or leaves, a client takes over. The transports must have `DialSupport`.
    bool migrate_host = false;
    PlayerSet wanted_slots{}; ///< The host's players take the lowest of these.
    /// Chooses a client's slots, in place of `Applicant::players`, which may be too few. Unless they are
    /// `local_players` of the free ones, the client is refused as `full`. It is called before `admit`, and
    /// not for a spectator or a client with a token.
    std::function<PlayerSet(const Applicant&)> assign_slots{};
    /// For when another peer has replaced this one as the host, and sets a match. Without it, this peer keeps
    /// the last game that it was given.
    GameFactory make_game{};
};

struct JoinOptions {
    int local_players = 1;                          ///< 0 makes a spectator.
    std::vector<std::byte> ticket{};                ///< For the host's `admit`: a name or a password, say.
    std::optional<RejoinToken> token{};             ///< From an earlier session, to take its slots back.
    Time connect_timeout = std::chrono::seconds{5}; ///< How long to wait for a host that is not there yet.
    LocalOptions local{};

    /// Its players take the lowest of these that are free, and if too few are, it is refused as `full`. With
    /// none, it gets those that a resumed save has under its name, or any others.
    PlayerSet wanted_slots{};
    /// As in `HostOptions`, for when this peer has become the host. If the first host had one that is empty
    /// here, only clients with a token are admitted.
    decltype(HostOptions::admit) admit{};
    decltype(HostOptions::assign_slots) assign_slots{};
};

} // namespace retick
