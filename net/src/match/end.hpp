// The owner of the tick on which a match ends.
#pragma once

#include "protocol/messages.hpp"
#include "rollback/match_runner.hpp"

#include <algorithm>

namespace retick::detail {

/// The end is that of the settings, until the host decides on an earlier one in `HostMatch`. A client applies
/// the host's `EndTick` message.
class MatchEnd {
public:
    MatchEnd(MatchRunner& runner, std::optional<Tick> planned) noexcept
        : runner_(runner), planned_(planned) {}

    [[nodiscard]] std::optional<Tick> tick() const noexcept { return early_ ? early_ : planned_; }
    [[nodiscard]] std::optional<Tick> early_tick() const noexcept { return early_; }
    /// Whether the match ends early because the host leaves.
    [[nodiscard]] bool is_host_leaving() const noexcept { return is_host_leaving_; }
    /// `wanted`, or the end if that comes first.
    [[nodiscard]] Tick clamp(Tick wanted) const noexcept { return std::min(wanted, tick().value_or(wanted)); }

    /// The tick must not be before the confirmed one.
    void apply(const message::EndTick& end) {
        early_ = end.tick;
        is_host_leaving_ = end.is_host_leaving;
        runner_.set_end(end.tick);
    }
    /// A new host may have yet to reach the early end, and says so when it has.
    void on_new_host() noexcept { early_.reset(); }

private:
    MatchRunner& runner_;
    std::optional<Tick> planned_;
    std::optional<Tick> early_;
    bool is_host_leaving_ = false;
};

} // namespace retick::detail
