#include "rollback/match_runner.hpp"

#include <algorithm>

namespace retick::detail {

MatchRunner::MatchRunner(Game game, const MatchSettings& settings, const LocalOptions& options,
                         SessionStats& stats, EventTracker& events,
                         std::function<void(const ConfirmedStep&)> on_confirmed)
    : stats_(stats), start_(game.world.tick()), end_(settings.end_tick),
      resumed_players_(game.world.players()), resyncs_(settings.resync), tick_rate_(settings.tick_rate),
      prediction_window_(settings.prediction_window),
      max_ticks_per_update_(options.max_ticks_per_update.value_or(std::max(8, settings.tick_rate / 8))),
      log_(PlayerSet::first(settings.players), input_type_of(game.step), start_, resumed_players_),
      local_input_(std::move(game.input)),
      sim_(std::move(game.world), std::move(game.step), std::move(game.predictor), events,
           {.tick_rate = settings.tick_rate,
            .prediction_window = settings.prediction_window,
            .track_entities = options.track_entities,
            .track_corrections = options.track_corrections,
            .on_confirmed = std::move(on_confirmed),
            .cull = std::move(game.cull)}),
      pacer_(settings.tick_rate) {}

void MatchRunner::set_end(Tick end) {
    end_ = end;
    sim_.rewind_to(end);
    check_last_world();
}

void MatchRunner::check_last_world() {
    if (is_over() && !std::exchange(has_checked_last_world_, true)) {
        sim_.check_for_missed_writes();
    }
}

void MatchRunner::set_pause(std::optional<Tick> tick) {
    pause_ = tick;
    sim_.rewind_to(tick.value_or(sim_.tick()));
}

bool MatchRunner::is_stopped() const noexcept {
    return sim_.tick() == end_ || (pause_ && sim_.tick() >= *pause_) || sim_.is_finished();
}

Tick MatchRunner::limit_for_clients() const noexcept {
    const Tick limit = *sim_.confirm_limit();
    return resyncs_ ? std::min(limit, sim_.confirmed() + (is_over() ? 0 : 1)) : limit;
}

void MatchRunner::restart(const World& world) {
    const Tick origin = log_origin(world.tick());
    InputLog log{log_.slots(), log_.input_type(), origin, origin == start_ ? resumed_players_ : PlayerSet{}};
    log.host_commands() = std::move(log_.host_commands()); // they do not wait for the world to arrive
    log_ = std::move(log);
    sim_.restart(world);
}

InputLog& MatchRunner::start_pending_inputs(PlayerSet players, Tick first) {
    local_input_.assign(players, first);
    return pending_.emplace(players, log_.input_type(), first);
}

InputLog& MatchRunner::reissue_pending_inputs(Tick first) {
    const std::vector<std::uint64_t> totals = log_.command_totals(pending_->slots());
    return *pending_ = local_input_.reissue(*pending_, first, totals, log_, sim_.confirmed());
}

void MatchRunner::take_back_commands(std::span<const std::uint64_t> totals) {
    *pending_ =
        local_input_.reissue(*pending_, pending_->first_incomplete_tick(), totals, log_, sim_.confirmed());
}

void MatchRunner::become_host(PlayerSet players) {
    const Tick cut = log_.first_incomplete_tick();
    log_.drop_from(cut);
    sim_.set_heeds_finish(true);
    pacer_.forget_drift();
    if (!pending_) {
        local_input_.assign(players, cut);
        return;
    }
    const InputLog& own =
        reissue_pending_inputs(std::clamp(cut, pending_->origin(), pending_->first_incomplete_tick()));
    for (const PlayerId player : players) {
        while (log_.end(player) < own.origin()) {
            log_.push_absent(player);
        }
        while (log_.end(player) < own.end(player)) {
            const InputEntry entry = own.at(player, log_.end(player));
            log_.push(player, EntryKind::sampled, entry.input, entry.commands);
        }
    }
    pending_.reset();
}

InputLog& MatchRunner::become_client() {
    const Tick first = sim_.confirmed();
    InputLog& own = pending_.emplace(local_input_.players(), log_.input_type(), first);
    for (const PlayerId player : own.slots()) {
        for (Tick tick = first; tick < log_.end(player); ++tick) {
            const InputEntry entry = log_.at(player, tick);
            own.push(player, EntryKind::sampled, entry.input, entry.commands);
        }
    }
    pacer_.forget_drift();
    return own;
}

bool MatchRunner::prepare(int delay) {
    sample_inputs(delay);
    return known_inputs().first_incomplete_tick() > sim_.tick();
}

void MatchRunner::roll_back(bool is_step_next) {
    sim_.set_local_players(local_input_.players());
    if (const int depth = sim_.rollback_if_mispredicted(known_inputs(), is_step_next); depth > 0) {
        ++stats_.rollbacks;
        stats_.resimulated_ticks += static_cast<std::uint64_t>(depth);
        stats_.rollback_depth = std::max(stats_.rollback_depth, depth);
        stats_.max_rollback_depth = std::max(stats_.max_rollback_depth, depth);
    }
    check_last_world();
}

void MatchRunner::advance(Time elapsed, const AdvanceParams& params) {
    sim_.set_predicts(params.predicts);
    roll_back(!is_stopped() && tick_after(elapsed, params.paced) > sim_.tick());
    // During a hitch the others can have run no further than this peer's inputs and their window reach.
    const int max_due = std::max(max_ticks_per_update_, prediction_window_ + params.delay);
    pacer_.add_time(elapsed, max_due);
    pacer_.steer({params.steering, clock() - params.target}, max_due);

    is_waiting_ = false;
    int steps = 0;
    for (; steps < max_ticks_per_update_ && (!params.paced || pacer_.is_due()); ++steps) {
        if (!try_step(params)) {
            is_waiting_ = !is_stopped();
            pacer_.stall();
            break;
        }
        params.paced ? pacer_.consume_tick() : pacer_.stall();
    }
    sim_.keep_previous_world();
    check_last_world();
    is_stalled_ = is_waiting_ && steps == 0;
    is_moving_ = !is_waiting_ && !is_stopped();
}

void MatchRunner::sample_inputs(int delay) {
    const Tick end = sim_.tick() + delay + 1;
    has_progressed_ |=
        local_input_.sample_before(std::min(end, end_.value_or(end)), pending_ ? *pending_ : log_);
}

void MatchRunner::sample_next_input() {
    if (const PlayerSet players = local_input_.players(); !players.empty()) {
        sample_inputs(static_cast<int>((pending_ ? *pending_ : log_).end(*players.begin()) - sim_.tick()));
    }
}

bool MatchRunner::try_step(const AdvanceParams& params) {
    const Tick tick = sim_.tick();
    if ((is_stopped() && !sim_.is_finished()) || (params.horizon && tick > *params.horizon)) {
        return false;
    }
    // Also after a step that finished the match, so that a host whose step did not can get past it. That host
    // may stop at its own finish, anywhere in its window.
    const bool is_finish_confirmed = sim_.is_finished() && sim_.confirmed() == tick;
    sample_inputs(is_finish_confirmed ? std::max(params.delay, params.window) : params.delay);
    // One update may have to simulate all the unconfirmed ticks again.
    const bool is_far_from_confirmed =
        sim_.confirm_limit() && tick - sim_.confirmed() >= params.window + tick_rate_;
    if (sim_.is_finished() || tick == params.horizon || is_far_from_confirmed ||
        tick - known_inputs().first_incomplete_tick() >= params.window) {
        return false;
    }
    sim_.step(known_inputs());
    has_progressed_ = true;
    return true;
}

Tick MatchRunner::tick_after(Time elapsed, bool paced) const noexcept {
    const double due = paced ? pacer_.accumulator_after(elapsed) : 1;
    return sim_.tick() + static_cast<std::int64_t>(std::min<double>(due, max_ticks_per_update_));
}

SimPosition MatchRunner::position() const noexcept {
    return {
        .tick = sim_.tick() - start_, .fraction = std::min(pacer_.accumulator(), 1.0), .moving = is_moving_};
}

double MatchRunner::clock() const noexcept {
    return static_cast<double>(sim_.tick() - start_) + pacer_.accumulator();
}

} // namespace retick::detail
