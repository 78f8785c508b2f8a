// How a client goes over to a new host, or hands its match to the host that it becomes.
#include "client/client_session.hpp"

#include <algorithm>

namespace retick::detail {

bool ClientSession::may_migrate() const noexcept {
    return context_.rules.migrate_host && is_admitted() && stage_ != Stage::draining;
}

/// One that does not still takes part if the host falls silent, since the others may need its vote.
bool ClientSession::needs_host() const noexcept {
    const bool is_done = checker_ && checker_->is_finished() && !context_.rules.lobby;
    return may_migrate() && stage_ != Stage::leaving && !is_done;
}

message::Follow ClientSession::own_vote() const {
    const MatchState& state = context_.match_state;
    message::Follow vote{.peer = context_.id,
                         .token = context_.token.value_or(RejoinToken{}),
                         .epoch = context_.epoch,
                         .match_number = state.number,
                         .pause = {state.pause.serial, state.pause.lasting_tick()}};
    const Stage stage = stage_ == Stage::leaving ? stage_before_leaving_ : stage_;
    const bool has_assumed_match = stage == Stage::awaiting_acceptance && context_.match;
    const bool is_playing = stage == Stage::starting || stage == Stage::playing ||
                            (stage == Stage::finishing && state.has_reported_start);
    if (stage == Stage::awaiting_start || has_assumed_match || is_playing ||
        (stage == Stage::finished && state.has_reported_finish)) {
        const MatchRunner& match = *context_.match;
        const MatchPhase other = stage == Stage::finished ? MatchPhase::finished : MatchPhase::waiting;
        vote.phase = is_playing ? MatchPhase::started : other;
        vote.confirmed = match.sim().confirmed();
        vote.complete = match.log().first_incomplete_tick();
        vote.first_input = pending_ != nullptr ? pending_->origin() : vote.confirmed;
        vote.input_end = pending_ != nullptr ? pending_->first_incomplete_tick() : vote.confirmed;
    }
    return vote;
}

std::optional<Takeover> ClientSession::take_takeover() {
    std::optional<Takeover> takeover = election_.take_takeover();
    if (takeover) {
        host_->send(message::Moved{context_.id});
        host_->disconnect();
        takeover->admission = {handshake_.options().admit, handshake_.options().assign_slots};
    }
    return takeover;
}

Outcome ClientSession::adopt(Adoption adoption) {
    const message::NewHost& answer = adoption.answer;
    const std::optional<MatchPhase> phase = own_vote().phase;
    stage_ = stage_ == Stage::leaving ? stage_before_leaving_ : stage_; // it tells the new host again
    host_->send(message::Moved{adoption.host});
    host_->disconnect();
    forget_match();
    host_ = std::move(adoption.connection);
    redial_.remember_host(*host_->id());

    context_.epoch = answer.epoch;
    context_.replace_host(adoption.host, adoption.is_handover);
    const std::vector<PeerInfo> known{context_.roster.peers().begin(), context_.roster.peers().end()};
    for (const PeerInfo& info : known) {
        if (info.peer != context_.id &&
            std::find(answer.roster.begin(), answer.roster.end(), info.peer) == answer.roster.end()) {
            context_.remove_peer(info.peer, EndReason::connection_lost);
        }
    }
    context_.messages.mark_profile_changed(); // the last host may not have passed a change on

    const bool has_log = adoption.log.end().has_value();
    const bool needs_log = answer.continues && phase != MatchPhase::finished;
    if ((!phase && (has_log || answer.continues)) || (needs_log && !has_log)) {
        return protocol_error("the new host's answer does not fit the client's match");
    }
    if (Outcome applied = has_log ? adoption.log.apply_to(*context_.match, context_.limits()) : Outcome{};
        !applied) {
        return applied;
    }
    if (!answer.continues) {
        // The commands that the new host lacks wait for the match that it is about to offer.
        if (const InputLog* const pending = has_log ? context_.match->pending_inputs() : nullptr) {
            context_.match->reissue_pending_inputs(pending->first_incomplete_tick());
        }
        stage_ = Stage::awaiting_match_info;
        return {};
    }
    host_->open(answer.tag, adoption.round_trip, answer.reads_zstd, *context_.match,
                context_.settings.tick_rate);
    pacing_.emplace(context_, host_->inputs());
    return needs_log ? continue_match(answer) : Outcome{};
}

Outcome ClientSession::continue_match(const message::NewHost& answer) {
    MatchRunner& match = *context_.match;
    const InputLog* const pending = match.pending_inputs();
    const Tick confirmed = match.sim().confirmed();
    const bool has_such_inputs = pending != nullptr
                                     ? answer.first_input >= std::max(confirmed, pending->origin()) &&
                                           answer.first_input <= pending->first_incomplete_tick()
                                     : context_.players.empty() || answer.first_input == confirmed;
    if (!has_such_inputs || answer.checked_from < confirmed ||
        answer.checked_from > context_.end_tick().value_or(answer.checked_from)) {
        return protocol_error("the new host asked for inputs from " + name_of(answer.first_input) +
                              " and checksums from " + name_of(answer.checked_from) + ", when " +
                              name_of(confirmed) + " is confirmed");
    }
    host_->inputs().receive_into(match.log());
    if (pending != nullptr) {
        pending_ = &match.reissue_pending_inputs(answer.first_input);
        host_->inputs().send_from(*pending_, answer.first_input);
    } else {
        start_giving_inputs(answer.first_input);
    }
    if (stage_ <= Stage::starting) {
        stage_ = Stage::starting;
        pacing_->schedule_start({});
    }
    context_.match_state.early_end.reset(); // the new host may have yet to reach it, and says so when it has
    checker_.emplace(context_, *host_, answer.checked_from);
    return {};
}

} // namespace retick::detail
