#include "client/client_session.hpp"

#include "client/late_join.hpp"
#include "client/match_course.hpp"
#include "match/election_times.hpp"
#include "match/reports/endings.hpp"
#include "match/settings.hpp"

#include <algorithm>

namespace retick::detail {

ClientSession::ClientSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                             CurrentMatch& match, UserMessages& messages, Reports& reports,
                             TransportHistory& history, JoinPlan plan)
    : local_(local), endpoint_(endpoint), members_(members), match_(match), messages_(messages),
      reports_(reports), handshake_(local, endpoint.transport, members, match, std::move(plan)),
      redial_(endpoint.transport, history), reconnect_(local, endpoint.transport, members, history),
      election_(local, endpoint, members, match) {}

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

std::uint64_t ClientSession::upcoming_match() const noexcept {
    if (stage_ <= Stage::awaiting_acceptance) {
        return whichever_match;
    }
    if (stage_ == Stage::finishing || stage_ == Stage::finished) {
        return match_.number() + 1;
    }
    return stage_ <= Stage::starting ? match_.number() : 0;
}

bool ClientSession::is_between_matches() const noexcept {
    return (stage_ >= Stage::loading_world && stage_ <= Stage::starting) || stage_ == Stage::finished ||
           (stage_ == Stage::awaiting_acceptance && members_.rules().lobby);
}

void ClientSession::begin_frame(Time /*elapsed*/) {
    if (!host_) {
        redial_.dial_if_needed();
    }
    // The host had nothing to answer while the game was being made, however long that took.
    if (handshake_.take_made_game()) {
        host_->reset_silence(local_.now());
    }
}

void ClientSession::on_connected(ConnectionId connection) {
    if (stage_ == Stage::awaiting_connection && redial_.leads_to_host(connection)) {
        host_ = std::make_unique<Connection>(endpoint_, connection, Side::host, local_.now());
        redial_.remember_host(connection);
        handshake_.send_hello(*host_);
        stage_ = Stage::awaiting_match_info;
    } else if (!members_.rules().migrate_host) {
        endpoint_.transport.disconnect(connection); // the transport accepts connections only in order to dial
    }
}

Outcome ClientSession::on_closed() {
    host_->disconnect();
    const bool is_done = checker_ && checker_->is_finished() && !members_.rules().lobby;
    if (reconnect_.is_possible() && !is_done) {
        // A vote binds this client until its candidate answers, so the host is dialled first.
        election_due_ =
            election_due_.value_or(local_.now() + patience_with_a_closed_host(host_->round_trip()));
        return {};
    }
    if (needs_host() && election_.begin_for_closed_connection(*host_, false)) {
        return {};
    }
    const bool has_said_nothing = stage_ == Stage::awaiting_match_info && !is_admitted();
    return ending_without_host(
        {EndReason::connection_lost,
         has_said_nothing ? "the connection to the host was closed with no answer: does the host encrypt?"
                          : "the connection to the host was closed"});
}

Outcome ClientSession::on_event(const TransportEvent& event) {
    if (host_ && reconnect_.take(event, *host_)) {
        return {};
    }
    if (event.kind == TransportEvent::Kind::connected) {
        on_connected(event.connection);
    }
    if (!host_ || stage_ == Stage::draining) {
        return {};
    }
    Outcome outcome;
    if (event.connection != host_->id() && !reconnect_.is_last_connection(event.connection)) {
        outcome = members_.rules().migrate_host ? election_.on_event(event) : Outcome{};
        if (std::optional<Adoption> adoption = election_.take_adoption()) {
            outcome = adopt(std::move(*adoption));
        }
    } else if (event.kind == TransportEvent::Kind::disconnected) {
        return on_closed();
    } else if (event.kind == TransportEvent::Kind::message) {
        election_.on_host_heard();
        election_due_.reset();
        outcome = receive(event);
    }
    if (!outcome && redial_.is_needed() && stage_ == Stage::awaiting_match_info && !is_admitted() &&
        outcome.ending().reason == EndReason::host_left) { // the host's last session is still closing
        host_->disconnect();
        redial_.hang_up();
        host_.reset();
        stage_ = Stage::awaiting_connection;
        return {};
    }
    return outcome;
}

