// Work that must be done before a failure ends the program.
#pragma once

#include <functional>

namespace retick::detail {

/// While it exists, each failure calls `function` before the handler, on the thread that failed.
class FailureHook {
public:
    explicit FailureHook(std::function<void()> function);
    FailureHook(const FailureHook&) = delete;
    FailureHook& operator=(const FailureHook&) = delete;
    ~FailureHook();

    static void run_all();

private:
    std::function<void()> function_;
    FailureHook* next_ = nullptr;
};

} // namespace retick::detail
