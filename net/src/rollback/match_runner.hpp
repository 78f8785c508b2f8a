// The part of a match that is the same on every peer: the log, the simulation, and the pace at which it runs.
#pragma once

#include "desync/checksum_schedule.hpp"
#include "protocol/packet_header.hpp"
#include "rollback/local_input.hpp"
#include "rollback/rollback_sim.hpp"
#include "rollback/time_sync.hpp"

namespace retick::detail {

/// How to run during one update.
struct Drive {
    int delay = 0;
    int window = 0;
    bool paced = true;
    std::optional<Tick> horizon; ///< A tick not to simulate yet.
    Steering::Kind steering = Steering::Kind::none;
    double target = 0; ///< The position to steer by.
};

class Match {
public:
    /// `settings` and `stats` must outlive the match.
    Match(Game game, const MatchSettings& settings, const LocalOptions& options, SessionStats& stats,
          std::function<void(const ConfirmedStep&)> on_confirmed);

    [[nodiscard]] Tick start() const noexcept { return checks_.start; }
    [[nodiscard]] const CheckSchedule& checks() const noexcept { return checks_; }
    [[nodiscard]] bool is_over() const noexcept { return timeline_.confirmed() == checks_.end; }
    [[nodiscard]] int max_ticks_per_update() const noexcept { return max_ticks_per_update_; }

    [[nodiscard]] InputLog& log() noexcept { return log_; }
    [[nodiscard]] const InputLog& log() const noexcept { return log_; }
    [[nodiscard]] Timeline& timeline() noexcept { return timeline_; }
    [[nodiscard]] const Timeline& timeline() const noexcept { return timeline_; }
    [[nodiscard]] LocalPlayers& local_players() noexcept { return local_players_; }

    /// Goes on from a world that the host sent, with an empty log.
    void restart(const World& world);
    /// The origin of a log that serves a world at `tick`. A player's status needs the tick before.
    [[nodiscard]] Tick log_origin(Tick tick) const noexcept { return std::max(start(), tick - 1); }

    /// Gives the first local inputs. Returns whether the first tick is known, which is never predicted.
    bool prepare(int delay);
    /// Rolls back if need be, and confirms what it can.
    void reconcile();
    /// Does that too, and then gives inputs and simulates as far as time and the window allow.
    void advance(Time elapsed, const Drive& drive);

    /// Whether the last `advance` had to wait for inputs.
    [[nodiscard]] bool is_stalled() const noexcept { return is_stalled_; }
    /// Whether a tick was simulated or an input given since the last call.
    bool take_progress() noexcept { return std::exchange(has_progressed_, false); }

    [[nodiscard]] Position position() const noexcept;
    /// In ticks from the start, counting the ticks that are due.
    [[nodiscard]] double clock() const noexcept;

private:
    void give_inputs(int delay);
    [[nodiscard]] bool try_step(const Drive& drive);

    const MatchSettings& settings_;
    SessionStats& stats_;
    int max_ticks_per_update_;
    CheckSchedule checks_;
    InputLog log_;
    LocalPlayers local_players_;
    Timeline timeline_;
    Pacer pacer_;
    bool is_moving_ = false;
    bool is_stalled_ = false;
    bool has_progressed_ = false;
};

} // namespace retick::detail