Outcome ClientSession::run_frame(Time elapsed) {
    if (stage_ == Stage::draining) {
        return drain();
    }
    if (const Outcome connected = check_connection(elapsed); !connected) {
        return ending_without_host(connected.ending());
    }
    if (election_.has_voted() || election_.has_won()) {
        return {};
    }
    acknowledge_voters();
    if (!election_.is_running()) {
        send_messages();
        if (Outcome stays = leave_if_ready(); !stays) {
            return stays;
        }
    }
    if (!pacing_) {
        return {};
    }

    host_->inputs().update_estimates(local_.now());
    pacing_->adapt_delay();
    if (checker_) {
        simulate(elapsed);
        if (Outcome checked = check_match(); !checked) {
            return checked;
        }
    }
    send_inputs();
    return {};
}

void ClientSession::send_messages() {
    if (!is_admitted() || stage_ == Stage::leaving) {
        return;
    }
    if (messages_.take_profile_change(local_.options().profile)) {
        host_->send(message::SetProfile{local_.options().profile,
                                        local_.ready_for() == whichever_match ? 0 : local_.ready_for()});
    }
    for (message::UserMessage& user : messages_.take_outgoing(false)) {
        host_->send(user);
        if (members_.rules().migrate_host) {
            messages_.keep(std::move(user), members_.roster().last_id(), 2 * local_.options().timeout);
        }
    }
}

void ClientSession::acknowledge_voters() {
    const message::Voters& voters = members_.voters();
    if (voters.position.epoch == members_.epoch() && voters.serial > voters_acknowledged_) {
        voters_acknowledged_ = voters.serial;
        host_->send(message::VotersReceived{voters.serial});
    }
}

void ClientSession::send_inputs() {
    if (const Tick complete = match_->log().first_incomplete_tick(); complete > match_->start()) {
        acknowledged_ = std::max(acknowledged_, LogPosition{members_.epoch(), match_.number(), complete});
    }
    // A client sends too little for its inputs to need thinning out.
    StateUpload& upload = host_->transfer().upload;
    host_->send_inputs(local_.now(), {.has_progressed = match_->runner().take_progress(),
                                      .measure_often = upload.is_active()});
    upload.update(local_.now(), host_->inputs().queue_delay(), host_->inputs().resend_timeout());
    for (int chunks = 0; chunks < max_chunks_per_update && upload.send_chunk(local_.now()); ++chunks) {
    }
}

Outcome ClientSession::check_connection(Time elapsed) {
    if (!host_) {
        return handshake_.wait_for_host(elapsed, redial_.is_needed());
    }
    if (stage_ == Stage::leaving && local_.now() >= leave_deadline_) {
        return client_left();
    }
    const LocalOptions& options = local_.options();
    if (!has_host_said_goodbye_) {
        reconnect_.update(*host_);
    }
    if (Outcome elected = members_.rules().migrate_host ? run_election() : Outcome{}; !elected) {
        return elected;
    }
    if (const Time limit = is_between_matches() ? lobby_timeout_of(options) : options.timeout;
        host_->silence(local_.now()) >= limit && !election_.is_running()) {
        return host_->is_connected()
                   ? silent_too_long(Side::host, limit)
                   : Ending{EndReason::connection_lost, "the connection to the host was closed"};
    }
    if (const auto change = is_admitted() && !members_.is_deposed()
                                ? host_->check_interruption(local_.now(), options.interrupt_after)
                                : std::nullopt) {
        members_.note_silence({*change, members_.host(), members_.roster().players_of(members_.host())});
    }
    return {};
}

/// A client that was only waiting for `Disconnect` ends as if it had arrived.
Ending ClientSession::ending_without_host(const Ending& why) const {
    if (checker_ && checker_->is_finished()) {
        return match_->end().is_host_leaving() ? host_left() : match_finished(*match_->end().tick());
    }
    return stage_ == Stage::leaving ? client_left() : why;
}

void ClientSession::start_pacing() {
    pacing_.emplace(local_, *match_, host_->inputs(), members_.players().empty());
}

void ClientSession::start_checking(Tick from) {
    checker_.emplace(*match_, match_->runner(), local_.options(), reports_.desyncs, *host_, members_.id(),
                     from);
}

void ClientSession::start_giving_inputs(Tick first) {
    if (!members_.players().empty()) {
        pending_ = &match_->runner().start_pending_inputs(members_.players(), first);
        host_->inputs().send_from(*pending_, first);
    }
}

