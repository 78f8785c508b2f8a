#include "program/process/terminal.hpp"

#include "program/process/clock.hpp"

#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <sstream>

namespace demo {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1b[K";

std::string progress_text(const Driver& driver) {
    std::string text = driver.status_text();
    if (const auto scene = driver.scene(); scene && text.empty()) {
        const retick::World& world = scene->confirmed;
        text = "tick " + std::to_string(world.tick().value);
        text += scene->end ? " of " + std::to_string(scene->end->value) : "";
        text +=
            "  hash " + to_string(retick::hash(world)) + "  " + std::to_string(world.size()) + " entities";
        text += "  best score " + std::to_string(world.singleton<arena::HighScore>().score);
    }
    return text.substr(0, 79); // A line that wraps cannot be erased.
}

/// Writes control characters other than a line feed as `\xNN`, so that no terminal obeys them.
std::string escape_controls(std::string_view text) {
    std::ostringstream escaped;
    escaped << std::hex << std::setfill('0');
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
        const bool is_c1 = byte(i) == 0xC2 && i + 1 < text.size() && (byte(i + 1) & 0xE0) == 0x80; // in UTF-8
        if (is_c1 || byte(i) == 0x7F || (byte(i) < ' ' && byte(i) != '\n')) {
            i += is_c1 ? 1 : 0;
            escaped << "\\x" << std::setw(2) << int{byte(i)};
        } else {
            escaped << text[i];
        }
    }
    return escaped.str();
}

} // namespace

void print_message(std::string_view message) {
    // One write, so that the lines of several processes do not interleave.
    std::cerr << std::string{isatty(STDERR_FILENO) != 0 ? erase_line : ""} + escape_controls(message) + "\n";
}

ProgressLine::ProgressLine(bool wanted) : shown_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
    if (shown_) {
        std::cerr << erase_line;
    }
}

void ProgressLine::show(const Driver& driver) {
    if (shown_ && steady_now() >= next_) {
        next_ = steady_now() + 100ms;
        std::cerr << std::string{erase_line} + progress_text(driver);
    }
}

} // namespace demo
