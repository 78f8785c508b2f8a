#include "host/host_match.hpp"

#include "host/pacing.hpp"
#include "host/pause.hpp"
#include "session/endings.hpp"
#include "session/session_role.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long the host waits, after its own last tick, for clients that are heard but do not finish.
constexpr Time finish_timeout = std::chrono::seconds{60};

/// The oldest tick whose inputs or checksum the host still keeps for this client.
Tick oldest_needed_by(const ClientRecord& client) {
    return client.checker ? std::min(client.connection.inputs().acknowledged(), client.checker->agreed())
                          : client.admitted_on;
}

} // namespace

HostMatch::HostMatch(SessionContext& session, ClientTable& clients)
    : session_(session), clients_(clients), past_{.states = PastStates{session.options.desync_memory}},
      authority_(session, clients,
                 {std::move(session.match_state.replacer), session.match_state.neutral_input,
                  session.settings.players, session.settings.tick_rate}),
      deadline_(session, clients, !session.players.empty()), late_join_(session, clients, authority_, past_),
      commands_(session, clients), should_pause_(session.match_state.pause.lasting_tick().has_value()) {
    const World& confirmed = session.match->sim().confirmed_world();
    past_.checksums.restart(session.checksum_schedule().index_from(confirmed.tick()));
    add_checksum_if_due(confirmed);
}

MatchPhase HostMatch::phase() const noexcept {
    if (!starts_at_) {
        return MatchPhase::waiting;
    }
    return session_.match->is_over() ? MatchPhase::finished : MatchPhase::started;
}

bool HostMatch::is_finished_everywhere() const noexcept {
    const auto is_unfinished = [](const ClientRecord& client) {
        return client.is_in_match() || client.stage == ClientStage::awaited;
    };
    return phase() == MatchPhase::finished && std::none_of(clients_.begin(), clients_.end(), is_unfinished);
}

void HostMatch::start() {
    const Time delay = start_delay(session_, clients_);
    const Tick first = session_.match->start();
    starts_at_ = session_.now + delay;
    commands_.schedule_from(first);
    for (ClientRecord& client : clients_) {
        if (client.stage == ClientStage::in_lobby) {
            authority_.add_players(client, first);
            client.connection.send(message::Start{delay});
            client.start_checking(session_, past_, first);
        }
    }
}

void HostMatch::continue_started() {
    starts_at_ = session_.now;
    is_running_ =
        session_.match->sim().tick() != session_.match->start() || session_.match_state.has_reported_start;
}

void HostMatch::end_for_leaving() {
    session_.match_state.is_host_leaving = true;
    const Tick incomplete = session_.match->log().first_incomplete_tick();
    end_on(std::min({incomplete, session_.end_tick().value_or(incomplete),
                     session_.match_state.pause.lasting_tick().value_or(incomplete)}));
}

void HostMatch::end_on(Tick tick) {
    session_.set_end(tick);
    add_checksum_if_due(session_.match->sim().confirmed_world());
    for (ClientRecord& client : clients_) {
        if (client.is_in_match()) {
            client.connection.send(message::EndTick{tick, session_.match_state.is_host_leaving});
        }
    }
}

Outcome HostMatch::on(ClientRecord& client, const message::Finished& finished) const {
    if (!session_.rules.lobby || !client.checker || !client.checker->is_finished()) {
        return unexpected(finished, situation_of(client.stage));
    }
    client.forget_match(session_.match->sim().confirmed());
    client.has_finished = true;
    client.stage = ClientStage::finished;
    return {};
}

/// Replaces what is missing of the inputs that this frame's ticks would make late.
void HostMatch::meet_deadline(Time elapsed) {
    const MatchSettings& settings = session_.settings;
    if (session_.match_state.is_host_leaving || phase() != MatchPhase::started ||
        !(settings.replace_late_inputs || settings.adaptive_delay)) {
        return;
    }
    deadline_.update();
    if (settings.replace_late_inputs && session_.now >= *starts_at_) {
        const MatchRunner& match = *session_.match;
        // While the match stands still, no later tick will make an input overdue.
        const Tick end = match.is_stopped() ? match.sim().tick()
                                            : match.tick_after(elapsed, settings.paced) - deadline_.ticks();
        authority_.replace_late_inputs(std::max(end, match.start() + 1)); // the first tick is never predicted
    }
}

void HostMatch::simulate(Time elapsed) {
    if (starts_at_) {
        advance(elapsed);
        late_join_.drop_hopeless_download();
    }
    late_join_.send_states();
    if (phase() == MatchPhase::finished) {
        over_since_ = over_since_.value_or(session_.now);
    }
}

