// The last ticks of a log, as they pass between a client and the one that becomes its host.
#pragma once

#include "connection/connection.hpp"

namespace retick::detail {

/// Sends the entries from `from` up to `end`, and the host's commands from `from` on. The log must have them.
void send_log_tail(const MatchRunner& match, Tick from, Tick end, Connection& to);

/// Collects a tail, so that a sender that dies halfway changes nothing.
class LogTail {
public:
    explicit LogTail(Tick from) noexcept : from_(from) {}

    Outcome on(const message::HostCommands& batch);
    Outcome on(const message::LogPart& part);
    Outcome on(const message::LogEnd& end);

    [[nodiscard]] std::optional<Tick> end() const noexcept { return end_; }
    /// Puts a whole tail in place of the ticks of `target` that `sim` has not confirmed, or fails and changes
    /// nothing.
    Outcome apply_to(InputLog& target, const RollbackSim& sim, const TickLimits& limits) const;

private:
    template <class Body>
    Outcome count(const Body& body, std::size_t size);

    Tick from_;
    std::optional<Tick> end_;
    InputLog::HostCommands commands_;
    std::vector<std::vector<std::byte>> parts_;
    std::size_t size_ = 0;
};

} // namespace retick::detail
