#include "host/host_session.hpp"

#include "host/migration/parting_inputs.hpp"
#include "match/election_times.hpp"
#include "match/reports/endings.hpp"
#include "match/settings.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>

namespace retick::detail {

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Admission admission)
    : local_(local), members_(members), match_(match), reports_(reports),
      clients_(local, endpoint, reports.notices,
               [this](const ClientRecord& client, const Ending& why) { on_leave(client, why); }),
      roster_(local, members, clients_, reports.notices), relay_(members, messages, clients_, roster_),
      handshake_(local, endpoint.transport, members, match, clients_, roster_, std::move(admission)),
      succession_(local, members, match, clients_, roster_) {}

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Game game,
                         const HostOptions& options)
    : HostSession(local, endpoint, members, match, messages, reports,
                  Admission{options.admit, options.assign_slots, options.entropy}) {
    const HostRules rules{.send_world = options.send_world,
                          .lobby = options.lobby,
                          .migrate_host = options.migrate_host,
                          .has_admit = options.admit != nullptr,
                          .has_assign_slots = options.assign_slots != nullptr,
                          .start_with =
                              options.start_with.value_or(options.lobby ? 1 : options.match.players),
                          .max_spectators = options.max_spectators,
                          .hold_slots_for = handshake_.may_send_tokens() ? options.hold_slots_for : Time{}};
    const PlayerSet players =
        options.wanted_slots.empty()
            ? SavedSeats{resumed_players_of(options.match, game.world), game.world}.choose(
                  PlayerSet::first(options.match.players), options.local_players,
                  local.options().profile.name, true)
            : lowest(options.wanted_slots, options.local_players);
    members.become_first_host(rules, players,
                              options.migrate_host ? std::optional{handshake_.new_token()} : std::nullopt,
                              local.options().profile);
    create_match(std::move(game), options.match);
}

HostSession::HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                         CurrentMatch& match, UserMessages& messages, Reports& reports, Takeover takeover)
    : HostSession(local, endpoint, members, match, messages, reports, std::move(takeover.admission)) {
    const Time now = local.now();
    match->runner().log() = std::move(takeover.log);
    match->pause().apply(takeover.pause, now);
    match->runner().become_host(members.players());
    const PeerId last_host = members.host();
    std::optional<LastHost> lost_host;
    if (const PeerInfo* const info = members.roster().find(last_host);
        info != nullptr && !info->players.empty() && !takeover.is_handover) {
        lost_host = {*info, takeover.host_last_heard + local.options().timeout,
                     takeover.host_last_heard + lobby_timeout_of(local.options())};
    }
    members.take_over(takeover.epoch, takeover.newcomers, takeover.is_handover,
                      takeover.has_started ? std::optional{now + members.rules().hold_slots_for}
                                           : std::nullopt);
    keep_parting_inputs(takeover.parting_inputs, members.roster().players(), match->runner().log());
    host_match();
    if (takeover.has_started) {
        hosted_->continue_started();
    }
    waiting_commands().add_encoded(takeover.parting_commands.encoded());
    takeover_.emplace(
        members, match, clients_, roster_, handshake_, *hosted_,
        std::max(takeover.host_last_heard + longest_standstill, now + shortest_wait_for_players),
        std::move(lost_host));
    succession_.on_takeover(last_host, std::move(takeover.voters));
    relay_.on_takeover();
    for (Takeover::Arrival& arrival : takeover.arrivals) {
        ClientRecord& client = clients_.accept(arrival.connection);
        client.connection().streams() = std::move(arrival.streams);
        if (const Outcome followed = arrival.follow ? take_in(client, *arrival.follow) : Outcome{};
            !followed) {
            clients_.disconnect(client, followed.ending());
        }
    }
}

void HostSession::create_match(Game game, MatchSettings settings) {
    const PlayerSet resumed = resumed_players_of(settings, game.world);
    match_.prepare_next(std::move(settings), resumed);
    const GameSignature signature = signature_of(game);
    match_.create(std::move(game), signature, match_.number() + 1, members_.rules().migrate_host);
    match_->runner().local_input().assign(members_.players(), match_->start());
    host_match();
}

void HostSession::host_match() {
    clients_.set_capacity(match_.settings().players + members_.rules().max_spectators);
    hosted_.emplace(local_, members_, *match_, clients_, reports_);
}

Result<> HostSession::set_paused(bool paused, PeerId asked_by) {
    if (live_state() != SessionState::running) {
        return Error{ErrorCode::invalid_argument, "only a running match can be paused"};
    }
    if (members_.roster().find(asked_by) == nullptr) {
        return Error{ErrorCode::not_found, name_of(asked_by) + " is not a peer of this session"};
    }
    hosted_->set_paused(paused, asked_by);
    return {};
}

Deposition HostSession::deposition() const {
    const ClientRecord* const rival = clients_.find_seated(members_.host());
    return {hosted_->phase(), rival != nullptr ? rival->connection().round_trip() : Time{}};
}

SessionState HostSession::live_state() const noexcept {
    if (is_in_lobby()) {
        return SessionState::waiting;
    }
    if (shutdown_ || hosted_->phase() == MatchPhase::finished) {
        return SessionState::closing;
    }
    return hosted_->is_running() ? SessionState::running : SessionState::waiting;
}

void HostSession::begin_frame(Time elapsed) {
    clients_.begin_frame(elapsed, std::exchange(ticks_confirmed_, 0));
    if (takeover_ && takeover_->is_over(local_.now())) {
        takeover_.reset();
        relay_.on_all_arrived();
    }
    if (next_match_ && (!takeover_ || takeover_->is_complete()) && !shutdown_) {
        change_match();
    }
}

