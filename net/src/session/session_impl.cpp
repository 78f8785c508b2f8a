#include "session/session_impl.hpp"

#include <retick/core/detail/base/escape.hpp>

#include <utility>

namespace retick::detail {

SessionImpl::SessionImpl(Transport& transport, const LocalOptions& options)
    : local_(options), endpoint_{transport, reports_.stats.sent, reports_.stats.received},
      match_(local_.options(), reports_, [this](const ConfirmedStep& step) { report_confirmed(step); }) {
    if (!transport.history_) {
        transport.history_ = std::make_shared<TransportHistory>();
    }
    transport_lifetime_ = transport.history_;
    local_.set_profile({printable(options.profile.name), options.profile.data});
}

SessionImpl::SessionImpl(Transport& transport, Game game, const HostOptions& options)
    : SessionImpl(transport, options.local) {
    role_ =
        &host_.emplace(local_, endpoint_, members_, match_, messages_, reports_, std::move(game), options);
    set_hosting(true);
}

SessionImpl::SessionImpl(Transport& transport, std::optional<Game> game, GameFactory make_game,
                         const JoinOptions& options)
    : SessionImpl(transport, options.local) {
    role_ = &client_.emplace(local_, endpoint_, members_, match_, messages_, reports_, *transport.history_,
                             JoinPlan{options, std::move(game), std::move(make_game)});
}

void SessionImpl::set_hosting(bool is_host) const {
    if (DialSupport* const support = endpoint_.transport.dial_support()) {
        support->set_hosting(is_host);
    }
}

void SessionImpl::require_transport() const {
    require(!transport_lifetime_.expired(),
            "a session's transport was destroyed before the session. Keep the "
            "transport where it is, and declare it first");
}

void SessionImpl::update(Time now) {
    const Time elapsed = local_.begin_frame(now);
    reports_.stats.rollback_depth = 0;
    reports_.notices.clear();
    reports_.desyncs.begin_frame();
    messages_.begin_frame(elapsed);

    if (std::exchange(is_updating_, true)) {
        abort({EndReason::game_error, "one of the game's functions threw an exception, or called update"});
    } else if (!ending_ && clock_check_.is_frame_length(now, match_.settings().paced)) {
        abort({EndReason::game_error,
               "update takes the time on a steady clock, but is being given the length of a frame: " +
                   name_of(now)});
    } else if (!ending_) {
        receive_and_run(elapsed);
    }
    is_updating_ = false;

    reports_.events.publish();
    if (match_) {
        match_->runner().sim().publish();
    }
    peer_stats_.clear();
    role_->list_peers(peer_stats_);
}

void SessionImpl::receive_and_run(Time elapsed) {
    require_transport();
    role_->begin_frame(elapsed);
    for (int events = 0; events < max_events_per_update && !ending_; ++events) {
        const std::optional<TransportEvent> event = endpoint_.transport.poll(local_.now());
        if (!event) {
            break;
        }
        end_if_failed(role_->on_event(*event));
    }
    if (!ending_) {
        end_if_failed(role_->run_frame(elapsed));
        take_over_if_elected();
    }
    endpoint_.transport.flush(local_.now());
}

void SessionImpl::take_over_if_elected() {
    if (std::optional<Takeover> takeover = client_ ? client_->take_takeover() : std::nullopt) {
        client_.reset();
        role_ =
            &host_.emplace(local_, endpoint_, members_, match_, messages_, reports_, std::move(*takeover));
        set_hosting(true);
        end_if_failed(role_->run_frame({}));
    }
}

void SessionImpl::end_if_failed(const Outcome& outcome) {
    if (outcome || ending_) {
        return;
    }
    role_->disconnect_all(outcome.ending());
    if (members_.rules().migrate_host) {
        set_hosting(false);
    }
    ending_ = outcome.ending();
    reports_.notices.ended(members_.id(), *ending_);
    if (match_) {
        reports_.events.cancel_all(match_->sim().tick());
    }
}

void SessionImpl::abort(const Ending& ending) {
    if (!ending_) {
        require_transport();
        end_if_failed(ending);
        endpoint_.transport.flush(local_.now());
    }
}

void SessionImpl::report_confirmed(const ConfirmedStep& step) {
    const Tick tick = step.before.tick();
    MatchRunner& match = match_->runner();
    match.local_input().on_confirmed(match.log(), tick);
    reports_.notices.player_changes(step.inputs, tick);
    if (may_replace_inputs(match_.settings())) {
        replacements_.add(match.log(), tick, match_.settings().tick_rate, reports_.stats, reports_.notices);
    }
    role_->on_confirmed(step);
    if (local_.options().on_confirmed) {
        local_.options().on_confirmed(step);
    }
}

} // namespace retick::detail
