#include "host/match/host_match.hpp"

#include "host/match/pacing.hpp"
#include "match/election_times.hpp"
#include "match/reports/endings.hpp"
#include "match/settings.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// How long the host waits, after its own last tick, for clients that are heard but do not finish.
constexpr Time finish_timeout = std::chrono::seconds{60};

/// The oldest tick whose inputs or checksum the host still keeps for this client.
Tick oldest_needed_by(const ClientRecord& client) {
    const HostDesyncChecker* const checker = client.part().checker();
    return checker != nullptr ? std::min(client.connection().inputs().acknowledged(), checker->agreed())
                              : client.part().admitted_on();
}

} // namespace

HostMatch::HostMatch(const LocalPeer& local, const Membership& members, Match& match, ClientTable& clients,
                     Reports& reports)
    : local_(local), members_(members), match_(match), clients_(clients), notices_(reports.notices),
      checkers_(match, local.options(), clients, reports.desyncs),
      authority_(local, match, match.runner().log(), clients, members.players(), match.take_replacer()),
      deadline_(match, clients, !members.players().empty()), commands_(match, match.runner().log(), clients),
      late_join_(match, clients, authority_, checkers_, commands_),
      should_pause_(match.pause().lasting_tick().has_value()) {}

MatchPhase HostMatch::phase() const noexcept {
    if (!starts_at_) {
        return MatchPhase::waiting;
    }
    return match_.runner().is_over() ? MatchPhase::finished : MatchPhase::started;
}

bool HostMatch::is_finished_everywhere() const noexcept {
    const auto is_unfinished = [](const ClientRecord& client) {
        return client.is_in_match() || client.is(ClientStage::awaited);
    };
    return phase() == MatchPhase::finished && std::none_of(clients_.begin(), clients_.end(), is_unfinished);
}

bool HostMatch::is_lobby_held_up_by(const ClientRecord& client) const noexcept {
    return members_.rules().lobby && over_since_ && *over_since_ < local_.now() && client.is_in_match();
}

Time HostMatch::allowed_silence(const ClientRecord& client) const noexcept {
    const Time now = local_.now();
    const bool was_heard_since_start =
        running_since_ && client.connection().silence(now) <= now - *running_since_;
    if (client.is(ClientStage::awaited) && phase() == MatchPhase::finished && !match_.has_reported_finish()) {
        // It holds up the result. If it had finished under the last host, it is slower to look for a new one.
        return silence_of_a_host_lost_in_the_lobby(local_.options()) + local_.options().timeout;
    }
    const bool may_be_loading = client.is(ClientStage::awaited) ? phase() != MatchPhase::started
                                : client.is_in_match()
                                    ? !was_heard_since_start
                                    : client.is_admitted() || client.is(ClientStage::awaiting_join_request);
    return may_be_loading ? lobby_timeout_of(local_.options()) : local_.options().timeout;
}

std::optional<Tick> HostMatch::paused_on() const noexcept {
    if (!should_pause_ || match_.runner().is_over()) {
        return std::nullopt;
    }
    return match_.pause().lasting_tick().value_or(tick_to_pause_on(match_, clients_));
}

bool HostMatch::has_undelivered_commands() const noexcept {
    const LocalInput& own = match_.runner().local_input();
    if (match_.pause().lasting_tick()) {
        return members_.rules().migrate_host && own.has_waiting_commands();
    }
    return own.has_waiting_commands() || own.has_unconfirmed_commands() || commands_.has_unconfirmed();
}

void HostMatch::start() {
    const Time delay = start_delay(match_.settings(), clients_);
    const Tick first = match_.start();
    starts_at_ = local_.now() + delay;
    commands_.schedule_for_start();
    for (ClientRecord& client : clients_) {
        if (client.is(ClientStage::in_lobby)) {
            authority_.add_players(client, first);
            client.connection().send(message::Start{delay});
            checkers_.start(client, first);
        }
    }
}

