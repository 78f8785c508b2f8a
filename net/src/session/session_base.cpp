#include "session/session_base.hpp"

#include "session/validate_options.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

Peer::Peer(Transport& transport, LocalOptions options, MatchSettings settings, SessionState state)
    : transport_(transport), options_(std::move(options)), settings_(std::move(settings)), state_(state) {
    if (!transport.lifetime_) {
        transport.lifetime_ = std::make_shared<char>();
    }
    transport_lifetime_ = transport.lifetime_;
}

void Peer::require_transport() const {
    require(!transport_lifetime_.expired(),
            "a session's transport was destroyed before the session. Keep the "
            "transport where it is, and declare it first");
}

void Peer::update(Time now) {
    if (!std::exchange(has_updated_, true)) {
        now_ = now;
    }
    const Time elapsed = std::max(now - now_, Time{});
    now_ += elapsed;
    journal_.begin_frame();

    if (std::exchange(is_updating_, true)) {
        abandon({EndReason::game_error, "one of the game's functions threw an exception, or called update"});
    } else if (!ending_) {
        exchange(elapsed);
    }
    is_updating_ = false;

    if (match_) {
        match_->timeline().publish();
    }
    peer_stats_.clear();
    list_peers(peer_stats_);
}

void Peer::exchange(Time elapsed) {
    require_transport();
    begin_frame(elapsed);
    for (int events = 0; events < max_events_per_update && !ending_; ++events) {
        const std::optional<TransportEvent> event = transport_.poll(now_);
        if (!event) {
            break;
        }
        on_event(*event);
    }
    if (!ending_) {
        run(elapsed);
    }
    transport_.flush(now_);
}

void Peer::abandon(const Ending& ending) {
    if (!ending_) {
        require_transport();
        end(ending);
        transport_.flush(now_);
    }
}

bool Peer::is_ready_to_leave() {
    return asked_to_leave_at_ &&
           (state_ != SessionState::running || now_ - *asked_to_leave_at_ >= options_.timeout ||
            !match_->local_players().has_waiting_commands());
}

Ending Peer::finish() const {
    return {EndReason::finished, "the match finished on " + name_of(*settings_.end_tick)};
}

void Peer::end(Ending ending) {
    if (ending_) {
        return;
    }
    hang_up(ending);
    state_ = SessionState::ended;
    ending_ = std::move(ending);
    journal_.ended(id_, *ending_);
    if (match_) {
        match_->timeline().events().abandon(match_->timeline().tick());
    }
}

void Peer::set_up(Game game) {
    match_.emplace(std::move(game), settings_, options_, journal_.stats(), [this](const ConfirmedStep& step) {
        journal_.roster_changes(step.inputs, step.before.tick());
        on_confirmed(step.after);
        if (options_.on_confirmed) {
            options_.on_confirmed(step);
        }
    });
}

void Peer::begin_running() {
    state_ = SessionState::running;
    journal_.started(id_, players_, match_->timeline().tick());
}

void Peer::play(Time elapsed, const Drive& drive) {
    match_->advance(elapsed, drive);
    if (state_ == SessionState::running) {
        ++journal_.stats().frames;
        journal_.stats().stalled_frames += match_->is_stalled() ? 1U : 0U;
    }
}

Result<> Peer::send_command(PlayerId player, std::span<const std::byte> command) {
    if (!players_.contains(player)) {
        return Error{ErrorCode::invalid_argument,
                     "player " + std::to_string(player.index) + " is not a local one"};
    }
    if (asked_to_leave_at_ || state_ >= SessionState::closing) {
        return Error{ErrorCode::invalid_argument, "this peer gives no more inputs"};
    }
    return match_->local_players().queue_command(player, command);
}

Result<> Peer::set_input_delay(int ticks) {
    Result<> valid = validate_input_delay(ticks);
    if (valid) {
        options_.input_delay = ticks;
    }
    return valid;
}

Result<> Peer::kick(PeerId /*peer*/, std::string_view /*reason*/) {
    return Error{ErrorCode::invalid_argument, "only the host can kick a peer"};
}

} // namespace retick::detail
