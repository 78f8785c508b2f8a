#include "client/client_session.hpp"

#include <algorithm>

namespace retick::detail {

Joiner::Joiner(Transport& transport, std::optional<Game> game, GameFactory make_game,
               const JoinOptions& options)
    : Peer(transport, options.local, {}, SessionState::connecting), join_(options), game_(std::move(game)),
      make_game_(std::move(make_game)) {}

Ending Joiner::farewell() const {
    return {EndReason::left, "the peer left"};
}

void Joiner::run(Time elapsed) {
    if (host_farewell_) {
        play_out();
        return;
    }
    waited_ += elapsed;
    if (const Fault found = check_connection()) {
        lose_host(*found);
        return;
    }
    if (!leaving_deadline_ && is_ready_to_leave()) {
        begin_leaving();
    }
    if (!line_ || ending() != nullptr) {
        return;
    }

    line_->settle();
    if (witness_) {
        advance(elapsed);
        const Fault found = witness_->run();
        if (const Fault why = found ? found : forget_the_past()) {
            end(*why);
            return;
        }
    }
    line_->send(now_, match_->take_progress(), *match_, granted_, *link_);
    transfer_.upload.pump(*link_);
}

Fault Joiner::check_connection() {
    if (!link_) {
        return waited_ >= join_.connect_timeout ? fault(EndReason::unreachable, "no host answered") : Fault{};
    }
    if (leaving_deadline_ && now_ >= *leaving_deadline_) {
        return farewell();
    }
    if (link_->silence(now_) >= options_.timeout) {
        return fault(EndReason::timed_out, "the host was silent for too long");
    }
    if (const auto change =
            line_ ? link_->check_interruption(now_, options_.interrupt_after) : std::nullopt) {
        journal_.news({*change, PeerId::host, host_players_});
    }
    return {};
}

/// A goodbye that is lost changes nothing for a peer that was only waiting for it.
void Joiner::lose_host(const Ending& why) {
    if (witness_ && witness_->is_finished()) {
        end(finish());
    } else {
        end(leaving_deadline_ ? farewell() : why);
    }
}

void Joiner::begin_leaving() {
    if (!line_) {
        end(farewell());
        return;
    }
    Tick last = match_->start();
    for (const PlayerId slot : granted_) {
        last = std::max(last, match_->log().end(slot));
    }
    link_->send(message::Leave{last});
    state_ = SessionState::closing;
    leaving_deadline_ = now_ + options_.timeout;
}

/// Simulates what a host that has left had sent, so that this peer confirms every tick that the host did.
void Joiner::play_out() {
    match_->local_players().take({}, {});
    match_->advance({}, {.paced = false});
    if (match_->timeline().confirmed() >= match_->log().complete() || match_->is_over()) {
        end(*host_farewell_);
    }
}

void Joiner::advance(Time elapsed) {
    if (state_ == SessionState::waiting && match_->prepare(input_delay()) && now_ >= starts_at_) {
        begin_running();
        elapsed = {};
    }
    if (state_ != SessionState::running && state_ != SessionState::catching_up) {
        match_->reconcile();
        return;
    }
    play(elapsed, drive());

    const std::int64_t near = settings_.prediction_window + 2 * spectator_buffer();
    if (awaiting_ == Awaiting::own_progress && line_->has_read_inputs() &&
        join_progress().ticks_behind <= near) {
        link_->send(message::CaughtUp{});
        awaiting_ = Awaiting::grant;
    }
    if (match_->is_over()) {
        state_ = SessionState::closing;
    }
}

/// A spectator stays this many ticks behind the inputs, so that a late packet does not show.
std::int64_t Joiner::spectator_buffer() const noexcept {
    return 2 + settings_.tick_rate / 10;
}

Drive Joiner::drive() {
    Drive drive{.delay = input_delay(),
                .paced = settings_.paced,
                .horizon = line_->remote_tick() + max_simulation_lead};
    std::optional<double> target;
    if (granted_.empty()) {
        const Tick newest = std::min(match_->log().complete(), line_->remote_tick());
        stream_clock_->observe(static_cast<double>(newest - match_->start() - spectator_buffer()), true,
                               now_);
        target = stream_clock_->position(now_);
    } else {
        drive.window = settings_.prediction_window;
        target = line_->remote_clock(now_);
    }
    if (target) {
        drive.steering = Steering::Kind::follow;
        drive.target = *target;
    }
    return drive;
}

void Joiner::on_confirmed(const World& world) {
    witness_->on_confirmed(world);
}

Fault Joiner::forget_the_past() {
    Timeline& timeline = match_->timeline();
    const Tick unacknowledged = line_->exchange()->least_acknowledged(granted_, timeline.confirmed());
    const Tick unsettled = std::min(unacknowledged, witness_->agreed());
    if (timeline.confirmed() - unsettled > 2 * max_lag) {
        return fault(EndReason::over_limit, "the host stopped acknowledging inputs and hashes");
    }
    match_->log().forget_before(settings_.resync ? unsettled : unacknowledged);
    timeline.want_states_from(witness_->is_in_sync() ? witness_->agreed() : timeline.confirmed() + max_lag);
    return {};
}

void Joiner::hang_up(const Ending& ending) {
    if (link_) {
        link_->send(message::Bye{ending});
        link_->disconnect();
    }
}

JoinProgress Joiner::join_progress() const noexcept {
    if (!line_) {
        return {};
    }
    const std::int64_t behind = line_->remote_tick() - match_->timeline().tick();
    return {transfer_.download.received(), transfer_.download.size(), std::max<std::int64_t>(behind, 0)};
}

void Joiner::list_peers(std::vector<PeerStats>& peers) const {
    if (line_) {
        PeerStats& stats = peers.emplace_back(
            PeerStats{.players = host_players_, .stalled_frames = journal_.stats().stalled_frames});
        link_->describe(stats);
        line_->describe(stats, now_, *match_);
    }
}

} // namespace retick::detail
