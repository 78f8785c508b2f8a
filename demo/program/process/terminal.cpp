#include "program/process/terminal.hpp"

#include "program/process/signals.hpp"

#include <unistd.h>

#include <iostream>

namespace demo {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";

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

} // namespace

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

} // namespace demo
