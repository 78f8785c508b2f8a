#include "session/session_role.hpp"

#include <utility>

namespace retick::detail {

void SessionRole::end(Ending ending) {
    if (context_.ending) {
        return;
    }
    disconnect_all(ending);
    if (context_.rules.migrate_host) {
        context_.set_hosting(false);
    }
    context_.ending = std::move(ending);
    context_.notices.ended(context_.id, *context_.ending);
    if (context_.match) {
        RollbackSim& sim = context_.match->sim();
        sim.events().cancel_all(sim.tick());
    }
}

bool SessionRole::is_ready_to_leave(bool has_commands) const noexcept {
    return context_.asked_to_leave_at &&
           (!has_commands || live_state() != SessionState::running ||
            context_.now - *context_.asked_to_leave_at >= context_.options.timeout);
}

void advance_match(SessionContext& session, Time elapsed, const AdvanceParams& params, bool is_running) {
    session.end_pause_if_due();
    session.match->advance(elapsed, params);
    if (is_running) {
        ++session.stats.frames;
        session.stats.stalled_frames += session.match->is_stalled() ? 1U : 0U;
    }
}

} // namespace retick::detail
