#include "rollback/match_runner.hpp"

#include <algorithm>

namespace retick::detail {

Match::Match(Game game, const MatchSettings& settings, const LocalOptions& options, SessionStats& stats,
             std::function<void(const ConfirmedStep&)> on_confirmed)
    : settings_(settings), stats_(stats),
      max_ticks_per_update_(options.max_ticks_per_update.value_or(std::max(8, settings.tick_rate / 8))),
      checks_{game.world.tick(), settings.hash_interval, settings.end_tick},
      log_(settings.players, input_type_of(game.step), start()), local_players_(std::move(game.input)),
      timeline_(std::move(game.world), std::move(game.step), std::move(game.predictor),
                {.tick_rate = settings.tick_rate,
                 .track_entities = options.track_entities,
                 .state_budget = options.desync_memory,
                 .on_confirmed = std::move(on_confirmed)}),
      pacer_(settings.tick_rate) {}

void Match::restart(const World& world) {
    log_ = InputLog{settings_.players, log_.input_type(), log_origin(world.tick())};
    timeline_.restart(world);
}

bool Match::prepare(int delay) {
    give_inputs(delay);
    return log_.complete() > timeline_.tick();
}

void Match::reconcile() {
    if (const int depth = timeline_.reconcile(log_); depth > 0) {
        ++stats_.rollbacks;
        stats_.resimulated_ticks += static_cast<std::uint64_t>(depth);
        stats_.rollback_depth = std::max(stats_.rollback_depth, depth);
        stats_.max_rollback_depth = std::max(stats_.max_rollback_depth, depth);
    }
}

void Match::advance(Time elapsed, const Drive& drive) {
    reconcile();
    // During a hitch the others can have run no further than this peer's inputs and their window reach.
    const int max_owed = std::max(max_ticks_per_update_, settings_.prediction_window + drive.delay);
    pacer_.pass(elapsed, max_owed);
    pacer_.steer({drive.steering, clock() - drive.target}, max_owed);

    is_stalled_ = false;
    for (int steps = 0; steps < max_ticks_per_update_ && (!drive.paced || pacer_.is_due()); ++steps) {
        if (!try_step(drive)) {
            is_stalled_ = timeline_.tick() != checks_.end;
            pacer_.stall();
            break;
        }
        drive.paced ? pacer_.spend() : pacer_.stall();
    }
    is_moving_ = !is_stalled_ && timeline_.tick() != checks_.end;
}

void Match::give_inputs(int delay) {
    const Tick end = timeline_.tick() + delay + 1;
    has_progressed_ |= local_players_.give_before(std::min(end, checks_.end.value_or(end)), log_);
}

bool Match::try_step(const Drive& drive) {
    const Tick tick = timeline_.tick();
    if (tick == checks_.end || (drive.horizon && tick >= *drive.horizon)) {
        return false;
    }
    give_inputs(drive.delay);
    if (tick - log_.complete() >= drive.window || local_players_.is_blocked(tick, log_)) {
        return false;
    }
    timeline_.step(log_);
    has_progressed_ = true;
    return true;
}

Position Match::position() const noexcept {
    return {
        .tick = timeline_.tick() - start(), .fraction = std::min(pacer_.owed(), 1.0), .moving = is_moving_};
}

double Match::clock() const noexcept {
    return static_cast<double>(timeline_.tick() - start()) + pacer_.owed();
}

} // namespace retick::detail
