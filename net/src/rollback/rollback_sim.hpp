// Prediction and rollback: simulates the known inputs, predicts those that are missing, and corrects itself.
// It knows nothing of time or of the network.
#pragma once

#include "rollback/correction_log.hpp"
#include "rollback/entity_tracker.hpp"
#include "rollback/event_tracker.hpp"
#include "rollback/known_inputs.hpp"
#include "rollback/saved_worlds.hpp"

#include <retick/core/debug_draw.hpp>
#include <retick/net/game.hpp>
#include <retick/net/session_options.hpp>

#include <functional>
#include <optional>

namespace retick::detail {

struct RollbackOptions {
    int tick_rate = 60;
    int prediction_window = 0;
    bool track_entities = false;
    bool track_corrections = false;
    std::function<void(const ConfirmedStep&)> on_confirmed;
    decltype(Game::cull) cull{};
};

class RollbackSim {
public:
    /// `events` must outlive the simulation.
    RollbackSim(World world, Simulation simulation, Predictor predictor, EventTracker& events,
                RollbackOptions options);

    /// If not, `tick` still advances, but `world` waits at the first tick whose inputs are not all known.
    void set_predicts(bool predicts) noexcept { predicts_ = predicts; }
    /// Those for whom the world is culled.
    void set_local_players(PlayerSet players) noexcept { local_players_ = players; }

    [[nodiscard]] Tick tick() const noexcept { return tick_; }
    [[nodiscard]] Tick confirmed() const noexcept { return inputs_used_.begin(); }

    [[nodiscard]] const World& world() const noexcept { return world_; }
    [[nodiscard]] const World& previous_world() const;
    [[nodiscard]] const World& confirmed_world() const { return saved(confirmed()); }
    /// Null if that tick is not confirmed, or no longer kept.
    [[nodiscard]] const World* find_confirmed(Tick tick) const;

    /// Simulates again from the first tick whose prediction the log contradicts, and confirms what it can.
    /// Returns the number of ticks simulated again. It must be called whenever the log has gained past ticks.
    /// If a `step` follows, it can spare a save; should none follow after all, call `keep_previous_world`.
    int rollback_if_mispredicted(const KnownInputs& known, bool is_step_next = false);
    void keep_previous_world();
    /// Simulates one new tick, and confirms it if it can.
    void step(const KnownInputs& known);

    /// Undoes the predicted ticks from `tick` on, if there are any.
    void rewind_to(Tick tick);

    /// Nothing from this tick on is confirmed, even if the log has it.
    [[nodiscard]] std::optional<Tick> confirm_limit() const noexcept { return confirm_limit_; }

    /// Whether the step that made `world` called `finish`. No step may follow it.
    [[nodiscard]] bool is_finished() const noexcept { return is_finished_ && heeds_finish_; }
    /// A peer that is out of sync must play on until that is found. `correct` turns it on again.
    void set_heeds_finish(bool heeds) noexcept { heeds_finish_ = heeds; }

    /// Jumps to another tick, with nothing predicted.
    void restart(const World& world);
    /// Puts `world` in place of the confirmed one. The next `rollback_if_mispredicted` predicts from it
    /// again.
    void correct(const World& world);
    /// Runs a confirmed step on a world of the caller's, without events.
    void replay_step(World& world, const InputLog& log);

    /// What the step that made `world` draws.
    [[nodiscard]] const DebugDrawing& debug_drawing();

    [[nodiscard]] const Simulation& simulation() const noexcept { return simulation_; }
    /// The worlds of the steps from now on carry this name for the slots, so that a save has it.
    void name_players(PlayerSet slots, std::string_view name);

    /// Fails if the step has written through a reference that it kept, and the saved worlds have missed that.
    void check_for_missed_writes() const;

    /// Ends a frame: entity changes and corrections then show what has happened in it.
    void publish();
    [[nodiscard]] const std::optional<EntityTracker>& entities() const noexcept { return entities_; }
    [[nodiscard]] const std::optional<CorrectionLog>& corrections() const noexcept { return corrections_; }

private:
    friend class ConfirmLimit; // it alone sets the limit

    [[nodiscard]] Tick first_misprediction(const KnownInputs& known) const;
    [[nodiscard]] const World& saved(Tick tick) const;
    void inputs_for(const KnownInputs& known, Tick tick, TickInputs& inputs) const;
    [[nodiscard]] bool saves_predictions() const noexcept;
    void simulate_until(const KnownInputs& known, Tick end, std::optional<Tick> tick_to_keep);
    void simulate(const KnownInputs& known);
    void cull(World& world) const;
    void repeat_step(World& world, DebugDrawing* drawing = nullptr);
    void keep(const World& world);
    void rebuild(Tick tick);
    void restore(Tick tick, Tick keep_until);
    void confirm(const InputLog& log);

    World world_;
    Tick tick_; ///< The world's, except in the middle of a rollback, or when it does not predict.
    Tick start_ = tick_;
    std::shared_ptr<const PlayerNames> names_;
    Simulation simulation_;
    Predictor predictor_;
    RollbackOptions options_;

    TickRing<TickInputs> inputs_used_; ///< What each unconfirmed tick was last simulated with.
    TickInputs last_confirmed_inputs_;
    SavedWorlds states_;
    /// The first step that was culled, or was told that it is predicted. Nothing that follows it is
    /// confirmed.
    std::optional<Tick> disposable_from_;
    std::optional<Tick> culled_on_; ///< The world that is saved for this tick is still whole.
    PlayerSet local_players_;
    float rollback_share_ = 0; ///< Of the recent new ticks, those that came after a rollback.
    bool has_rolled_back_ = false;
    bool predicts_ = true;
    bool is_fresh_ = true;
    bool is_corrected_ = false;
    bool is_finished_ = false;
    bool heeds_finish_ = true;
    std::optional<Tick> confirm_limit_;

    TickInputs replayed_;
    EventList raised_;
    EventTracker& events_;
    std::optional<EntityTracker> entities_;
    std::optional<CorrectionLog> corrections_;
    DebugDrawing drawing_;
    bool is_drawn_ = false; ///< `drawing_` is that of `world_`.
};

} // namespace retick::detail
