// How a client goes over to a new host, or hands its match to the host that it becomes.
#include "client/client_session.hpp"
#include "match/election_times.hpp"
#include "match/reports/endings.hpp"
#include "match/settings.hpp"

#include <algorithm>

namespace retick::detail {

ClientSession::ClientSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members,
                             CurrentMatch& match, UserMessages& messages, Reports& reports,
                             TransportHistory& history, JoinPlan plan, const Deposition& deposition)
    : ClientSession(local, endpoint, members, match, messages, reports, history, std::move(plan)) {
    handshake_.continue_after_hosting();
    has_host_said_goodbye_ = true;
    host_ = std::make_unique<Connection>(endpoint, std::nullopt, Side::host, local.now());
    host_->open(0, deposition.round_trip, false, match->runner(), match.settings().tick_rate);
    if (deposition.phase == MatchPhase::waiting) {
        stage_ = Stage::awaiting_start;
    } else if (match->has_reported_finish()) {
        stage_ = Stage::finished;
    } else {
        pending_ = &match->runner().become_client();
        stage_ = deposition.phase == MatchPhase::finished ? Stage::finishing
                 : match->has_reported_start()            ? Stage::playing
                                                          : Stage::starting;
    }
    election_.begin_for_closed_connection(*host_, false);
}

Outcome ClientSession::run_election() {
    const LocalOptions& options = local_.options();
    if (election_due_ && local_.now() >= *election_due_) {
        election_due_.reset();
        void(needs_host() && election_.begin_for_closed_connection(*host_, false));
    }
    // A peer that is still in the match asks sooner, and may need this one.
    const bool may_be_loading = is_between_matches() && stage_ != Stage::starting && !election_.has_votes();
    if (may_migrate() &&
        host_->silence(local_.now()) >= (may_be_loading ? silence_of_a_host_lost_in_the_lobby(options)
                                                        : silence_of_a_lost_host(options))) {
        election_.begin_for_silent_host(*host_);
    }
    // Its candidate may have finished and gone, with no answer.
    if (const std::optional<Tick> end = checker_ ? match_->end().tick() : std::nullopt;
        end && !members_.rules().lobby && host_->inputs().remote_confirm_limit() >= *end &&
        host_->silence(local_.now()) < options.interrupt_after) {
        election_.release_vote();
    }
    if (election_.is_running() && stage_ == Stage::awaiting_acceptance) {
        handshake_.assume_acceptance();
    }
    Time patience = options.timeout;
    if (members_.is_deposed()) {
        patience *= 2; // whatever cut it off may not be over
    } else if (is_between_matches() && !has_host_said_goodbye_) {
        patience = lobby_timeout_of(options);
    } else if (members_.rules().lobby && match_ && match_->runner().is_stopped() && !has_host_said_goodbye_) {
        patience += silence_of_a_host_lost_in_the_lobby(options); // the others may have finished
    }
    Outcome elected = election_.update(*host_, own_vote(), patience);
    const bool was_joining =
        !elected && is_admitted() && !own_vote().phase && elected.ending().reason == EndReason::cut_off;
    return was_joining ? lost_host_while_joining() : elected;
}

bool ClientSession::may_migrate() const noexcept {
    return members_.rules().migrate_host && is_admitted() && stage_ != Stage::draining;
}

/// One that does not still takes part if the host falls silent, since the others may need its vote.
bool ClientSession::needs_host() const noexcept {
    const bool is_done = checker_ && checker_->is_finished() && !members_.rules().lobby;
    return may_migrate() && stage_ != Stage::leaving && !is_done;
}

