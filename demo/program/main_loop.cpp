#include "program/main_loop.hpp"

#include "program/process/signals.hpp"
#include "program/process/terminal.hpp"
#include "program/window/window_loop.hpp"

#include <thread>

namespace demo {
namespace {

using namespace std::chrono_literals;

std::optional<Tick> confirmed_tick(const Match& match) {
    const auto scene = match.scene();
    return scene ? std::optional{scene->confirmed.tick()} : std::nullopt;
}

} // namespace

Outcome play(Match& match, const Options& options) {
    const retick::Result<> shown = options.window ? show_in_window(match) : retick::Result<>{};
    if (options.window) {
        match.leave();
    }
    run_to_end(match, /*show_progress=*/true);
    // With no window nothing was played, so no file is written.
    return shown ? conclude(match) : Outcome::failure(shown.error().message);
}

void idle_until(Match& match, Time deadline) {
    for (Time now = steady_now(); now < deadline; now = steady_now()) {
        match.idle(now);
        std::this_thread::sleep_for(std::min<Time>(deadline - now, 2ms));
    }
}

void run_to_end(Match& match, bool show_progress) {
    constexpr Time frame = Time{1s} / tick_rate;
    ProgressLine progress{show_progress};
    Time next_frame = steady_now();
    while (!match.over()) {
        if (interrupted()) {
            match.leave();
        }
        const auto before = confirmed_tick(match);
        match.update(steady_now());
        progress.show(match);
        if (match.paced()) {
            next_frame = std::max(next_frame + frame, steady_now());
            idle_until(match, next_frame);
        } else if (confirmed_tick(match) == before) {
            std::this_thread::sleep_for(100us); // The peer that is waited for may need this core.
        }
    }
}

Outcome conclude(Match& match) {
    Outcome outcome = match.finish();
    if (interrupted()) {
        outcome.in_sync = false;
        outcome.errors.emplace_back(interruption);
    }
    return outcome;
}

} // namespace demo
