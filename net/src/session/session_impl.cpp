#include "session/session_impl.hpp"

#include "match/reports/endings.hpp"
#include "protocol/compatibility.hpp"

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
    if (options.lobby || options.migrate_host) {
        plan_ = {{.local_players = options.local_players,
                  .admit = options.admit,
                  .assign_slots = options.assign_slots},
                 game,
                 options.make_game};
    }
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
    match_.begin_frame();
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

    if (local_.ready_for() == whichever_match) {
        set_ready_for(role_->upcoming_match());
    }
    recorder_.update();
    if (past_ && (!match_ || match_.number() != match_of_past_)) {
        past_.reset();
    } else if (past_ && (ending_ || match_->runner().is_over())) {
        past_->close_feeds();
    }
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
        name_players();
        const Outcome ran = role_->run_frame(elapsed);
        if (ran || !follow_new_host(ran.ending())) {
            end_if_failed(ran);
        }
        take_over_if_elected();
    }
    endpoint_.transport.flush(local_.now());
}

void SessionImpl::take_over_if_elected() {
    if (std::optional<Takeover> takeover = client_ ? client_->take_takeover() : std::nullopt) {
        plan_ = client_->take_plan();
        client_.reset();
        role_ =
            &host_.emplace(local_, endpoint_, members_, match_, messages_, reports_, std::move(*takeover));
        set_hosting(true);
        end_if_failed(role_->run_frame({}));
    }
}

bool SessionImpl::follow_new_host(const Ending& why) {
    if (!host_ || why.reason != EndReason::host_replaced || members_.players().empty() ||
        local_.wants_to_leave()) {
        return false;
    }
    const Deposition deposition = host_->deposition();
    role_->disconnect_all(why);
    host_.reset();
    set_hosting(false);
    role_ = &client_.emplace(local_, endpoint_, members_, match_, messages_, reports_,
                             *endpoint_.transport.history_, std::exchange(plan_, {}), deposition);
    return true;
}

void SessionImpl::name_players() {
    for (const PeerInfo& info : match_ ? members_.roster().peers() : std::span<const PeerInfo>{}) {
        match_->runner().sim().name_players(info.players, info.profile.name);
    }
}

Result<> SessionImpl::set_match(Game game, const MatchSettings& settings) {
    Result<> set = host_->set_match(game, settings);
    if (set) {
        plan_.game = std::move(game);
    }
    return set;
}

Result<> SessionImpl::start() {
    if (host_->needs_match() && host_->all_ready()) {
        const MatchSettings settings = match_.settings();
        Result<Game> game = plan_.game ? Result<Game>{*plan_.game} : plan_.make_game(settings);
        if (game && members_.rules().send_world && signature_of(*game).world != match_->signature().world) {
            return Error{ErrorCode::not_found, "this peer joined the last match late, and was never sent its "
                                               "starting world: call set_match before start"};
        }
        if (Result<> set = game ? set_match(std::move(*game), settings) : game.error(); !set) {
            return set;
        }
    }
    return host_->start();
}

Result<> SessionImpl::set_ready(bool ready) {
    const std::uint64_t match = role_->upcoming_match();
    if (match == 0) {
        return Error{ErrorCode::invalid_argument, "a peer can be ready only while no match runs"};
    }
    set_ready_for(ready ? match : 0);
    return {};
}

void SessionImpl::set_ready_for(std::uint64_t match) noexcept {
    if (local_.ready_for() != match) {
        local_.set_ready_for(match);
        messages_.mark_profile_changed();
    }
}

const DebugDrawing& SessionImpl::debug_drawing() {
    static const DebugDrawing nothing;
    return match_ ? match_->runner().sim().debug_drawing() : nothing;
}

Result<InstantReplay> SessionImpl::instant_replay(Time length) {
    require(local_.options().keep_past > Time{}, "instant_replay() needs LocalOptions::keep_past");
    if (!past_ || !match_) {
        return Error{ErrorCode::not_found, "no tick of this match is confirmed yet"};
    }
    const RollbackSim& sim = match_->sim();
    return past_->play(length, ending_ ? sim.confirmed() : sim.tick(), sim.simulation());
}

void SessionImpl::end_if_failed(const Outcome& outcome) {
    if (outcome || ending_) {
        return;
    }
    const EndReason reason = outcome.ending().reason;
    const bool was_not_taken_back =
        members_.is_deposed() && (reason == EndReason::cut_off || reason == EndReason::timed_out);
    role_->disconnect_all(outcome.ending());
    recorder_.finish();
    if (members_.rules().migrate_host) {
        set_hosting(false);
    }
    ending_ = was_not_taken_back ? host_replaced_by(members_.host()) : outcome.ending();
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
    replacements_.add(match.log(), tick, match_.settings().tick_rate, reports_.stats, reports_.notices);
    role_->on_confirmed(step);
    recorder_.on_confirmed(step);
    if (const Time kept = local_.options().keep_past; kept > Time{}) {
        if (step.fresh) {
            past_.emplace(step.before, kept, match_.settings().tick_rate);
            match_of_past_ = match_.number();
        }
        past_->add(step);
    }
    if (local_.options().on_confirmed) {
        local_.options().on_confirmed(step);
    }
}

} // namespace retick::detail
