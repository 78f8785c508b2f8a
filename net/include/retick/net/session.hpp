// One peer's part in a networked match.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>
#include <retick/net/instant_replay.hpp>
#include <retick/net/session_options.hpp>
#include <retick/net/session_reports.hpp>
#include <retick/net/transport.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace retick {
namespace detail {
class SessionImpl;
struct SessionAccess;
} // namespace detail

/// Runs a game in step with other peers, by lockstep or by rollback. It opens no socket and reads no clock:
/// it is given a transport, which must outlive it and not be moved meanwhile, and the time.
///
/// References, pointers and spans that it returns are valid until the next `update`.
class Session {
public:
    /// Fails if an option is out of range, if the game's functions disagree on the input type, or if that
    /// type holds an Entity in a match that can roll back.
    static Result<Session> host(Transport& transport, Game game, const HostOptions& options = {});
    static Result<Session> join(Transport& transport, Game game, const JoinOptions& options = {});
    /// For a game whose schema or starting world depends on the host's settings.
    static Result<Session> join(Transport& transport, GameFactory make_game, const JoinOptions& options = {});

    Session(Session&& other) noexcept;
    Session& operator=(Session&& other) noexcept;
    /// Disconnects without waiting. To be sure that the last inputs arrive, call `leave` first.
    ~Session();

    /// Receives, rolls back, simulates the ticks that are due, and sends. Call it once a frame, with the time
    /// on a steady clock. It calls the game's functions; if one throws, the exception passes through and the
    /// match is over.
    void update(Time now);
    /// The same for a time in other units, such as `steady_clock::now().time_since_epoch()`.
    template <class Number, class Period>
    void update(std::chrono::duration<Number, Period> now) {
        update(std::chrono::duration_cast<Time>(now));
    }

    [[nodiscard]] SessionState state() const noexcept;
    /// Why the session ended, or null while it has not.
    [[nodiscard]] const Ending* ending() const noexcept;
    /// What happened in the last update.
    [[nodiscard]] std::span<const Notice> notices() const noexcept;

    /// False only on a client whose factory has not made its game yet. Until then, asking for a world is
    /// misuse.
    [[nodiscard]] bool has_world() const noexcept;
    /// The newest world, which may rest on predictions: the one to draw.
    [[nodiscard]] const World& world() const;
    /// The world one tick before `world`, on the same timeline; at the start, the same world.
    [[nodiscard]] const World& previous_world() const;
    /// How far to draw from `previous_world` towards `world`, from 0 to 1.
    [[nodiscard]] float blend() const noexcept;
    /// The newest world that will never be rolled back: the host has ruled on all its inputs.
    [[nodiscard]] const World& confirmed_world() const;

    /// The events that reached `stage` in the last update. React to `raised` ones at once, or to `confirmed`
    /// ones only.
    [[nodiscard]] std::span<const GameEvent> events(EventStage stage = EventStage::raised) const noexcept;
    /// Needs `LocalOptions::track_entities`. The starting entities appear in the host's first update, and in
    /// the one that admits a client.
    [[nodiscard]] EntityChanges entity_changes() const;
    /// Needs `LocalOptions::track_corrections`. One for each rollback of the last update, in order: compare a
    /// value in its two worlds, and ease that jump out over the next frames.
    [[nodiscard]] std::span<const Correction> corrections() const;

    /// What the step that made `world` draws through `StepContext::debug`. The session's own steps never
    /// draw: this runs that one again on a copy, once for each new world that it is asked about.
    [[nodiscard]] const DebugDrawing& debug_drawing();

    /// Needs `LocalOptions::keep_past`. Plays about the last `length` of the match, up to the tick of
    /// `world`. It begins on a tick whose world is kept, which may be a sixteenth of `keep_past` earlier.
    /// Fails if no tick is confirmed yet.
    [[nodiscard]] Result<InstantReplay> instant_replay(Time length);
    /// With `LocalOptions::record`: the last match whose recording is over, or null.
    [[nodiscard]] const Recording* recording() const noexcept;

    /// On a client, these are the defaults until the host's have arrived.
    [[nodiscard]] const MatchSettings& settings() const noexcept;
    /// A client is `PeerId::none`, and has no players, until it is admitted.
    [[nodiscard]] PeerId local_peer() const noexcept;
    [[nodiscard]] PlayerSet local_players() const noexcept;

    /// `PeerId::host`, until the host has migrated.
    [[nodiscard]] PeerId host_peer() const noexcept;
    [[nodiscard]] bool is_host() const noexcept { return local_peer() == host_peer(); }

    /// Every admitted peer, this one and the host included, in the order of their ids.
    [[nodiscard]] std::span<const PeerInfo> roster() const noexcept;
    /// May be called at any time, and as often as the game likes: the others are sent the latest.
    Result<> set_profile(PeerProfile profile);

