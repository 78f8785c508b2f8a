// The loop that runs a match on a terminal.
#include "program/terminal.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

namespace demo {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";

volatile std::sig_atomic_t signalled = 0;

std::string progress_text(const Match& match) {
    std::string text = match.hindrance();
    if (const auto scene = match.scene(); scene && text.empty()) {
        const retick::World& world = scene->confirmed;
        text = "tick " + std::to_string(world.tick().value);
        text += scene->end ? " of " + std::to_string(scene->end->value) : "";
        text +=
            "  hash " + to_string(retick::hash(world)) + "  " + std::to_string(world.size()) + " entities";
        text += "  best score " + std::to_string(world.singleton<arena::HighScore>().score);
    }
    return text.substr(0, 79); // A line that wraps cannot be erased.
}

std::optional<Tick> confirmed_tick(const Match& match) {
    const auto scene = match.scene();
    return scene ? std::optional{scene->confirmed.tick()} : std::nullopt;
}

} // namespace

void handle_signals() {
    struct sigaction action {};
    action.sa_handler = [](int) { signalled = 1; };
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL); // If it was inherited as ignored, no child could be waited for.
}

bool interrupted() {
    return signalled != 0;
}

Time steady_now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

void idle_until(Match& match, Time deadline) {
    for (Time now = steady_now(); now < deadline; now = steady_now()) {
        match.idle(now);
        std::this_thread::sleep_for(std::min<Time>(deadline - now, 2ms));
    }
}

void say(std::string_view message) {
    // One write, so that the lines of several processes do not mingle.
    std::cerr << std::string{isatty(STDERR_FILENO) != 0 ? erase_line : ""}.append(message).append("\n");
}

ProgressLine::ProgressLine(bool wanted) : shown_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
    if (shown_) {
        std::cerr << erase_line;
    }
}

void ProgressLine::show(const Match& match) {
    if (shown_ && steady_now() >= next_) {
        next_ = steady_now() + 100ms;
        std::cerr << std::string{erase_line} + progress_text(match);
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
