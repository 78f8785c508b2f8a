#include "session/session_base.hpp"

#include "session/validate_options.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

SessionBase::SessionBase(Transport& transport, LocalOptions options, MatchSettings settings)
    : transport_(transport), context_(std::move(options), std::move(settings)) {
    if (!transport.lifetime_) {
        transport.lifetime_ = std::make_shared<char>();
    }
    transport_lifetime_ = transport.lifetime_;
}

void SessionBase::require_transport() const {
    require(!transport_lifetime_.expired(),
            "a session's transport was destroyed before the session. Keep the "
            "transport where it is, and declare it first");
}

void SessionBase::update(Time now) {
    if (!std::exchange(has_updated_, true)) {
        context_.now = now;
    }
    const Time elapsed = std::max(now - context_.now, Time{});
    context_.now += elapsed;
    context_.stats.rollback_depth = 0;
    context_.notices.clear();
    context_.desyncs.begin_frame();

    if (std::exchange(is_updating_, true)) {
        abort({EndReason::game_error, "one of the game's functions threw an exception, or called update"});
    } else if (!ending_) {
        receive_and_run(elapsed);
    }
    is_updating_ = false;

    if (context_.match) {
        context_.match->sim().publish();
    }
    peer_stats_.clear();
    list_peers(peer_stats_);
}

void SessionBase::receive_and_run(Time elapsed) {
    require_transport();
    begin_frame(elapsed);
    for (int events = 0; events < max_events_per_update && !ending_; ++events) {
        const std::optional<TransportEvent> event = transport_.poll(context_.now);
        if (!event) {
            break;
        }
        on_event(*event);
    }
    if (!ending_) {
        run_frame(elapsed);
    }
    transport_.flush(context_.now);
}

void SessionBase::abort(const Ending& ending) {
    if (!ending_) {
        require_transport();
        end(ending);
        transport_.flush(context_.now);
    }
}

bool SessionBase::is_ready_to_leave() {
    return asked_to_leave_at_ && (state() != SessionState::running ||
                                  context_.now - *asked_to_leave_at_ >= context_.options.timeout ||
                                  !context_.match->local_input().has_waiting_commands());
}

void SessionBase::end(Ending ending) {
    if (ending_) {
        return;
    }
    disconnect_all(ending);
    ending_ = std::move(ending);
    context_.notices.ended(id_, *ending_);
    if (context_.match) {
        RollbackSim& sim = context_.match->sim();
        sim.events().cancel_all(sim.tick());
    }
}

void SessionBase::create_match(Game game, PeerId id, PlayerSet players) {
    id_ = id;
    players_ = players;
    context_.match.emplace(std::move(game), context_.settings, context_.options, context_.stats,
                           [this](const ConfirmedStep& step) { report_confirmed(step); });
}

void SessionBase::report_confirmed(const ConfirmedStep& step) {
    const Tick tick = step.before.tick();
    context_.notices.player_changes(step.inputs, tick);
    if (context_.settings.replace_late_inputs) {
        replacements_.add(context_.match->log(), tick, context_.settings.tick_rate, context_.stats,
                          context_.notices);
    }
    on_confirmed(step);
    if (context_.options.on_confirmed) {
        context_.options.on_confirmed(step);
    }
}

void SessionBase::report_start() {
    context_.notices.started(id_, players_, context_.match->sim().tick());
}

void SessionBase::advance_match(Time elapsed, const AdvanceParams& params) {
    context_.match->advance(elapsed, params);
    if (state() == SessionState::running) {
        ++context_.stats.frames;
        context_.stats.stalled_frames += context_.match->is_stalled() ? 1U : 0U;
    }
}

Result<> SessionBase::send_command(PlayerId player, std::span<const std::byte> command) {
    if (!players_.contains(player)) {
        return Error{ErrorCode::invalid_argument,
                     "player " + std::to_string(player.index) + " is not a local player"};
    }
    if (asked_to_leave_at_ || state() >= SessionState::closing) {
        return Error{ErrorCode::invalid_argument, "the session is ending, and sends no more inputs"};
    }
    return context_.match->local_input().queue_command(player, command);
}

Result<> SessionBase::set_input_delay(int ticks) {
    Result<> valid = validate_input_delay(ticks, context_.limits());
    if (valid) {
        context_.options.input_delay = ticks;
    }
    return valid;
}

Result<> SessionBase::kick(PeerId /*peer*/, std::string_view /*reason*/) {
    return Error{ErrorCode::invalid_argument, "only the host can kick a peer"};
}

} // namespace retick::detail
