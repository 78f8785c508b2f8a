// Messages and the progress line, on standard error.
#pragma once

#include "program/drivers/driver.hpp"

#include <string_view>

namespace demo {

/// Control characters, which a file name or a peer may supply, are escaped.
void print_message(std::string_view message);

/// A line on standard error that is rewritten a few times a second, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(bool wanted = true);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Driver& driver);

private:
    bool shown_;
    Time next_{};
};

} // namespace demo
