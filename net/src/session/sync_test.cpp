#include "rollback/input_reader.hpp"
#include "session/made_up_inputs.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/profiler.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/history.hpp>

#include <algorithm>
#include <deque>

namespace retick {
namespace detail {

/// The hashes from one run of one step. A difference may not recur, so every run is traced.
struct StepTrace {
    std::vector<std::pair<std::string, Hash>> after_systems;
    Hash at_end;
};

class StepTracer final : public SystemObserver {
public:
    StepTrace trace(Simulation& simulation, World& world, const TickInputs& inputs, int tick_rate) {
        trace_ = {};
        Access::observer(world) = this;
        simulation.step(world, inputs, {.tick_rate = tick_rate, .asked = &has_asked});
        trace_.at_end = uncached_hash(world);
        return std::move(trace_);
    }

    void after_system(std::string_view name, const World& world) override {
        trace_.after_systems.emplace_back(name, uncached_hash(world));
    }

    Hash uncached_hash(const World& world) { return detail::uncached_hash(world, buffer_); }

    bool has_asked = false; ///< Whether a step has called `is_predicted`.

private:
    StepTrace trace_;
    std::vector<std::byte> buffer_;
};

} // namespace detail

namespace {

using detail::StepTrace;

std::string first_system_to_differ(const StepTrace& first, const StepTrace& second) {
    const auto& a = first.after_systems;
    const auto& b = second.after_systems;
    const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    if (in_a != a.end()) {
        return in_a->first;
    }
    return in_b != b.end() ? in_b->first : std::string{};
}

std::string format_differences(const SyncFault& fault, const DiffLabels& labels) {
    return "tick " + std::to_string(fault.tick.value) + ": " + to_string(fault.diff, labels);
}

std::string format_report(const SyncFault& fault, bool has_systems) {
    std::string text = format_differences(fault, {"on the first run", "after a rollback"});
    if (!fault.system.empty()) {
        text += "\nThe worlds first differ after the system \"" + fault.system + "\".";
    } else if (has_systems) {
        text += "\nThe worlds differ only after the last system.";
    }
    return text;
}

SyncTestOptions checked_options(const SyncTestOptions& options) {
    detail::require_in_range("SyncTestOptions::players", options.players, 0, max_player_slots);
    detail::require_in_range("SyncTestOptions::rollback_depth", options.rollback_depth, 1);
    detail::require_in_range("SyncTestOptions::tick_rate", options.tick_rate, 1);
    return options;
}

} // namespace

class SyncTest::Runner {
public:
    Runner(Game game, const SyncTestOptions& options)
        : options_(checked_options(options)), game_(std::move(game)), copy_(game_.world.schema()),
          history_(static_cast<std::size_t>(options.rollback_depth) + 1),
          next_inputs_(game_.step.first_inputs(options.players, game_.world.players())), reader_(game_.input),
          made_up_(detail::input_type_of(game_.step)), other_world_(game_.world) {
        const detail::TypeInfo* given = detail::GameAccess::type(game_.input);
        const std::string expected = signature(detail::input_type_of(game_.step));
        if (given != nullptr && signature(*given) != expected) {
            detail::fail("the input function returns " + signature(*given) +
                         ", but the step function takes " + expected);
        }
        history_.save(game_.world);
    }

    Result<> run(std::int64_t ticks, const std::function<void(const World&, TickInputs&)>& give_commands) {
        for (; ticks > 0 && status_; --ticks) {
            read_inputs();
            if (give_commands) {
                give_commands(game_.world, next_inputs_);
            }
            status_ = step(next_inputs_);
        }
        return status_;
    }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): it may be `next_inputs_`, which changes below
    Result<> step(TickInputs inputs) {
        if (status_) {
            copy_ = game_.world;
            first_runs_.push_back({inputs, trace(inputs)});
            status_ = check_dirty_tracking();
        }
        if (status_) {
            history_.save(game_.world);
            next_inputs_ = inputs;
            next_inputs_.next_tick();
            if (std::ssize(first_runs_) > options_.rollback_depth) {
                first_runs_.pop_front();
            }
            predict();
            status_ = roll_back_and_compare();
        }
        if (status_ && options_.made_up_inputs) {
            status_ = try_made_up_inputs(inputs);
        }
        return status_;
    }

    [[nodiscard]] const World& world() const { return game_.world; }
    [[nodiscard]] const std::optional<SyncFault>& fault() const { return fault_; }

private:
    struct FirstRun {
        TickInputs inputs;
        StepTrace trace;
    };

    StepTrace trace(const TickInputs& inputs) {
        return tracer_.trace(game_.step, game_.world, inputs, options_.tick_rate);
    }

