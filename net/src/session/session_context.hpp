// The data that all the parts of one session work on.
#pragma once

#include "desync/checksum_schedule.hpp"
#include "desync/desync_log.hpp"
#include "rollback/match_runner.hpp"
#include "session/notice_queue.hpp"

#include <algorithm>
#include <optional>

namespace retick::detail {

struct SessionContext {
    SessionContext(LocalOptions local, MatchSettings match_settings)
        : options(std::move(local)), settings(std::move(match_settings)) {}
    SessionContext(const SessionContext&) = delete;
    SessionContext& operator=(const SessionContext&) = delete;

    [[nodiscard]] TickLimits limits() const noexcept { return TickLimits{settings.tick_rate}; }
    /// The one that the game set.
    [[nodiscard]] int input_delay() const noexcept {
        return options.input_delay.value_or(settings.input_delay);
    }
    [[nodiscard]] ChecksumSchedule checksum_schedule() const noexcept {
        return {match->start(), settings.hash_interval, settings.end_tick};
    }
    /// Notes that another peer had the same hash on `tick`.
    void note_agreement(Tick tick) noexcept {
        stats.agreed_tick = std::max(stats.agreed_tick.value_or(tick), tick);
    }

    LocalOptions options;
    MatchSettings settings;
    Time now{}; ///< Of the current update.
    SessionStats stats;
    NoticeQueue notices;
    DesyncLog desyncs{notices};
    std::optional<MatchRunner> match; ///< A client has none until it is admitted.
};

} // namespace retick::detail
