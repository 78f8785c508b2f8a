// The ticks whose hashes are compared: the first, one every interval, and the last.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/tick.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace retick::detail {

/// Checksums are numbered from 0.
struct ChecksumSchedule {
    Tick start;
    int interval = 1;
    std::optional<Tick> end;

    /// The number of the first checksum on or after `tick`.
    [[nodiscard]] std::int64_t index_from(Tick tick) const noexcept {
        return (tick - start + interval - 1) / interval;
    }

    [[nodiscard]] Tick tick_of(std::int64_t index) const noexcept {
        const Tick tick = start + index * interval;
        return std::min(tick, end.value_or(tick));
    }

    [[nodiscard]] bool has(std::int64_t index) const noexcept { return !end || index <= index_from(*end); }
    /// Whether the checksum of this number is that of `tick`.
    [[nodiscard]] bool is_due(std::int64_t index, Tick tick) const noexcept {
        return has(index) && tick_of(index) == tick;
    }
};

/// Hashes by their number in the schedule.
using ChecksumRing = TickRing<Hash, std::int64_t>;

} // namespace retick::detail