    void read_inputs() {
        if (detail::GameAccess::type(game_.input) == nullptr) {
            return;
        }
        std::vector<std::byte> input(next_inputs_.input_size());
        for (const PlayerId player : next_inputs_.players()) {
            reader_.read(player, game_.world.tick(), input);
            next_inputs_.set_input_bytes(player, input);
        }
    }

    /// Finds a write that did not mark its value dirty. A rollback would show it unreliably and on the wrong
    /// tick, but a copy that was up to date before the step always misses it.
    Result<> check_dirty_tracking() {
        // An assignment could find it first, and would abort.
        detail::Access::storage(copy_).copy_from(detail::Access::storage(game_.world));
        if (tracer_.uncached_hash(copy_) == first_runs_.back().trace.at_end) {
            return {};
        }
        fault_ = {copy_.tick(), {}, diff(game_.world, copy_)};
        return Error{ErrorCode::mismatch,
                     format_differences(*fault_, {"in the world", "in a copy of it"}) +
                         "\nIt was written through a reference kept from an earlier tick."};
    }

    /// Runs the last ticks as a session predicts them, for each player in turn. What that leaves outside the
    /// world shows in the rollback that follows.
    void predict() {
        if (!game_.cull && !tracer_.has_asked) {
            return;
        }
        World& world = game_.world;
        const Tick newest = world.tick();
        const std::string note =
            "The sync test was running predicted ticks, after Game::cull if there is one.";
        const detail::FailureNote failure_note{note};
        world = *history_.find(newest - std::ssize(first_runs_));
        detail::Access::observer(world) = nullptr;
        if (const PlayerSet players = first_runs_.back().inputs.players(); game_.cull && !players.empty()) {
            PlayerSet local;
            local.insert(*std::next(players.begin(), std::abs(newest.value) % players.size()));
            const detail::ProfiledZone zone{Zone::cull, "cull"};
            game_.cull(world, local);
        }
        for (const FirstRun& first : first_runs_) {
            game_.step.step(world, first.inputs, {.tick_rate = options_.tick_rate, .predicted = true});
        }
        world.set_tick(newest);
    }

    Result<> roll_back_and_compare() {
        World& world = game_.world;
        world = *history_.find(world.tick() - std::ssize(first_runs_));
        for (const FirstRun& first : first_runs_) {
            if (const StepTrace again = trace(first.inputs); again.at_end != first.trace.at_end) {
                fault_ = {world.tick(), first_system_to_differ(first.trace, again),
                          diff(*history_.find(world.tick()), world)};
                return Error{ErrorCode::mismatch, format_report(*fault_, !again.after_systems.empty())};
            }
        }
        return {};
    }

    /// Repeats the last tick on a world that has had made-up inputs for a while, since a bad value may be
    /// stored on one tick and used on a later one. The step always gets the same World object, as it does in
    /// a session.
    Result<> try_made_up_inputs(TickInputs inputs) {
        constexpr std::int64_t ticks_apart = 32;
        World& world = game_.world;
        const Tick tick = world.tick() - 1;
        if (tick.value % ticks_apart == 0) {
            other_world_ = *history_.find(tick);
        }
        made_up_.change(inputs, other_world_);
        const std::string note =
            "The sync test was trying inputs that it made up, as any peer can send them. On tick " +
            std::to_string(tick.value) + ", " + made_up_.description() + ".";
        const detail::FailureNote failure_note{note};
        world = other_world_;
        const StepTrace first = trace(inputs);
        copy_ = world;
        world = other_world_;
        const StepTrace again = trace(inputs);
        if (again.at_end != first.at_end) {
            fault_ = {world.tick(), first_system_to_differ(first, again), diff(copy_, world)};
        }
        other_world_ = world;
        world = *history_.find(tick + 1);
        return fault_ ? Error{ErrorCode::mismatch,
                              format_report(*fault_, !again.after_systems.empty()) + '\n' + note}
                      : Result<>{};
    }

    SyncTestOptions options_;
    detail::StepTracer tracer_;
    Game game_;
    World copy_;
    History history_; // of the first runs
    std::deque<FirstRun> first_runs_;
    TickInputs next_inputs_;
    detail::InputReader reader_;
    detail::MadeUpInputs made_up_;
    World other_world_;
    std::optional<SyncFault> fault_;
    Result<> status_;
};

SyncTest::SyncTest(Game game, const SyncTestOptions& options)
    : runner_(std::make_unique<Runner>(std::move(game), options)) {}
SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

Result<> SyncTest::run(std::int64_t ticks,
                       const std::function<void(const World&, TickInputs&)>& give_commands) {
    return runner_->run(ticks, give_commands);
}

Result<> SyncTest::step(const TickInputs& inputs) {
    return runner_->step(inputs);
}

const World& SyncTest::world() const noexcept {
    return runner_->world();
}

const std::optional<SyncFault>& SyncTest::fault() const noexcept {
    return runner_->fault();
}

} // namespace retick
