// The data that all the parts of one session work on. It outlasts a match, and this peer's role.
#pragma once

#include "desync/checksum_schedule.hpp"
#include "desync/desync_log.hpp"
#include "lobby/roster.hpp"
#include "lobby/slot_table.hpp"
#include "lobby/user_messages.hpp"
#include "rollback/match_runner.hpp"
#include "session/notice_queue.hpp"

#include <algorithm>
#include <optional>

namespace retick::detail {

/// What a transport's sessions leave for the next. The transport owns it.
struct TransportHistory {
    std::optional<PeerAddress> last_host; ///< Empty if the transport could not say where that was.
};

struct PauseState {
    std::uint64_t serial = 0;
    std::optional<Tick> tick;
    std::optional<Time> ends_at; ///< Once the host has said that the match goes on.

    /// The tick from which the host holds its entries back.
    [[nodiscard]] std::optional<Tick> lasting_tick() const noexcept { return ends_at ? std::nullopt : tick; }
};

/// What there is to know of a match beside its runner and its settings.
struct MatchState {
    std::uint64_t number = 0; ///< Counts the session's matches.
    GameSignature game;       ///< The host's.
    Predictor replacer;       ///< Until this peer, as the host, takes it.
    std::vector<std::byte> neutral_input;
    PauseState pause;
    std::optional<Tick> early_end; ///< It takes the place of the settings' end tick.
    bool is_host_leaving = false;  ///< And that is why.
    bool has_reported_start = false;
    bool has_reported_finish = false;
};

struct SessionContext {
    SessionContext(Transport& sessions_transport, LocalOptions local, MatchSettings match_settings)
        : transport(sessions_transport), options(std::move(local)), settings(std::move(match_settings)) {}
    SessionContext(const SessionContext&) = delete;
    SessionContext& operator=(const SessionContext&) = delete;

    [[nodiscard]] TickLimits limits() const noexcept { return TickLimits{settings.tick_rate}; }
    /// The one that the game set.
    [[nodiscard]] int input_delay() const noexcept {
        return options.input_delay.value_or(settings.input_delay);
    }
    [[nodiscard]] std::optional<Tick> end_tick() const noexcept {
        return match_state.early_end ? match_state.early_end : settings.end_tick;
    }
    [[nodiscard]] ChecksumSchedule checksum_schedule() const noexcept {
        return {match->start(), settings.hash_interval, end_tick()};
    }
    /// Notes that another peer had the same hash on `tick`.
    void note_agreement(Tick tick) noexcept {
        stats.agreed_tick = std::max(stats.agreed_tick.value_or(tick), tick);
    }

    /// Ends the present match, if there is one. Nothing may refer to it any more.
    void drop_match();
    /// By the present settings.
    void create_match(Game game, const GameSignature& hosts_game, std::uint64_t number);
    void set_end(Tick end);

    // From here on, they tell the game.
    void pause_on(Tick tick);
    /// Lets the match go on, if the time for that has come.
    void end_pause_if_due();
    void update_roster(const message::RosterEntry& entry);
    /// The last host leaves the roster.
    void replace_host(PeerId new_host, bool is_handover);
    void remove_peer(PeerId peer, EndReason reason);
    /// These two do so once for each match.
    void report_start();
    void report_finish();

    [[nodiscard]] bool is_successor(PeerId peer) const;
    /// Tells the transport.
    void set_hosting(bool is_host) const;

    Transport& transport;
    TransportHistory* transport_history = nullptr;
    LocalOptions options;
    HostRules rules;
    Time now{}; ///< Of the current update.
    SessionStats stats;
    NoticeQueue notices;
    DesyncLog desyncs{notices};
    std::optional<Ending> ending;
    std::optional<Time> asked_to_leave_at;

    PeerId id = PeerId::none;
    PeerId host = PeerId::host;
    PlayerSet players;
    std::optional<RejoinToken> token; ///< A spectator has one too, to show to a new host.
    Roster roster;
    UserMessages messages;
    SlotTable slots;
    std::uint64_t epoch = 0; ///< Counts the migrations.
    std::vector<PeerId> successors;

    MatchSettings settings;
    MatchState match_state;
    std::optional<MatchRunner> match; ///< A client has none while it is being given one.
    std::function<void(const ConfirmedStep&)> on_confirmed;
    std::uint64_t next_event_id = 1; ///< For the next match.
};

} // namespace retick::detail
