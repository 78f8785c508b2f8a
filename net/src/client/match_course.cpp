#include "client/match_course.hpp"

#include "session/endings.hpp"

namespace retick::detail {

Outcome take_host_commands(SessionContext& session, Connection& host, const message::HostCommands& batch) {
    InputLog& log = session.match->log();
    if (const Tick first = std::max(log.host_commands_end(), log.first_incomplete_tick());
        batch.tick < first) {
        return protocol_error("got the host's commands for " + name_of(batch.tick) + ", expected " +
                              name_of(first) + " or later");
    }
    if (!are_one_entrys_pieces(batch.commands)) {
        return protocol_error("the host's commands for " + name_of(batch.tick) + " are malformed");
    }
    if (const int limit = 2 * session.limits().lag; std::ssize(log.host_commands()) >= limit) {
        return over_limit("the host has sent commands for more than " + std::to_string(limit) +
                          " ticks ahead");
    }
    log.host_commands()[batch.tick] = batch.commands;
    host.send(message::HostCommandsReceived{batch.tick});
    return {};
}

void take_pause(SessionContext& session, const ClientPacing& pacing, const message::Pause& pause) {
    PauseState& state = session.match_state.pause;
    state.serial = pause.serial;
    if (!pause.tick) {
        state.ends_at = state.tick ? std::optional{pacing.moment_after(pause.wait)} : std::nullopt;
    } else if (*pause.tick >= session.match->sim().confirmed()) { // otherwise it was over before this arrived
        session.pause_on(*pause.tick);
    }
}

Outcome take_end_tick(SessionContext& session, const message::EndTick& end) {
    const MatchRunner& match = *session.match;
    if (end.tick <= match.start() ||
        end.tick > session.end_tick().value_or(match.start() + max_match_length)) {
        return protocol_error("the host ended the match on " + name_of(end.tick) + ", which is not in it");
    }
    if (end.tick < match.sim().confirmed()) {
        return played_past_the_end(end.tick);
    }
    session.set_end(end.tick);
    session.match_state.is_host_leaving = end.is_host_leaving;
    if (end.is_host_leaving) {
        session.successors.clear(); // the match ends with it
    }
    return {};
}

void overrule_false_finish(SessionContext& session, const InputChannel& host) {
    // The host gets past the window only with all the inputs of the last step.
    RollbackSim& sim = session.match->sim();
    const bool has_host_gone_on =
        host.present_remote_tick() > sim.tick() + session.settings.prediction_window ||
        session.match_state.early_end > sim.tick();
    if (sim.is_finished() && sim.confirmed() == sim.tick() && has_host_gone_on &&
        !session.match_state.is_host_leaving) {
        sim.set_heeds_finish(false);
    }
}

} // namespace retick::detail
