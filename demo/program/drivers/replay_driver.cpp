// The `replay` command.
#include "program/drivers/replay_driver.hpp"

#include "program/commands/commands.hpp"
#include "program/main_loop.hpp"
#include "program/process/terminal.hpp"

namespace demo {

ReplayMatch::ReplayMatch(arena::Arena arena, retick::ReplayPlayer player, const Options& options)
    : arena_(std::move(arena)), player_(std::move(player)), previous_(player_.world()), files_(options),
      in_window_(options.window), paused_(options.seek.has_value()) {
    files_.start(arena_, previous_);
    if (options.seek) {
        seek(Tick{*options.seek});
    }
}

void ReplayMatch::update(Time now) {
    events_.clear();
    for (int due = in_window_ ? pacer_.ticks_due(now) : 1; due > 0 && !paused() && !error_; --due) {
        previous_ = player_.world();
        note(player_.step(&events_));
    }
}

void ReplayMatch::seek(Tick tick) {
    note(player_.seek(tick));
    previous_ = player_.world();
}

void ReplayMatch::note(const retick::Result<>& result) {
    if (!result) {
        error_ = result.error().message;
    }
}

std::optional<Scene> ReplayMatch::scene() const {
    return Scene{.arena = arena_,
                 .previous = previous_,
                 .current = player_.world(),
                 .blend = paused() ? 1 : pacer_.blend(),
                 .confirmed = player_.world(),
                 .events = events_,
                 .end = player_.last_tick()};
}

bool ReplayMatch::over() const {
    return left_ || error_ || (!in_window_ && paused());
}

Outcome ReplayMatch::finish() {
    Outcome outcome = Outcome::of(player_.world());
    outcome.in_sync = !error_;
    outcome.errors = error_ ? std::vector{*error_} : files_.close(player_.world());
    return outcome;
}

Outcome run_replay(const Options& options) {
    const auto game = retick::read_game_info(options.replay_file);
    if (!game) {
        return Outcome::failure(game.error().message);
    }
    const auto settings = read_settings(game->data);
    if (!settings || game->version != game_version) {
        return Outcome::failure(options.replay_file +
                                " was made by another game, or another version of this one");
    }
    const arena::Arena arena{*settings};
    auto player = retick::ReplayPlayer::open(options.replay_file, arena.schema(), make_simulation(arena));
    if (!player) {
        return Outcome::failure(player.error().message);
    }
    if (player->is_cut_short()) {
        say("the recording was cut short: it plays up to tick " + std::to_string(player->last_tick().value));
    }
    ReplayMatch match{arena, *std::move(player), options};
    return play(match, options);
}

} // namespace demo