void HostSession::on_leave(const ClientRecord& client, const Ending& why) {
    const bool is_returning = why.reason != EndReason::left && !client.seat().kick_reason &&
                              !(client.players() & clients_.claimed_slots()).empty();
    is_returning ? hosted_->authority().keep_players(client) : hosted_->authority().remove_players(client);
    if (members_.rules().migrate_host && why.reason == EndReason::left) {
        send_parting_inputs(*match_, client.active_players(), clients_);
    }
    // A stranger that never got to play must not keep others out.
    const bool has_played = hosted_->phase() != MatchPhase::waiting &&
                            (client.is(ClientStage::playing) || client.seat().is_rejoining);
    roster_.remove(client, why, has_played);
}

Outcome HostSession::run_frame(Time elapsed) {
    relay_.send_own(local_.options(), local_.ready_for() == announced_match());
    if (takeover_) {
        takeover_->update(local_.now());
    }
    start_if_ready();
    if (Outcome is_hosting = update_succession(); !is_hosting) {
        return is_hosting;
    }
    leave_if_ready();
    hosted_->simulate(elapsed);
    if (!shutdown_ && !members_.rules().lobby && hosted_->phase() == MatchPhase::finished) {
        shutdown_ = HostShutdown::at_end_tick();
    }
    update_clients(elapsed);
    if (Outcome is_trusted = hosted_->checkers().check_host(); !is_trusted) {
        return is_trusted;
    }
    if (is_in_lobby() && hosted_->phase() == MatchPhase::finished) {
        hosted_->report_finish();
    }
    uplink_.send(clients_, local_.now(), hosted_->take_progress());
    if (shutdown_ && shutdown_->update(clients_, local_.now())) {
        return final_ending();
    }
    hosted_->trim_history();
    return {};
}

Ending HostSession::final_ending() const {
    if (!shutdown_->is_leaving()) {
        return match_finished(*match_->end().tick());
    }
    return {EndReason::left, shutdown_->goodbye().message};
}

Time HostSession::patience_with_voters() const noexcept {
    return live_state() == SessionState::waiting ? lobby_timeout_of(local_.options())
                                                 : local_.options().timeout;
}

Outcome HostSession::update_succession() {
    if (!members_.rules().migrate_host) {
        hosted_->on_quorum(match_->start() + max_match_length); // there will be no next host
        return {};
    }
    // A host that is shutting down has confirmed its last tick, has handed over, or has no successor.
    if (Outcome is_hosting =
            shutdown_ ? Outcome{} : succession_.update(hosted_->phase(), patience_with_voters());
        !is_hosting) {
        return is_hosting;
    }
    hosted_->on_quorum(succession_.acknowledged());
    return {};
}

/// Whether the clients still lack something that a leaving host owes them.
bool HostSession::is_delivering() const {
    const bool has_commands =
        !shutdown_ && hosted_->phase() == MatchPhase::started && hosted_->has_undelivered_commands();
    const bool is_handing_over = members_.rules().migrate_host && !shutdown_ &&
                                 (!succession_.can_hand_over() ||
                                  (live_state() == SessionState::closing && !members_.successors().empty()));
    const auto is_successor_loading = [](const ClientRecord& client) {
        return client.is_successor() && client.is_loading() && !client.is(ClientStage::awaited);
    };
    return has_commands || is_handing_over ||
           std::any_of(clients_.begin(), clients_.end(), is_successor_loading);
}

void HostSession::leave_if_ready() {
    if (!local_.wants_to_leave() || (shutdown_ && shutdown_->is_leaving()) ||
        !local_.may_leave(is_delivering())) {
        return;
    }
    const Match& match = *match_;
    // The clients go at once if they can play on without this host, or have nothing to check.
    const bool hands_over = !members_.successors().empty() && !shutdown_;
    const bool ends_match = !hands_over && !is_in_lobby() &&
                            match.log().first_incomplete_tick() > match.start() &&
                            match_->pause().lasting_tick() != match.start();
    if (hands_over) {
        send_parting_inputs(match, match.log().slots() - (members_.roster().players() - members_.players()),
                            clients_);
        send_parting_commands(std::exchange(waiting_commands(), {}), clients_);
    }
    if (ends_match && hosted_->phase() != MatchPhase::finished) {
        hosted_->end_for_leaving();
    }
    shutdown_ =
        HostShutdown::on_leave(local_.now() + (ends_match ? local_.options().timeout : Time{}), hands_over);
}

void HostSession::update_clients(Time elapsed) {
    for (ClientRecord& client : clients_) {
        Outcome updated = clients_.check_timeouts(client, hosted_->allowed_silence(client),
                                                  hosted_->is_lobby_held_up_by(client));
        if (updated && client.is_admitted()) {
            roster_.check_interruption(client);
            updated = hosted_->update_client(client, elapsed);
        }
        const bool may_be_own_fault = !updated &&
                                      (updated.ending().reason == EndReason::timed_out ||
                                       updated.ending().reason == EndReason::connection_lost) &&
                                      members_.rules().migrate_host && !shutdown_ &&
                                      !succession_.hears_quorum(patience_with_voters());
        if (!updated && !may_be_own_fault) {
            clients_.disconnect(client, updated.ending());
        }
    }
}

void HostSession::on_confirmed(const ConfirmedStep& step) {
    ++ticks_confirmed_;
    hosted_->checkers().on_confirmed(step);
}

void HostSession::disconnect_all(const Ending& ending) {
    const bool is_passed_on = ending.reason == EndReason::cut_off ||
                              ending.reason == EndReason::host_replaced || ending.reason == EndReason::desync;
    clients_.disconnect_all({is_passed_on ? ending.reason : EndReason::host_left, ending.message});
}

} // namespace retick::detail
