// One match, as every peer has it. It outlasts this peer's role, so a new host goes on with the same one.
#pragma once

#include "match/confirm_limit.hpp"
#include "match/desync/checksum_schedule.hpp"
#include "match/end.hpp"
#include "match/pause.hpp"
#include "match/reports/reports.hpp"

namespace retick::detail {

/// The pause, the end and the limit on confirming can be changed only through a `Match` that is not const. On
/// the host, `HostMatch` alone keeps one, and on a client `ClientSession`. A part that writes inputs is
/// handed the log or the runner, which give no access to those three.
class Match {
public:
    struct Setup {
        GameSignature signature; ///< Of the host's game.
        bool can_migrate = false;
        std::function<void(const ConfirmedStep&)> on_confirmed;
    };

    /// The references must outlive the match.
    Match(Game game, const MatchSettings& settings, const LocalOptions& options, Reports& reports,
          Setup setup);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    [[nodiscard]] const MatchSettings& settings() const noexcept { return settings_; }
    [[nodiscard]] TickLimits limits() const noexcept { return TickLimits{settings_.tick_rate}; }
    /// The one that the game set.
    [[nodiscard]] int input_delay() const noexcept {
        return options_.input_delay.value_or(settings_.input_delay);
    }
    [[nodiscard]] const GameSignature& signature() const noexcept { return signature_; }
    [[nodiscard]] ChecksumSchedule checksum_schedule() const noexcept {
        return {start(), settings_.hash_interval, end_.tick()};
    }
    /// The packed `Input{}`.
    [[nodiscard]] std::span<const std::byte> neutral_input() const noexcept { return neutral_input_; }
    /// For the host, once.
    [[nodiscard]] Predictor take_replacer() noexcept { return std::move(replacer_); }

    [[nodiscard]] Tick start() const noexcept { return runner_.start(); }
    [[nodiscard]] const InputLog& log() const noexcept { return runner_.log(); }
    [[nodiscard]] const RollbackSim& sim() const noexcept { return runner_.sim(); }
    [[nodiscard]] const MatchRunner& runner() const noexcept { return runner_; }
    [[nodiscard]] const MatchPause& pause() const noexcept { return pause_; }
    [[nodiscard]] const MatchEnd& end() const noexcept { return end_; }

    [[nodiscard]] MatchRunner& runner() noexcept { return runner_; }
    [[nodiscard]] MatchPause& pause() noexcept { return pause_; }
    [[nodiscard]] MatchEnd& end() noexcept { return end_; }
    [[nodiscard]] ConfirmLimit& confirm_limit() noexcept { return confirm_limit_; }

    /// Ends a pause that is over, and runs the ticks that are due. Counts the frame if `is_running`.
    void advance(Time now, Time elapsed, const AdvanceParams& params, bool is_running);

    /// These two tell the game, the first time that they are called.
    void report_start(PeerId peer, PlayerSet players);
    void report_finish();
    [[nodiscard]] bool has_reported_start() const noexcept { return has_reported_start_; }
    [[nodiscard]] bool has_reported_finish() const noexcept { return has_reported_finish_; }

private:
    const MatchSettings& settings_;
    const LocalOptions& options_;
    Reports& reports_;
    GameSignature signature_;
    Predictor replacer_;
    std::vector<std::byte> neutral_input_;
    MatchRunner runner_;
    MatchPause pause_;
    MatchEnd end_;
    ConfirmLimit confirm_limit_;
    bool has_reported_start_ = false;
    bool has_reported_finish_ = false;
};

} // namespace retick::detail
