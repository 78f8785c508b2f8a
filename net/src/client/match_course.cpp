#include "client/match_course.hpp"

#include "match/reports/endings.hpp"

namespace retick::detail {

Outcome take_host_commands(Match& match, Connection& host, const message::HostCommands& batch) {
    InputLog& log = match.runner().log();
    if (const Tick first = std::max(log.host_commands_end(), log.first_incomplete_tick());
        batch.tick < first) {
        return protocol_error("got the host's commands for " + name_of(batch.tick) + ", expected " +
                              name_of(first) + " or later");
    }
    if (batch.tick != match.start() && !are_one_entrys_pieces(batch.commands)) {
        return protocol_error("the host has sent too many commands for " + name_of(batch.tick));
    }
    if (const int limit = 2 * match.limits().lag; std::ssize(log.host_commands()) >= limit) {
        return over_limit("the host has sent commands for more than " + std::to_string(limit) +
                          " ticks ahead");
    }
    log.host_commands()[batch.tick] = batch.commands;
    host.send(message::HostCommandsReceived{batch.tick});
    return {};
}

Outcome take_end_tick(Match& match, const message::EndTick& end) {
    if (end.tick <= match.start() ||
        end.tick > match.end().tick().value_or(match.start() + max_match_length)) {
        return protocol_error("the host ended the match on " + name_of(end.tick) + ", which is not in it");
    }
    if (end.tick < match.sim().confirmed()) {
        return played_past_the_end(end.tick);
    }
    match.end().apply(end);
    return {};
}

void overrule_false_finish(Match& match, const InputChannel& host) {
    // The host gets past the window only with all the inputs of the last step.
    RollbackSim& sim = match.runner().sim();
    const bool has_host_gone_on =
        host.present_remote_tick() > sim.tick() + match.settings().prediction_window ||
        match.end().early_tick() > sim.tick();
    if (sim.is_finished() && sim.confirmed() == sim.tick() && has_host_gone_on &&
        !match.end().is_host_leaving()) {
        sim.set_heeds_finish(false);
    }
}

} // namespace retick::detail