message::Follow ClientSession::own_vote() const {
    message::Follow vote{.peer = members_.id(),
                         .token = members_.token().value_or(RejoinToken{}),
                         .epoch = members_.epoch(),
                         .match_number = match_.number(),
                         .pause = match_ ? match_->pause().latest_change() : message::Pause{},
                         .last_id = members_.roster().last_id(),
                         .acknowledged = acknowledged_,
                         .voters = members_.voters()};
    const Stage stage = stage_ == Stage::leaving ? stage_before_leaving_ : stage_;
    const bool has_assumed_match = stage == Stage::awaiting_acceptance && match_;
    const bool is_playing = stage == Stage::starting || stage == Stage::playing ||
                            (stage == Stage::finishing && match_->has_reported_start());
    if (stage == Stage::awaiting_start || has_assumed_match || is_playing ||
        (stage == Stage::finished && match_->has_reported_finish())) {
        const MatchRunner& match = match_->runner();
        const MatchPhase other = stage == Stage::finished ? MatchPhase::finished : MatchPhase::waiting;
        vote.phase = is_playing ? MatchPhase::started : other;
        vote.confirmed = match.sim().confirmed();
        vote.oldest = match.log().oldest();
        vote.complete = match.log().first_incomplete_tick();
        vote.first_input = pending_ != nullptr ? pending_->origin() : vote.confirmed;
        vote.input_end = pending_ != nullptr ? pending_->first_incomplete_tick() : vote.confirmed;
    }
    return vote;
}

std::optional<Takeover> ClientSession::take_takeover() {
    std::optional<Takeover> takeover = election_.take_takeover();
    if (takeover) {
        reconnect_.stop();
        host_->send(message::Moved{members_.id()});
        host_->disconnect();
        takeover->parting_inputs = std::move(parting_inputs_);
        takeover->parting_commands = std::move(parting_commands_);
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
    reconnect_.stop();
    has_host_said_goodbye_ = false;
    election_due_.reset();
    forget_match();
    host_ = std::move(adoption.connection);
    redial_.remember_host(*host_->id());
    voters_acknowledged_ = 0;

    if (members_.is_deposed()) {
        messages_.on_new_id(members_.id());
    }
    members_.follow(adoption.host, answer, adoption.is_handover);
    messages_.mark_profile_changed(); // the last host may not have passed a change on
    for (const message::UserMessage& user : messages_.repeats()) {
        host_->send(user);
    }

    const bool has_log = adoption.log.end().has_value();
    const bool needs_log = answer.continues && phase != MatchPhase::finished;
    if ((!phase && (has_log || answer.continues)) || (needs_log && !has_log)) {
        return protocol_error("the new host's answer does not fit the client's match");
    }
    if (Outcome applied = has_log
                              ? adoption.log.apply_to(match_->runner().log(), match_->sim(), match_->limits())
                              : Outcome{};
        !applied) {
        return applied;
    }
    if (!answer.continues) {
        // The commands that the new host lacks wait for the match that it is about to offer.
        const InputLog* const pending = match_ ? match_->runner().pending_inputs() : nullptr;
        if (pending != nullptr && pending->slots().size() == std::ssize(answer.command_totals)) {
            match_->runner().take_back_commands(answer.command_totals);
        }
        stage_ = Stage::awaiting_match_info;
        return {};
    }
    host_->open(answer.tag, adoption.round_trip, answer.reads_zstd, match_->runner(),
                match_.settings().tick_rate);
    start_pacing();
    return needs_log ? continue_match(answer) : Outcome{};
}

Outcome ClientSession::continue_match(const message::NewHost& answer) {
    MatchRunner& match = match_->runner();
    const InputLog* const pending = match.pending_inputs();
    const Tick confirmed = match.sim().confirmed();
    const bool has_such_inputs = pending != nullptr
                                     ? answer.first_input >= std::max(confirmed, pending->origin()) &&
                                           answer.first_input <= pending->first_incomplete_tick()
                                     : members_.players().empty() || answer.first_input == confirmed;
    if (!has_such_inputs || answer.checked_from < confirmed ||
        answer.checked_from != match_->end().clamp(answer.checked_from)) {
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
    match_->end().on_new_host();
    start_checking(answer.checked_from);
    return {};
}

} // namespace retick::detail