    /// Sends a reliable message to one peer, or by default to all the others. It is not part of the match,
    /// and can be sent in any state. Fails if it is too large, or if this peer has sent too many lately.
    Result<> send_message(std::string_view text, std::optional<PeerId> to = {});
    Result<> send_message(std::span<const std::byte> bytes, std::optional<PeerId> to = {});
    /// The same for a struct declared with RETICK_STRUCT, which is read with `PeerMessage::as`.
    template <detail::IsDeclared T>
    Result<> send_message(const T& message, std::optional<PeerId> to = {}) {
        return send_message(std::span<const std::byte>{detail::command_bytes(message)}, to);
    }
    /// The messages that arrived in the last update.
    [[nodiscard]] std::span<const PeerMessage> messages() const noexcept;

    /// On the host, with `HostOptions::lobby` and while `waiting`: the next update replaces the match, on
    /// every peer. Fails if a setting is out of range, or if the players who are there do not fit.
    Result<> set_match(Game game, const MatchSettings& settings);
    /// On the host, while `waiting`: starts the match with those who are there, once they have its world and
    /// are heard. A match that has finished needs `set_match` first, unless `all_ready`: then the same game
    /// starts again.
    Result<> start();

    /// Says that this peer is ready for the next match, and for that one only: its start clears that, and so
    /// does a `set_match` that replaces it. Fails while a match runs.
    Result<> set_ready(bool ready);
    /// Whether this is the host, it could `start` now, and every peer that has players is ready.
    [[nodiscard]] bool all_ready() const noexcept;

    /// On the host, while `running`: every peer stops on the same tick, or goes on from it. The notices name
    /// `asked_by`, which is the host by default.
    Result<> set_paused(bool paused, std::optional<PeerId> asked_by = {});
    /// The tick on which the match is paused, or is about to pause. On the host it follows `set_paused` at
    /// once.
    [[nodiscard]] std::optional<Tick> paused_on() const noexcept;

    /// Attaches a one-shot command to the next input of a local player that has room for it; from within the
    /// input function, that is the input being asked for. Fails if the player is not local, the command is
    /// larger than `max_large_command_size`, or 64 KiB of commands are waiting.
    Result<> send_command(PlayerId player, std::span<const std::byte> command);
    /// The same for a struct declared with RETICK_STRUCT, which the step reads with `Command::as`. It fails
    /// if the struct holds an Entity and the match can roll back: use a StableId.
    template <detail::NotBytes T>
    Result<> send_command(PlayerId player, const T& command) {
        const Result<> allowed = check_command_type(detail::type_info_of<T>);
        return allowed ? send_command(player, detail::command_bytes(command)) : allowed;
    }

    /// On the host: gives a command for `StepContext::host_commands`. It applies on the first tick of the
    /// next match, or in a running match about half a second from now, and no later than the first input of a
    /// client that is being admitted.
    Result<> send_host_command(std::span<const std::byte> command);
    template <detail::NotBytes T>
    Result<> send_host_command(const T& command) {
        const Result<> allowed = check_command_type(detail::type_info_of<T>);
        return allowed ? send_host_command(detail::command_bytes(command)) : allowed;
    }

    /// The delay in use now, which `MatchSettings::adaptive_delay` may have raised above the one that was
    /// set.
    [[nodiscard]] int input_delay() const noexcept;
    /// May be called at any time. No tick's input is skipped or asked for twice.
    Result<> set_input_delay(int ticks);

    /// Begins to leave. On the host that ends the match, unless it migrates. Call `update` until the session
    /// has ended: by then the others have every input and command that this peer gave, unless the match ended
    /// first.
    void leave();
    /// On the host: drops a peer, which is told `reason` and cannot use its token again.
    Result<> kick(PeerId peer, std::string_view reason = {});

    /// The token of an admitted client with players, or of a host that can migrate. It stays readable after
    /// the session has ended. Plain ENet carries none without `allow_plain_secrets`.
    [[nodiscard]] std::optional<RejoinToken> rejoin_token() const noexcept;
    [[nodiscard]] JoinProgress join_progress() const noexcept;

    [[nodiscard]] const SessionStats& stats() const noexcept;
    /// On the host, every admitted peer. On a client, the host.
    [[nodiscard]] std::span<const PeerStats> peers() const noexcept;
    /// The latest desync that this peer had a part in, or null.
    [[nodiscard]] const DesyncReport* desync() const noexcept;
    /// One for each `desync_explained` notice of the last update. A host can have several at once.
    [[nodiscard]] std::span<const DesyncReport> explained_desyncs() const noexcept;

private:
    friend detail::SessionAccess;

    explicit Session(std::unique_ptr<detail::SessionImpl> impl) noexcept;
    [[nodiscard]] Result<> check_command_type(const detail::TypeInfo& type) const;

    std::unique_ptr<detail::SessionImpl> impl_;
};

} // namespace retick
