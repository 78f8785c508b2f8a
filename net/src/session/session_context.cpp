#include "session/session_context.hpp"

#include <utility>

namespace retick::detail {

void SessionContext::drop_match() {
    if (match) {
        next_event_id = match->sim().events().next_id();
        match.reset();
        match_state = {.number = match_state.number};
        stats.agreed_tick.reset();
        notices.match_changed();
    }
}

void SessionContext::create_match(Game game, const GameSignature& hosts_game, std::uint64_t number) {
    const TickInputs first_inputs = game.step.first_inputs(1);
    const std::span<const std::byte> neutral = first_inputs.input_bytes({});
    match_state = {.number = number,
                   .game = hosts_game,
                   .replacer = settings.replace_late_inputs ? std::move(game.replacer) : Predictor{},
                   .neutral_input = {neutral.begin(), neutral.end()}};
    match.emplace(std::move(game), settings, options, stats, next_event_id, on_confirmed);
    if (rules.migrate_host) {
        match->sim().set_confirm_limit(match->start());
    }
}

void SessionContext::set_end(Tick end) {
    match_state.early_end = end;
    match->set_end(end);
}

void SessionContext::pause_on(Tick tick) {
    PauseState& pause = match_state.pause;
    pause.ends_at.reset();
    if (std::exchange(pause.tick, tick) != tick) {
        match->set_pause(tick);
        notices.paused(tick);
    }
}

void SessionContext::end_pause_if_due() {
    if (PauseState& pause = match_state.pause; pause.ends_at && now >= *pause.ends_at) {
        notices.unpaused(*pause.tick);
        pause = {.serial = pause.serial};
        match->set_pause({});
    }
}

void SessionContext::update_roster(const message::RosterEntry& entry) {
    if (roster.set(entry)) {
        notices.profile_changed(entry.info);
    }
}

void SessionContext::remove_peer(PeerId peer, EndReason reason) {
    notices.peer_event({message::PeerEvent::Type::left, peer, roster.players_of(peer), reason});
    roster.remove(peer);
}

void SessionContext::replace_host(PeerId new_host, bool is_handover) {
    remove_peer(std::exchange(host, new_host), is_handover ? EndReason::left : EndReason::timed_out);
    notices.host_changed(new_host, roster.players_of(new_host));
}

void SessionContext::report_start() {
    if (!std::exchange(match_state.has_reported_start, true)) {
        notices.started(id, players, match->sim().tick());
    }
}

bool SessionContext::is_successor(PeerId peer) const {
    return std::find(successors.begin(), successors.end(), peer) != successors.end();
}

void SessionContext::set_hosting(bool is_host) const {
    if (DialSupport* const support = transport.dial_support()) {
        support->set_hosting(is_host);
    }
}

void SessionContext::report_finish() {
    if (!std::exchange(match_state.has_reported_finish, true)) {
        match->sim().events().cancel_all(match->sim().tick());
        match_state.pause = {.serial = match_state.pause.serial};
        notices.finished(*end_tick());
    }
}

} // namespace retick::detail
