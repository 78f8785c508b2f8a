// Steps and seeks a recording.
#include "program/drivers/replay_driver.hpp"

namespace demo {

ReplayDriver::ReplayDriver(arena::Arena arena, retick::ReplayPlayer player, const Options& options)
    : arena_(std::move(arena)), player_(std::move(player)), previous_(player_.world()), files_(options),
      in_window_(options.window), paused_(options.seek.has_value()) {
    files_.start(arena_, previous_);
    if (options.seek) {
        seek(Tick{*options.seek});
    }
}

void ReplayDriver::update(Time now) {
    events_.clear();
    for (int due = in_window_ ? timestep_.ticks_due(now) : 1; due > 0 && !paused() && !error_; --due) {
        previous_ = player_.world();
        keep_error(player_.step(&events_));
    }
}

void ReplayDriver::seek(Tick tick) {
    keep_error(player_.seek(tick));
    previous_ = player_.world();
}

void ReplayDriver::keep_error(const retick::Result<>& result) {
    if (!result) {
        error_ = result.error().message;
    }
}

std::optional<Scene> ReplayDriver::scene() const {
    return Scene{.arena = arena_,
                 .previous = previous_,
                 .current = player_.world(),
                 .blend = paused() ? 1 : timestep_.blend(),
                 .confirmed = player_.world(),
                 .events = events_,
                 .end = player_.last_tick()};
}

bool ReplayDriver::over() const {
    return left_ || error_ || (!in_window_ && paused());
}

Outcome ReplayDriver::finish() {
    Outcome outcome = Outcome::of(player_.world());
    outcome.in_sync = !error_;
    outcome.errors = error_ ? std::vector{*error_} : files_.close(player_.world());
    return outcome;
}

} // namespace demo