void HostMatch::advance(Time elapsed) {
    MatchRunner& match = *session_.match;
    if (!session_.match_state.is_host_leaving && !match.is_over()) {
        detail::set_paused(session_, clients_, should_pause_);
        commands_.schedule();
    }
    authority_.fill_empty_slots();
    meet_deadline(elapsed);
    if (!is_running_ && match.prepare(session_.input_delay()) && session_.now >= *starts_at_) {
        is_running_ = true;
        session_.report_start();
        elapsed = {};
    }
    if (is_running_ && !match.is_over()) {
        advance_match(session_, elapsed, host_advance_params(session_, clients_),
                      !session_.match_state.is_host_leaving);
        if (match.is_stalled()) {
            authority_.count_stall();
        }
        if (session_.settings.paced && !match.is_stopped()) {
            window_check_.update(session_, clients_);
        } else {
            window_check_.skip();
        }
        authority_.fill_empty_slots();
    } else {
        match.rollback_if_mispredicted();
    }
    if (const RollbackSim& sim = match.sim();
        sim.is_finished() && sim.confirmed() == sim.tick() && !match.is_over()) {
        end_on(sim.tick());
    }
    if (!session_.match_state.is_host_leaving && !match.is_over()) {
        authority_.drop_stalling_clients(elapsed);
    }
}

/// A client confirms what is complete, so it gets no entry past something that it has yet to hear of.
void HostMatch::limit_entries(ClientRecord& client) const {
    std::optional<Tick> limit = commands_.send(client);
    for (const std::optional<Tick> stop :
         {session_.match_state.pause.lasting_tick(), session_.match_state.early_end}) {
        limit = stop ? std::min(*stop, limit.value_or(*stop)) : limit;
    }
    client.connection.inputs().set_send_limit(limit);
}

Outcome HostMatch::update_client(ClientRecord& client, Time elapsed) {
    client.connection.inputs().update_estimates(session_.now);
    if (InputAuthority::has_all_inputs_of_leaver(client)) {
        return client_left();
    }
    if (const int max_lag = session_.limits().lag;
        session_.match->sim().confirmed() - oldest_needed_by(client) > max_lag) {
        return Ending{EndReason::fell_behind,
                      "the client fell more than " + std::to_string(max_lag) + " ticks behind"};
    }
    client.holds_up_lobby = session_.rules.lobby && over_since_ && client.is_in_match();
    if (over_since_ && client.is_in_match() && session_.now - *over_since_ >= finish_timeout) {
        return Ending{EndReason::fell_behind, "the client did not reach the end of the match within " +
                                                  name_of(finish_timeout) + " of the host"};
    }
    if (!client.checker) {
        return {};
    }
    limit_entries(client);
    if (Outcome in_sync = client.checker->update(elapsed); !in_sync || !client.checker->is_finished()) {
        return in_sync;
    }
    if (session_.match_state.is_host_leaving) {
        return host_left();
    }
    return session_.rules.lobby ? Outcome{} : match_finished(*session_.end_tick());
}

bool HostMatch::take_progress() {
    // An unpaced match does not wait for a resend to pass on its rulings.
    const Tick incomplete = session_.match->log().first_incomplete_tick();
    const bool has_rulings =
        std::exchange(inputs_sent_before_, incomplete) != incomplete && !session_.settings.paced;
    return session_.match->take_progress() || has_rulings;
}

void HostMatch::add_checksum_if_due(const World& confirmed) {
    if (session_.checksum_schedule().is_due(past_.checksums.end(), confirmed.tick())) {
        past_.checksums.push() = hash(confirmed);
    }
}

void HostMatch::on_confirmed(const ConfirmedStep& step) {
    add_checksum_if_due(step.after);
    bool is_checked = false;
    for (ClientRecord& client : clients_) {
        if (client.checker) {
            client.checker->on_confirmed(step.after);
            is_checked = true;
        }
    }
    if (is_checked) {
        past_.states.add(step);
    }
}

void HostMatch::trim_history() {
    MatchRunner& match = *session_.match;
    const Tick confirmed = match.sim().confirmed();
    Tick inputs_from = confirmed - 1; // a late joiner's log starts a tick before its state
    Tick agreed = confirmed;
    for (const ClientRecord& client : clients_) {
        if (client.checker) {
            inputs_from = std::min(inputs_from, client.connection.inputs().acknowledged());
            agreed = std::min(agreed, client.checker->agreed());
        }
        if (client.is_admitted() && client.is_following) {
            inputs_from = match.start(); // nobody knows yet what it lacks
        }
    }
    match.log().drop_before(inputs_from);
    past_.states.drop_before(agreed);
    past_.checksums.drop_before(session_.checksum_schedule().index_from(agreed));
}

} // namespace retick::detail
