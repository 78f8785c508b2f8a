// The ticks whose hashes are compared: the first, one every interval, and the last.
#pragma once

#include <retick/core/tick.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace retick::detail {

/// Checks are numbered from 0.
struct CheckSchedule {
    Tick start;
    int interval = 1;
    std::optional<Tick> end;

    /// The first check on or after `tick`.
    [[nodiscard]] std::int64_t check_from(Tick tick) const noexcept {
        return (tick - start + interval - 1) / interval;
    }

    [[nodiscard]] Tick tick_of(std::int64_t check) const noexcept {
        const Tick tick = start + check * interval;
        return std::min(tick, end.value_or(tick));
    }

    [[nodiscard]] bool has(std::int64_t check) const noexcept { return !end || check <= check_from(*end); }
    [[nodiscard]] bool is_checked(Tick tick) const noexcept { return tick_of(check_from(tick)) == tick; }
};

} // namespace retick::detail
