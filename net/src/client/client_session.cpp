#include "client/client_session.hpp"

#include "client/late_join.hpp"
#include "client/match_course.hpp"
#include "migration/election_times.hpp"
#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {

ClientSession::ClientSession(SessionContext& context, std::optional<Game> game, GameFactory make_game,
                             const JoinOptions& options)
    : SessionRole(context), handshake_(context, options, std::move(game), std::move(make_game)),
      redial_(context), election_(context) {}

Ending ClientSession::leave_reason() const {
    return client_left();
}

SessionState ClientSession::live_state() const noexcept {
    switch (stage_) {
    case Stage::awaiting_connection:
    case Stage::awaiting_match_info:
    case Stage::awaiting_acceptance:
        return is_admitted() ? SessionState::waiting : SessionState::connecting;
    case Stage::awaiting_start:
    case Stage::starting:
    case Stage::finished:
        return SessionState::waiting;
    case Stage::loading_world:
    case Stage::downloading:
        return SessionState::downloading;
    case Stage::catching_up:
    case Stage::awaiting_first_input_tick:
        return SessionState::catching_up;
    case Stage::playing:
        return SessionState::running;
    default:
        return SessionState::closing;
    }
}

void ClientSession::begin_frame(Time /*elapsed*/) {
    if (!host_) {
        redial_.dial_if_needed();
    }
    // The host had nothing to answer while the game was being made, however long that took.
    if (handshake_.take_made_game()) {
        host_->reset_silence(context_.now);
    }
}

void ClientSession::on_connected(ConnectionId connection) {
    if (stage_ == Stage::awaiting_connection && redial_.leads_to_host(connection)) {
        host_ = std::make_unique<Connection>(context_.transport, connection, Side::host, context_.stats,
                                             context_.now);
        redial_.remember_host(connection);
        handshake_.send_hello(*host_);
        stage_ = Stage::awaiting_match_info;
    } else if (redial_.is_needed() && !context_.rules.migrate_host) {
        context_.transport.disconnect(connection); // the transport accepts connections only in order to dial
    }
}

