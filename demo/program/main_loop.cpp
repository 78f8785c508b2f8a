#include "program/main_loop.hpp"

#include "program/process/clock.hpp"
#include "program/process/signals.hpp"
#include "program/process/terminal.hpp"
#include "program/window/window_loop.hpp"

#include <thread>

namespace demo {
namespace {

using namespace std::chrono_literals;

std::optional<Tick> confirmed_tick(const Driver& driver) {
    const auto scene = driver.scene();
    return scene ? std::optional{scene->confirmed.tick()} : std::nullopt;
}

} // namespace

Outcome play(Driver& driver, const Options& options) {
    const retick::Result<> shown = options.window ? show_in_window(driver) : retick::Result<>{};
    if (options.window) {
        driver.leave();
    }
    run_to_end(driver, /*show_progress=*/true);
    // With no window nothing was played, so no file is written.
    return shown ? finish_run(driver) : Outcome::failure(shown.error().message);
}

void idle_until(Driver& driver, Time deadline) {
    for (Time now = steady_now(); now < deadline; now = steady_now()) {
        driver.idle(now);
        std::this_thread::sleep_for(std::min<Time>(deadline - now, 2ms));
    }
}

void run_to_end(Driver& driver, bool show_progress) {
    constexpr Time frame = Time{1s} / tick_rate;
    ProgressLine progress{show_progress};
    Time next_frame = steady_now();
    while (!driver.over()) {
        if (interrupted()) {
            driver.leave();
        }
        const auto before = confirmed_tick(driver);
        driver.update(steady_now());
        progress.show(driver);
        if (driver.paced()) {
            next_frame = std::max(next_frame + frame, steady_now());
            idle_until(driver, next_frame);
        } else if (confirmed_tick(driver) == before) {
            std::this_thread::sleep_for(100us); // The peer that is waited for may need this core.
        }
    }
}

Outcome finish_run(Driver& driver) {
    Outcome outcome = driver.finish();
    if (interrupted()) {
        outcome.in_sync = false;
        outcome.errors.emplace_back(interrupted_error);
    }
    return outcome;
}

} // namespace demo
