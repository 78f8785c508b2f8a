#include "client/client_session.hpp"

#include "client/late_join.hpp"
#include "session/endings.hpp"

#include <algorithm>

namespace retick::detail {

ClientSession::ClientSession(Transport& transport, std::optional<Game> game, GameFactory make_game,
                             const JoinOptions& options)
    : SessionBase(transport, options.local, {}),
      handshake_(context_, options, std::move(game), std::move(make_game)) {}

Ending ClientSession::leave_reason() const {
    return client_left();
}

SessionState ClientSession::live_state() const noexcept {
    switch (stage_) {
    case Stage::awaiting_connection:
    case Stage::awaiting_match_info:
    case Stage::awaiting_acceptance:
        return SessionState::connecting;
    case Stage::awaiting_start:
    case Stage::starting:
        return SessionState::waiting;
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

const char* ClientSession::situation() const noexcept {
    switch (live_state()) {
    case SessionState::connecting:
        return stage_ == Stage::awaiting_acceptance ? "waiting for JoinAccepted" : "waiting for MatchInfo";
    case SessionState::waiting:
        return "waiting for the match to start";
    case SessionState::downloading:
    case SessionState::catching_up:
        return "the client is joining late";
    case SessionState::running:
        return "the client is playing";
    default:
        return "the session is closing";
    }
}

void ClientSession::begin_frame(Time /*elapsed*/) {
    // The host had nothing to answer while the game was being made, however long that took.
    if (handshake_.take_made_game()) {
        host_->reset_silence(context_.now);
    }
}

void ClientSession::on_event(const TransportEvent& event) {
    if (stage_ == Stage::awaiting_connection && event.kind == TransportEvent::Kind::connected) {
        host_.emplace(transport_, event.connection, Side::host, context_.stats, context_.now);
        handshake_.send_hello(*host_);
        stage_ = Stage::awaiting_match_info;
    }
    if (!host_ || event.connection != host_->id() || stage_ == Stage::draining) {
        return;
    }
    if (event.kind == TransportEvent::Kind::disconnected) {
        host_->disconnect();
        lose_host({EndReason::connection_lost, "the connection to the host was closed"});
    } else if (event.kind == TransportEvent::Kind::message) {
        if (const Outcome received = receive(event); !received) {
            end(received.ending());
        }
    }
}

template <class Body>
Outcome ClientSession::on(const Body& body) {
    if constexpr (IsOneOf<Body, message::Checksum, message::ExchangeWorlds>) {
        if (checker_) {
            return checker_->on(body);
        }
    }
    return unexpected(body, situation());
}

Outcome ClientSession::receive(const TransportEvent& event) {
    Outcome received = host_->receive(event, context_.now, [&](const auto& body) { return on(body); });
    if (!received || stage_ != Stage::downloading || !host_->transfer().download.is_complete()) {
        return received;
    }
    if (Outcome loaded = load_state(context_, *host_); !loaded) {
        return loaded;
    }
    checker_.emplace(context_, *host_, id());
    stage_ = Stage::catching_up;
    return {};
}

Outcome ClientSession::on(const message::MatchInfo& info) {
    if (stage_ != Stage::awaiting_match_info) {
        return unexpected(info, situation());
    }
    stage_ = Stage::awaiting_acceptance;
    return handshake_.on(info, *host_);
}

Outcome ClientSession::on(const message::JoinAccepted& accepted) {
    if (stage_ != Stage::awaiting_acceptance) {
        return unexpected(accepted, situation());
    }
    if (Outcome valid = handshake_.on(accepted); !valid) {
        return valid;
    }
    host_players_ = accepted.host_players;
    token_ = accepted.players.empty() ? std::nullopt : std::optional{accepted.token};
    create_match(handshake_.take_game(), accepted.peer, accepted.players);
    host_->open(accepted.tag, handshake_.round_trip(), accepted.reads_zstd, *context_.match,
                context_.settings.tick_rate);
    pacing_.emplace(context_, host_->inputs());
    if (accepted.late) {
        stage_ = Stage::downloading;
        request_state(context_, *host_);
    } else {
        stage_ = Stage::awaiting_start;
        host_->inputs().receive_into(context_.match->log());
    }
    return {};
}

Outcome ClientSession::on(const message::Start& start) {
    if (stage_ == Stage::leaving) {
        return {}; // it crossed this client's `Leave`
    }
    if (stage_ != Stage::awaiting_start) {
        return unexpected(start, situation());
    }
    stage_ = Stage::starting;
    pacing_->schedule_start(start, players().empty());
    checker_.emplace(context_, *host_, id());
    start_giving_inputs(context_.match->start());
    return {};
}

Outcome ClientSession::on(const message::FirstInputTick& first) {
    if (stage_ == Stage::finishing || stage_ == Stage::leaving) {
        return {}; // it comes too late to matter
    }
    if (stage_ != Stage::awaiting_first_input_tick) {
        return unexpected(first, situation());
    }
    // A host that replaces late inputs does not wait for this message to arrive.
    const std::int64_t allowed_lateness = context_.settings.replace_late_inputs ? context_.limits().lag : 0;
    if (const Tick reached = context_.match->sim().tick();
        !players().empty() && first.tick + allowed_lateness < reached) {
        return protocol_error("the host asked for inputs from " + name_of(first.tick) +
                              " on, but the client is at " + name_of(reached));
    }
    stage_ = Stage::playing;
    start_giving_inputs(first.tick);
    report_start();
    return {};
}

void ClientSession::start_giving_inputs(Tick first) {
    if (!players().empty()) {
        pending_ = &context_.match->start_pending_inputs(players(), first);
        host_->inputs().send_from(*pending_, {first});
    }
}

Outcome ClientSession::on(const message::PeerEvent& event) {
    if (!context_.match) {
        return unexpected(event, situation());
    }
    context_.notices.peer_event(event);
    return {};
}

Outcome ClientSession::on(const message::InputTiming& timing) {
    if (!pacing_ || !context_.settings.adaptive_delay) {
        return unexpected(timing, pacing_ ? "adaptive_delay is off" : situation());
    }
    pacing_->on(timing);
    return {};
}

Outcome ClientSession::on(const message::WindowTooShort& report) {
    if (!context_.match) {
        return unexpected(report, situation());
    }
    context_.notices.window_too_short(context_.settings, report.needed_ticks);
    return {};
}

Outcome ClientSession::on(const message::Disconnect& disconnect) {
    host_->disconnect();
    const EndReason reason = disconnect.ending.reason;
    if (reason == EndReason::finished) {
        if (!context_.match || !context_.match->is_over()) {
            return protocol_error("the host finished the match before the client had confirmed its end tick");
        }
        context_.note_agreement(*context_.settings.end_tick); // this may have overtaken the last checksum
    }
    if (reason == EndReason::host_left && checker_ && stage_ != Stage::leaving) {
        stage_ = Stage::draining;
        host_ending_ = disconnect.ending;
        return {};
    }
    return disconnect.ending;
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
    if (stage_ != Stage::leaving && is_ready_to_leave()) {
        begin_leaving();
    }
    if (!context_.match) {
        return;
    }

    host_->inputs().update_estimates(context_.now);
    pacing_->adapt_delay();
    if (checker_) {
        simulate(elapsed);
        const Outcome in_sync = checker_->update();
        if (const Outcome outcome = in_sync ? trim_history() : in_sync; !outcome) {
            end(outcome.ending());
            return;
        }
    }
    send();
}

void ClientSession::send() {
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
        return handshake_.wait_for_host(elapsed);
    }
    if (stage_ == Stage::leaving && context_.now >= leave_deadline_) {
        return client_left();
    }
    const LocalOptions& options = context_.options;
    if (host_->silence(context_.now) >= options.timeout) {
        return silent_too_long(Side::host, options.timeout);
    }
    if (const auto change = context_.match ? host_->check_interruption(context_.now, options.interrupt_after)
                                           : std::nullopt) {
        context_.notices.peer_event({*change, PeerId::host, host_players_});
    }
    return {};
}

/// A client that was only waiting for `Disconnect` ends as if it had arrived.
void ClientSession::lose_host(const Ending& why) {
    if (checker_ && checker_->is_finished()) {
        end(match_finished(context_.settings));
    } else {
        end(stage_ == Stage::leaving ? client_left() : why);
    }
}

void ClientSession::simulate(Time elapsed) {
    MatchRunner& match = *context_.match;
    if (stage_ == Stage::starting && match.prepare(input_delay()) && pacing_->is_start_due()) {
        stage_ = Stage::playing;
        report_start();
        elapsed = {};
    }
    if (stage_ < Stage::catching_up || stage_ > Stage::playing) {
        match.rollback_if_mispredicted();
        return;
    }
    advance_match(elapsed, pacing_->advance_params(pending_ != nullptr));
    if (stage_ == Stage::catching_up && has_caught_up(context_, *host_)) {
        host_->send(message::CaughtUp{});
        stage_ = Stage::awaiting_first_input_tick;
    }
    if (match.is_over()) {
        stage_ = Stage::finishing;
    }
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
    match.log().drop_before(context_.settings.resync ? std::min(confirmed, checker_->agreed()) : confirmed);
    if (pending_ != nullptr) {
        pending_->drop_before(unacknowledged);
    }
    return {};
}

void ClientSession::begin_leaving() {
    if (!context_.match) {
        end(client_left());
        return;
    }
    host_->send(
        message::Leave{pending_ != nullptr ? pending_->first_incomplete_tick() : context_.match->start()});
    stage_ = Stage::leaving;
    leave_deadline_ = context_.now + context_.options.timeout;
}

/// Simulates what a host that has left had sent, so that this client confirms every tick that the host did.
void ClientSession::drain() {
    MatchRunner& match = *context_.match;
    match.local_input().assign({});
    match.advance({}, {.paced = false, .horizon = match.log().first_incomplete_tick()});
    if (match.sim().confirmed() >= match.log().first_incomplete_tick() || match.is_over()) {
        end(host_ending_);
    }
}

void ClientSession::disconnect_all(const Ending& ending) {
    if (host_) {
        host_->send(message::Disconnect{ending});
        host_->disconnect();
    }
}

JoinProgress ClientSession::join_progress() const noexcept {
    return context_.match ? late_join_progress(context_, *host_) : JoinProgress{};
}

void ClientSession::list_peers(std::vector<PeerStats>& peers) const {
    if (context_.match) {
        peers.push_back({.players = host_players_, .stalled_frames = context_.stats.stalled_frames});
        host_->fill_stats(peers.back(), context_.now);
    }
}

} // namespace retick::detail
