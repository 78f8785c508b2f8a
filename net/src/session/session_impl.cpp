#include "session/session_impl.hpp"

#include <retick/core/detail/base/escape.hpp>

#include <algorithm>
#include <utility>

namespace retick::detail {

SessionImpl::SessionImpl(Transport& transport, const LocalOptions& options, const MatchSettings& settings)
    : context_(transport, options, settings) {
    if (!transport.history_) {
        transport.history_ = std::make_shared<TransportHistory>();
    }
    transport_lifetime_ = transport.history_;
    context_.transport_history = transport.history_.get();
    context_.options.profile.name = printable(options.profile.name);
    context_.on_confirmed = [this](const ConfirmedStep& step) { report_confirmed(step); };
}

SessionImpl::SessionImpl(Transport& transport, Game game, const HostOptions& options)
    : SessionImpl(transport, options.local, options.match) {
    role_ = &host_.emplace(context_, std::move(game), options);
    context_.set_hosting(true);
}

SessionImpl::SessionImpl(Transport& transport, std::optional<Game> game, GameFactory make_game,
                         const JoinOptions& options)
    : SessionImpl(transport, options.local, MatchSettings{}) {
    role_ = &client_.emplace(context_, std::move(game), std::move(make_game), options);
}

void SessionImpl::require_transport() const {
    require(!transport_lifetime_.expired(),
            "a session's transport was destroyed before the session. Keep the "
            "transport where it is, and declare it first");
}

void SessionImpl::update(Time now) {
    if (!std::exchange(has_updated_, true)) {
        context_.now = now;
    }
    const Time elapsed = std::max(now - context_.now, Time{});
    context_.now += elapsed;
    context_.stats.rollback_depth = 0;
    context_.notices.clear();
    context_.desyncs.begin_frame();
    context_.messages.begin_frame(elapsed);

    if (std::exchange(is_updating_, true)) {
        abort({EndReason::game_error, "one of the game's functions threw an exception, or called update"});
    } else if (!context_.ending) {
        receive_and_run(elapsed);
    }
    is_updating_ = false;

    if (context_.match) {
        context_.match->sim().publish();
    }
    peer_stats_.clear();
    role_->list_peers(peer_stats_);
}

void SessionImpl::receive_and_run(Time elapsed) {
    require_transport();
    role_->begin_frame(elapsed);
    for (int events = 0; events < max_events_per_update && !context_.ending; ++events) {
        const std::optional<TransportEvent> event = context_.transport.poll(context_.now);
        if (!event) {
            break;
        }
        role_->on_event(*event);
    }
    if (!context_.ending) {
        role_->run_frame(elapsed);
        take_over_if_elected();
    }
    context_.transport.flush(context_.now);
}

void SessionImpl::take_over_if_elected() {
    if (std::optional<Takeover> takeover = client_ ? client_->take_takeover() : std::nullopt) {
        client_.reset();
        role_ = &host_.emplace(context_, std::move(*takeover));
        context_.set_hosting(true);
        role_->run_frame({});
    }
}

void SessionImpl::abort(const Ending& ending) {
    if (!context_.ending) {
        require_transport();
        role_->end(ending);
        context_.transport.flush(context_.now);
    }
}

void SessionImpl::report_confirmed(const ConfirmedStep& step) {
    const Tick tick = step.before.tick();
    MatchRunner& match = *context_.match;
    match.local_input().on_confirmed(match.log(), tick);
    context_.notices.player_changes(step.inputs, tick);
    if (context_.settings.replace_late_inputs) {
        replacements_.add(match.log(), tick, context_.settings.tick_rate, context_.stats, context_.notices);
    }
    role_->on_confirmed(step);
    if (context_.options.on_confirmed) {
        context_.options.on_confirmed(step);
    }
}

} // namespace retick::detail
