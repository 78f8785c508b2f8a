// Messages, and the line of progress.
#pragma once

#include "program/drivers/driver.hpp"

#include <string_view>

namespace demo {

/// One line on standard error.
void say(std::string_view message);

/// A line on standard error that is rewritten a few times a second, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(bool wanted = true);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Match& match);

private:
    bool shown_;
    Time next_{};
};

} // namespace demo