void ClientSession::on_event(const TransportEvent& event) {
    if (event.kind == TransportEvent::Kind::connected) {
        on_connected(event.connection);
    }
    if (!host_ || stage_ == Stage::draining) {
        return;
    }
    Outcome outcome;
    if (event.connection != host_->id()) {
        outcome = context_.rules.migrate_host ? election_.on_event(event) : Outcome{};
        if (std::optional<Adoption> adoption = election_.take_adoption()) {
            outcome = adopt(std::move(*adoption));
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        host_->disconnect();
        if (!needs_host() || !election_.begin_for_closed_connection(*host_, false)) {
            const bool has_said_nothing = stage_ == Stage::awaiting_match_info && !is_admitted();
            lose_host({EndReason::connection_lost,
                       has_said_nothing
                           ? "the connection to the host was closed with no answer: does the host encrypt?"
                           : "the connection to the host was closed"});
        }
    } else if (event.kind == TransportEvent::Kind::message) {
        outcome = receive(event);
    }
    if (outcome) {
        return;
    }
    if (redial_.is_needed() && stage_ == Stage::awaiting_match_info && !is_admitted() &&
        outcome.ending().reason == EndReason::host_left) { // the host's last session is still closing
        redial_.hang_up();
        host_.reset();
        stage_ = Stage::awaiting_connection;
    } else {
        end(outcome.ending());
    }
}

void ClientSession::run_frame(Time elapsed) {
    if (stage_ == Stage::draining) {
        drain();
        return;
    }
    if (const Outcome connected = check_connection(elapsed); !connected) {
        lose_host(connected.ending());
        return;
    }
    if (election_.has_voted() || election_.has_won()) {
        return;
    }
    if (!election_.is_running()) {
        send_messages();
        leave_if_ready();
    }
    if (!pacing_ || context_.ending) {
        return;
    }

    host_->inputs().update_estimates(context_.now);
    pacing_->adapt_delay();
    if (checker_) {
        simulate(elapsed);
        if (const Outcome checked = check_match(); !checked) {
            end(checked.ending());
            return;
        }
    }
    send_inputs();
}

void ClientSession::send_messages() {
    if (!is_admitted() || stage_ == Stage::leaving) {
        return;
    }
    if (context_.messages.take_profile_change(context_.options.profile)) {
        host_->send(message::SetProfile{context_.options.profile});
    }
    for (const message::UserMessage& user : context_.messages.take_outgoing(false)) {
        host_->send(user);
    }
}

void ClientSession::send_inputs() {
    // A client sends too little for its inputs to need thinning out.
    StateUpload& upload = host_->transfer().upload;
    host_->send_inputs(context_.now, {.has_progressed = context_.match->take_progress(),
                                      .measure_often = upload.is_active()});
    upload.update(context_.now, host_->inputs().queue_delay(), host_->inputs().resend_timeout());
    for (int chunks = 0; chunks < max_chunks_per_update && upload.send_chunk(context_.now); ++chunks) {
    }
}

Outcome ClientSession::check_connection(Time elapsed) {
    if (!host_) {
        return handshake_.wait_for_host(elapsed, redial_.is_needed());
    }
    if (stage_ == Stage::leaving && context_.now >= leave_deadline_) {
        return client_left();
    }
    const LocalOptions& options = context_.options;
    if (context_.rules.migrate_host) {
        if (may_migrate() && host_->silence(context_.now) >= silence_of_a_lost_host(options)) {
            election_.begin_for_silent_host(*host_);
        }
        if (election_.is_running() && stage_ == Stage::awaiting_acceptance) {
            handshake_.assume_acceptance();
        }
        if (Outcome elected = election_.update(*host_, own_vote()); !elected) {
            return is_admitted() && !own_vote().phase && elected.ending().reason == EndReason::cut_off
                       ? lost_host_while_joining()
                       : elected;
        }
    }
    if (host_->silence(context_.now) >= options.timeout && !election_.is_running()) {
        return silent_too_long(Side::host, options.timeout);
    }
    if (const auto change =
            is_admitted() ? host_->check_interruption(context_.now, options.interrupt_after) : std::nullopt) {
        context_.notices.peer_event({*change, context_.host, context_.roster.players_of(context_.host)});
    }
    return {};
}

/// A client that was only waiting for `Disconnect` ends as if it had arrived.
void ClientSession::lose_host(const Ending& why) {
    if (checker_ && checker_->is_finished()) {
        end(context_.match_state.is_host_leaving ? host_left() : match_finished(*context_.end_tick()));
    } else {
        end(stage_ == Stage::leaving ? client_left() : why);
    }
}

void ClientSession::start_giving_inputs(Tick first) {
    if (!context_.players.empty()) {
        pending_ = &context_.match->start_pending_inputs(context_.players, first);
        host_->inputs().send_from(*pending_, first);
    }
}

void ClientSession::simulate(Time elapsed) {
    MatchRunner& match = *context_.match;
    if (const std::optional<Tick> limit = match.sim().confirm_limit()) {
        match.sim().set_confirm_limit(std::max(*limit, host_->inputs().remote_confirm_limit()));
    }
    if (stage_ == Stage::starting && match.prepare(input_delay()) && pacing_->is_start_due()) {
        stage_ = Stage::playing;
        context_.report_start();
        elapsed = {};
    }
    if (stage_ < Stage::catching_up || stage_ > Stage::playing) {
        match.rollback_if_mispredicted();
        return;
    }
    overrule_false_finish(context_, host_->inputs());
    advance_match(context_, elapsed, pacing_->advance_params(pending_ != nullptr), stage_ == Stage::playing);
    if (stage_ == Stage::catching_up && has_caught_up(context_, *host_)) {
        host_->send(message::CaughtUp{});
        stage_ = Stage::awaiting_first_input_tick;
    }
    if (match.is_over()) {
        stage_ = Stage::finishing;
    }
}

Outcome ClientSession::check_match() {
    if (Outcome in_sync = checker_->update(); !in_sync) {
        return in_sync;
    }
    if (stage_ != Stage::finishing || !checker_->is_finished() || !context_.rules.lobby ||
        context_.match_state.is_host_leaving) {
        return trim_history();
    }
    host_->send(message::Finished{});
    host_->inputs().stop();
    checker_.reset();
    stage_ = Stage::finished;
    context_.report_finish();
    return {};
}

Outcome ClientSession::trim_history() {
    MatchRunner& match = *context_.match;
    const Tick confirmed = match.sim().confirmed();
    // The host may have replaced an input that it has yet to receive, and still needs its commands.
    const Tick unacknowledged =
        pending_ != nullptr ? std::min(host_->inputs().acknowledged(), confirmed) : confirmed;
    if (const int limit = 2 * context_.limits().lag;
        confirmed - std::min(unacknowledged, checker_->agreed()) > limit) {
        return over_limit("the host has left more than " + std::to_string(limit) +
                          " ticks of inputs or checksums unanswered");
    }
    // A client that becomes the host must serve those that are behind it.
    const Tick needed = confirmed - (context_.rules.migrate_host ? context_.limits().input_lead : 0);
    match.log().drop_before(context_.settings.resync ? std::min(needed, checker_->agreed()) : needed);
    if (pending_ != nullptr) {
        pending_->drop_before(unacknowledged);
    }
    return {};
}

void ClientSession::leave_if_ready() {
    if (!context_.asked_to_leave_at || stage_ == Stage::leaving) {
        return;
    }
    const bool has_commands = context_.match && context_.match->local_input().has_waiting_commands();
    if (!is_ready_to_leave(has_commands)) {
        if (context_.match->is_stopped()) {
            context_.match->sample_next_input();
        }
    } else if (!context_.match) {
        end(client_left());
    } else {
        const bool gives_inputs = pending_ != nullptr && stage_ != Stage::finished;
        host_->send(
            message::Leave{gives_inputs ? pending_->first_incomplete_tick() : context_.match->start()});
        stage_before_leaving_ = std::exchange(stage_, Stage::leaving);
        leave_deadline_ = context_.now + context_.options.timeout;
    }
}

/// Simulates what a host that has left had sent, so that this client confirms every tick that the host did.
void ClientSession::drain() {
    MatchRunner& match = *context_.match;
    match.local_input().assign({});
    match.sim().set_confirm_limit({});
    match.set_pause(context_.match_state.pause.lasting_tick());
    match.advance({}, {.paced = false, .horizon = match.log().first_incomplete_tick()});
    if (match.sim().confirmed() >= match.log().first_incomplete_tick() || match.is_stopped()) {
        end(host_ending_);
    }
}

void ClientSession::forget_match() {
    checker_.reset();
    pacing_.reset();
    pending_ = nullptr;
}

void ClientSession::disconnect_all(const Ending& ending) {
    election_.stop();
    if (host_) {
        host_->send(message::Disconnect{ending});
        host_->disconnect();
    } else {
        redial_.hang_up();
    }
}

JoinProgress ClientSession::join_progress() const noexcept {
    return pacing_ ? late_join_progress(context_, *host_) : JoinProgress{};
}

void ClientSession::list_peers(std::vector<PeerStats>& peers) const {
    if (is_admitted()) {
        peers.push_back({.peer = context_.host,
                         .players = context_.roster.players_of(context_.host),
                         .stalled_frames = context_.stats.stalled_frames});
        host_->fill_stats(peers.back(), context_.now);
    }
}

} // namespace retick::detail