void HostMatch::continue_started() {
    starts_at_ = local_.now();
    if (match_.sim().tick() != match_.start() || match_.has_reported_start()) {
        running_since_ = starts_at_;
    }
}

void HostMatch::end_for_leaving() {
    const Tick incomplete = match_.log().first_incomplete_tick();
    const Tick end =
        match_.end().clamp(std::min(incomplete, match_.pause().lasting_tick().value_or(incomplete)));
    end_early({end, /*is_host_leaving=*/true});
}

void HostMatch::end_early(const message::EndTick& end) {
    match_.end().apply(end);
    checkers_.add_checksum_if_due(match_.sim().confirmed_world());
    clients_.send_to_those_in_match(end);
}

void HostMatch::update_pause() {
    const message::Pause latest = match_.pause().latest_change();
    if (should_pause_ == latest.tick.has_value()) {
        return;
    }
    message::Pause change{.serial = latest.serial + 1, .asked_by = pause_asked_by_};
    if (should_pause_) {
        change.tick = tick_to_pause_on(match_, clients_);
    } else {
        change.wait = start_delay(match_.settings(), clients_);
    }
    match_.pause().apply(change, local_.now() + change.wait);
    clients_.send_to_those_in_match(change);
}

void HostMatch::check_window() {
    if (!match_.settings().paced || match_.runner().is_stopped()) {
        window_check_.skip();
    } else if (const std::optional<int> needed = window_check_.update(match_, clients_, local_.now())) {
        notices_.window_too_short(match_.settings(), *needed);
        clients_.send_to_those_in_match(message::WindowTooShort{*needed});
    }
}

Outcome HostMatch::on(ClientRecord& client, const message::Finished& finished) const {
    if (!members_.rules().lobby || client.part().checker() == nullptr ||
        !client.part().checker()->is_finished()) {
        return unexpected(finished, client.situation());
    }
    client.connection().inputs().stop();
    client.finish(match_.sim().confirmed());
    return {};
}

/// Replaces what is missing of the inputs that this frame's ticks would make late.
void HostMatch::meet_deadline(Time elapsed) {
    const MatchSettings& settings = match_.settings();
    if (match_.end().is_host_leaving() || phase() != MatchPhase::started) {
        return;
    }
    deadline_.update(local_.now());
    if (may_replace_inputs(settings) && local_.now() >= *starts_at_) {
        const MatchRunner& match = match_.runner();
        // While the match stands still, no later tick will make an input overdue.
        const Tick end = match.is_stopped() ? match.sim().tick()
                                            : match.tick_after(elapsed, settings.paced) - deadline_.ticks();
        authority_.replace_late_inputs(std::max(end, match.start() + 1)); // the first tick is never predicted
    }
}

void HostMatch::simulate(Time elapsed) {
    if (starts_at_) {
        advance(elapsed);
        late_join_.drop_hopeless_download(local_.now());
    }
    late_join_.send_states(local_.now());
    if (phase() == MatchPhase::finished) {
        over_since_ = over_since_.value_or(local_.now());
    }
}

void HostMatch::advance(Time elapsed) {
    MatchRunner& match = match_.runner();
    if (!match_.end().is_host_leaving() && !match.is_over()) {
        update_pause();
        commands_.schedule();
    }
    authority_.fill_empty_slots();
    meet_deadline(elapsed);
    if (!is_running() && match.prepare(match_.input_delay()) && local_.now() >= *starts_at_) {
        running_since_ = local_.now();
        match_.report_start(members_.id(), members_.players());
        elapsed = {};
    }
    if (is_running() && !match.is_over()) {
        AdvanceParams params = host_advance_params(match_, clients_, local_.now());
        params.predicts = !members_.players().empty();
        match_.advance(local_.now(), elapsed, params, !match_.end().is_host_leaving());
        if (match.is_stalled()) {
            authority_.count_stall();
        }
        if (local_.wants_to_leave() && match.is_stopped() && match.local_input().has_waiting_commands()) {
            match.sample_next_input();
        }
        check_window();
        authority_.fill_empty_slots();
    } else {
        match.rollback_if_mispredicted();
    }
    if (const RollbackSim& sim = match.sim();
        sim.is_finished() && sim.confirmed() == sim.tick() && !match.is_over()) {
        end_early({sim.tick(), match_.end().is_host_leaving()});
    }
    if (!match_.end().is_host_leaving() && !match.is_over()) {
        authority_.drop_stalling_clients(elapsed);
    }
}