void ClientSession::simulate(Time elapsed) {
    MatchRunner& match = match_->runner();
    match_->confirm_limit().raise_to(host_->inputs().remote_confirm_limit());
    if (stage_ == Stage::starting && match.prepare(pacing_->input_delay()) && pacing_->is_start_due()) {
        stage_ = Stage::playing;
        match_->report_start(members_.id(), members_.players());
        elapsed = {};
    }
    if (stage_ < Stage::catching_up || stage_ > Stage::playing) {
        match.rollback_if_mispredicted();
        return;
    }
    overrule_false_finish(*match_, host_->inputs());
    match_->advance(local_.now(), elapsed, pacing_->advance_params(pending_ != nullptr),
                    stage_ == Stage::playing);
    if (stage_ == Stage::catching_up && has_caught_up(*match_, *host_)) {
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
    if (stage_ != Stage::finishing || !checker_->is_finished() || !members_.rules().lobby ||
        match_->end().is_host_leaving()) {
        return trim_history();
    }
    host_->send(message::Finished{});
    host_->inputs().stop();
    checker_.reset();
    stage_ = Stage::finished;
    match_->report_finish();
    return {};
}

Outcome ClientSession::trim_history() {
    MatchRunner& match = match_->runner();
    const Tick confirmed = match.sim().confirmed();
    // The host may have replaced an input that it has yet to receive, and still needs its commands.
    const Tick unacknowledged =
        pending_ != nullptr ? std::min(host_->inputs().acknowledged(), confirmed) : confirmed;
    if (const int limit = 2 * match_->limits().lag;
        confirmed - std::min(unacknowledged, checker_->agreed()) > limit) {
        return over_limit("the host has left more than " + std::to_string(limit) +
                          " ticks of inputs or checksums unanswered");
    }
    // A client that becomes the host must serve those that are behind it.
    const Tick needed = confirmed - (members_.rules().migrate_host ? match_->limits().input_lead : 0);
    match.log().drop_before(match_.settings().resync ? std::min(needed, checker_->agreed()) : needed);
    if (pending_ != nullptr) {
        pending_->drop_before(unacknowledged);
    }
    return {};
}

Outcome ClientSession::leave_if_ready() {
    if (!local_.wants_to_leave() || stage_ == Stage::leaving) {
        return {};
    }
    if (!match_) {
        return client_left();
    }
    MatchRunner& match = match_->runner();
    if (local_.may_leave(stage_ >= Stage::starting && stage_ <= Stage::playing &&
                         match.local_input().has_waiting_commands())) {
        const bool gives_inputs = pending_ != nullptr && stage_ != Stage::finished;
        host_->send(message::Leave{gives_inputs ? pending_->first_incomplete_tick() : match.start()});
        stage_before_leaving_ = std::exchange(stage_, Stage::leaving);
        leave_deadline_ = local_.now() + local_.options().timeout;
    } else if (match.is_stopped()) {
        match.sample_next_input();
    }
    return {};
}

/// Simulates what a host that has left had sent, so that this client confirms every tick that the host did.
Outcome ClientSession::drain() {
    MatchRunner& match = match_->runner();
    match.local_input().assign({});
    match_->confirm_limit().raise_to(host_->inputs().remote_confirm_limit());
    match_->pause().on_host_gone();
    const Tick complete = match.log().first_incomplete_tick();
    const Tick last = std::min(complete, match.sim().confirm_limit().value_or(complete));
    match.advance({}, {.paced = false, .horizon = last});
    if (match.sim().confirmed() >= last || match.is_stopped()) {
        return host_ending_;
    }
    return {};
}

void ClientSession::forget_match() {
    checker_.reset();
    pacing_.reset();
    pending_ = nullptr;
    parting_inputs_.clear();
    parting_commands_ = {};
}

void ClientSession::disconnect_all(const Ending& ending) {
    const bool resigns = members_.rules().migrate_host && is_admitted() && !election_.has_voted();
    election_.stop();
    reconnect_.stop();
    if (host_) {
        if (resigns) {
            host_->send(message::Resign{});
        }
        host_->send(message::Disconnect{ending});
        host_->disconnect();
    } else {
        redial_.hang_up();
    }
}

JoinProgress ClientSession::join_progress() const noexcept {
    return pacing_ ? late_join_progress(*match_, *host_) : JoinProgress{};
}

void ClientSession::list_peers(std::vector<PeerStats>& peers) const {
    if (is_admitted()) {
        peers.push_back({.peer = members_.host(),
                         .players = members_.roster().players_of(members_.host()),
                         .stalled_frames = reports_.stats.stalled_frames});
        host_->fill_stats(peers.back(), local_.now());
    }
}

} // namespace retick::detail
