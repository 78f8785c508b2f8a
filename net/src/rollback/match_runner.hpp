// The part of a match that is the same on every peer: the input log, the simulation, and the pace at which it
// runs.
#pragma once

#include "rollback/local_input.hpp"
#include "rollback/rollback_sim.hpp"
#include "rollback/sim_position.hpp"
#include "rollback/time_sync.hpp"

namespace retick::detail {

/// How to run during one update.
struct AdvanceParams {
    int delay = 0;
    int window = 0;
    bool paced = true;
    bool predicts = true;        ///< If not, the clock runs as if it did, and the world follows the inputs.
    std::optional<Tick> horizon; ///< The first tick not to simulate yet.
    Steering::Kind steering = Steering::Kind::none;
    double target = 0; ///< The `clock` to steer by.
};

class MatchRunner {
public:
    /// `stats` and `events` must outlive the runner.
    MatchRunner(Game game, const MatchSettings& settings, const LocalOptions& options, SessionStats& stats,
                EventTracker& events, std::function<void(const ConfirmedStep&)> on_confirmed);

    [[nodiscard]] Tick start() const noexcept { return start_; }
    [[nodiscard]] bool is_over() const noexcept { return sim_.confirmed() == end_; }
    [[nodiscard]] int max_ticks_per_update() const noexcept { return max_ticks_per_update_; }

    /// Whether it is at the end or at a pause, or predicts that the step has finished the match.
    [[nodiscard]] bool is_stopped() const noexcept;

    /// On a host with a limit on confirming. With `resync`, a client whose step has missed the finish must
    /// still be able to take the host's last world, so it may confirm only ticks that the host knows to be
    /// before the end.
    [[nodiscard]] Tick limit_for_clients() const noexcept;

    /// The host's rulings, as far as this peer has them.
    [[nodiscard]] InputLog& log() noexcept { return log_; }
    [[nodiscard]] const InputLog& log() const noexcept { return log_; }
    [[nodiscard]] RollbackSim& sim() noexcept { return sim_; }
    [[nodiscard]] const RollbackSim& sim() const noexcept { return sim_; }
    [[nodiscard]] LocalInput& local_input() noexcept { return local_input_; }

    /// On a client: its inputs from `first` on go into a log of their own, until the host has ruled on them.
    InputLog& start_pending_inputs(PlayerSet players, Tick first);
    [[nodiscard]] const InputLog* pending_inputs() const noexcept { return pending_ ? &*pending_ : nullptr; }

    /// On a client whose log is now a new host's: the pending inputs start again at `first`.
    InputLog& reissue_pending_inputs(Tick first);
    /// On a client that must join its new host late: the commands that this host lacks wait again. `totals`
    /// are its `command_totals` for this client's players.
    void take_back_commands(std::span<const std::uint64_t> totals);
    /// This client is the host now. Its log is cut at the first incomplete tick, and takes its own inputs.
    void become_host(PlayerSet players);
    /// This host has been replaced. Its inputs that are not confirmed are pending, for the new one.
    InputLog& become_client();

    /// Continues from a world that the host sent, with no entries in the log.
    void restart(const World& world);
    /// Where the log starts for a world at `tick`. A player's status needs the tick before.
    [[nodiscard]] Tick log_origin(Tick tick) const noexcept { return std::max(start_, tick - 1); }

    /// Samples the first local inputs. Returns whether the first tick is complete: it is never predicted.
    bool prepare(int delay);
    /// Rolls back if the log contradicts a prediction, and confirms what it can.
    void rollback_if_mispredicted() { roll_back(false); }
    /// Does that too, and then samples inputs and simulates as far as time and the window allow.
    void advance(Time elapsed, const AdvanceParams& params);

    /// Samples one more tick, so that commands can leave while the match stands still.
    void sample_next_input();

    /// Whether the last `advance` stopped at a tick that was due, because inputs were missing.
    [[nodiscard]] bool is_waiting_for_inputs() const noexcept { return is_waiting_; }
    /// Whether it also simulated no new tick, so that the player saw the world stand still.
    [[nodiscard]] bool is_stalled() const noexcept { return is_stalled_; }
    /// Whether a tick was simulated or an input sampled since the last call.
    bool take_progress() noexcept { return std::exchange(has_progressed_, false); }

    /// The tick that an `advance` by this much would reach, if it had every input.
    [[nodiscard]] Tick tick_after(Time elapsed, bool paced) const noexcept;
    [[nodiscard]] SimPosition position() const noexcept;
    /// In ticks from the start, counting the ticks that are due.
    [[nodiscard]] double clock() const noexcept;

private:
    friend class MatchEnd;
    friend class MatchPause;

    /// Neither of these ticks may be before the confirmed one. What was predicted past it is undone.
    void set_end(Tick end);
    void set_pause(std::optional<Tick> tick);

    [[nodiscard]] KnownInputs known_inputs() const noexcept { return {log_, pending_inputs()}; }
    void roll_back(bool is_step_next);
    void check_last_world();
    void sample_inputs(int delay);
    [[nodiscard]] bool try_step(const AdvanceParams& params);

    SessionStats& stats_;
    Tick start_;
    std::optional<Tick> end_;
    std::optional<Tick> pause_;
    PlayerSet resumed_players_;
    bool resyncs_;
    int tick_rate_;
    int prediction_window_;
    int max_ticks_per_update_;
    InputLog log_;
    std::optional<InputLog> pending_;
    LocalInput local_input_;
    RollbackSim sim_;
    Pacer pacer_;
    bool is_moving_ = false;
    bool is_waiting_ = false;
    bool is_stalled_ = false;
    bool has_progressed_ = false;
    bool has_checked_last_world_ = false;
};

} // namespace retick::detail
