// Steps the arena on the bots' inputs.
#include "program/drivers/offline_driver.hpp"

#include "arena/bots.hpp"

namespace demo {

OfflineDriver::OfflineDriver(const Options& options)
    : arena_(options.settings), inputs_(simulation_.first_inputs(options.players)), files_(options),
      end_{options.ticks}, paced_(options.window) {}

void OfflineDriver::update(Time now) {
    events_.clear();
    for (int due = paced_ ? timestep_.ticks_due(now) : 1; due > 0 && !over(); --due) {
        step();
    }
}

void OfflineDriver::step() {
    arena::set_bot_inputs(inputs_, arena_.settings().seed, world_.tick());
    if (player_input()) {
        inputs_.set_input(retick::PlayerId{0}, *player_input());
    }
    if (world_.tick() == Tick{}) {
        files_.start(arena_, world_);
    }
    if (paced_) {
        previous_ = world_;
    }
    simulation_.step(world_, inputs_, {.events = &events_});
    files_.record(inputs_, world_);
    inputs_.next_tick();
}

std::optional<Scene> OfflineDriver::scene() const {
    return Scene{.arena = arena_,
                 .previous = previous_,
                 .current = world_,
                 .blend = over() ? 1 : timestep_.blend(),
                 .confirmed = world_,
                 .events = events_,
                 .end = end_,
                 .local_player = retick::PlayerId{0}};
}

Outcome OfflineDriver::finish() {
    Outcome outcome = Outcome::of(world_);
    outcome.errors = files_.close(world_);
    return outcome;
}

} // namespace demo