/// A client confirms what is complete, so it gets no entry past something that it has yet to hear of.
void HostMatch::limit_entries(ClientRecord& client) const {
    std::optional<Tick> limit = commands_.send(client, local_.now());
    for (const std::optional<Tick> stop : {match_.pause().lasting_tick(), match_.end().early_tick()}) {
        limit = stop ? std::min(*stop, limit.value_or(*stop)) : limit;
    }
    client.connection().inputs().set_send_limit(limit);
}

/// If this host were lost, the client would give its commands to the next. So it stays until that one is sure
/// to have them, unless the match stands still before them.
bool HostMatch::may_let_go(const ClientRecord& leaver) const {
    if (!InputAuthority::has_all_inputs_of_leaver(leaver)) {
        return false;
    }
    if (!members_.rules().migrate_host || match_.pause().lasting_tick() || match_.end().early_tick()) {
        return true;
    }
    const InputLog& log = match_.log();
    const PlayerSet slots = leaver.active_players();
    const Tick safe = *match_.sim().confirm_limit();
    return std::none_of(slots.begin(), slots.end(), [&](PlayerId slot) {
        return log.command_bytes(slot, std::max(safe, log.oldest()), log.end(slot)) != 0;
    });
}

Outcome HostMatch::update_client(ClientRecord& client, Time elapsed) {
    client.connection().inputs().update_estimates(local_.now());
    if (may_let_go(client)) {
        return client_left();
    }
    if (const int max_lag = match_.limits().lag;
        match_.sim().confirmed() - oldest_needed_by(client) > max_lag) {
        return Ending{EndReason::fell_behind,
                      "the client fell more than " + std::to_string(max_lag) + " ticks behind"};
    }
    if (over_since_ && client.is_in_match() && local_.now() - *over_since_ >= finish_timeout) {
        return Ending{EndReason::fell_behind, "the client did not reach the end of the match within " +
                                                  name_of(finish_timeout) + " of the host"};
    }
    if (client.part().checker() == nullptr) {
        return {};
    }
    limit_entries(client);
    if (Outcome in_sync = checkers_.update(client, elapsed);
        !in_sync || !client.part().checker()->is_finished()) {
        return in_sync;
    }
    if (match_.end().is_host_leaving()) {
        return host_left();
    }
    return members_.rules().lobby ? Outcome{} : match_finished(*match_.end().tick());
}

bool HostMatch::take_progress() {
    // An unpaced match does not wait for a resend to pass on its rulings.
    const Tick incomplete = match_.log().first_incomplete_tick();
    const bool has_rulings =
        std::exchange(inputs_sent_before_, incomplete) != incomplete && !match_.settings().paced;
    return match_.runner().take_progress() || has_rulings;
}

void HostMatch::trim_history() {
    Tick inputs_from = match_.sim().confirmed() - 1; // a late joiner's log starts a tick before its state
    if (!authority_.kept_players().empty()) {
        inputs_from = match_.start(); // the last host may come back for them
    }
    for (const ClientRecord& client : clients_) {
        if (client.part().checker() != nullptr) {
            inputs_from = std::min(inputs_from, client.connection().inputs().acknowledged());
        }
        if (client.is_following()) {
            inputs_from = match_.start(); // nobody knows yet what it lacks
        }
    }
    match_.runner().log().drop_before(inputs_from);
    checkers_.trim();
}

} // namespace retick::detail
