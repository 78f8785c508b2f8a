// Runs a peer in a process of its own, which cannot outlive this one.
#pragma once

#include "program/outcome.hpp"

#include <retick/core/result.hpp>

#include <functional>

namespace demo {

class ChildProcess {
public:
    /// Forks. The child calls `work`, sends back its outcome and exits.
    static retick::Result<ChildProcess> start(const std::function<Outcome()>& work);

    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&&) = delete;
    /// Kills a child that is still there.
    ~ChildProcess();

    /// Does not block. Once the child has ended, this is its outcome, or a failure that says how it died.
    /// A child that has been stopped (SIGSTOP) for `stop_timeout` is killed.
    const std::optional<Outcome>& poll(Time stop_timeout);

    [[nodiscard]] int pid() const { return pid_; }

    /// Has the effect of Ctrl-C on the child.
    void ask_to_stop();

private:
    ChildProcess(int pid, int pipe) : pid_(pid), pipe_(pipe) {}

    int pid_; ///< 0 once it has been reaped.
    int pipe_;
    bool asked_to_stop_ = false;
    std::optional<Time> stopped_since_;
    std::string received_;
    std::optional<Outcome> outcome_;
};

} // namespace demo
