#include "rollback/game_access.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/detail/uncached_hash.hpp>
#include <retick/snapshot/history.hpp>

#include <algorithm>
#include <deque>

namespace retick {
namespace detail {

/// What one run of one step did. A fault need not show again, so every run is traced.
struct StepTrace {
    std::vector<std::pair<std::string, Hash>> after_systems;
    Hash at_end;
};

class StepTracer final : public SystemObserver {
public:
    StepTrace trace(Simulation& simulation, World& world, const TickInputs& inputs, int tick_rate) {
        trace_ = {};
        Access::observer(world) = this;
        simulation.step(world, inputs, {.tick_rate = tick_rate});
        trace_.at_end = uncached_hash(world);
        return std::move(trace_);
    }

    void after_system(std::string_view name, const World& world) override {
        trace_.after_systems.emplace_back(name, uncached_hash(world));
    }

    Hash uncached_hash(const World& world) { return detail::uncached_hash(world, buffer_); }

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

std::string differences_of(const SyncFault& fault, const DiffLabels& labels) {
    return "tick " + std::to_string(fault.tick.value) + ": " + to_string(fault.diff, labels);
}

std::string report_of(const SyncFault& fault, bool has_systems) {
    std::string text = differences_of(fault, {"on the first run", "after a rollback"});
    if (!fault.system.empty()) {
        text += "\nThe worlds first differ after the system \"" + fault.system + "\".";
    } else if (has_systems) {
        text += "\nThe worlds differ only after the last system.";
    }
    return text;
}

SyncTestOptions checked_options(const SyncTestOptions& options) {
    detail::require(options.rollback_depth >= 1 && options.tick_rate >= 1,
                    "a sync test's rollback_depth and tick_rate are at least 1");
    return options;
}

} // namespace

class SyncTest::Runner {
public:
    Runner(Game game, const SyncTestOptions& options)
        : options_(checked_options(options)), game_(std::move(game)), shadow_(game_.world.schema()),
          history_(static_cast<std::size_t>(options.rollback_depth) + 1),
          next_inputs_(game_.step.first_inputs(options.players)) {
        const detail::TypeInfo* given = detail::GameAccess::type(game_.input);
        detail::require(given == nullptr || signature(*given) == signature(detail::input_type_of(game_.step)),
                        "the input function gives another type than the step function takes");
        history_.save(game_.world);
    }

    Result<> run(std::int64_t ticks) {
        for (; ticks > 0 && status_; --ticks) {
            ask_for_inputs();
            status_ = step(next_inputs_);
        }
        return status_;
    }

    Result<> step(const TickInputs& inputs) {
        if (status_) {
            shadow_ = game_.world;
            recent_.push_back({inputs, trace(inputs)});
            history_.save(game_.world);
            next_inputs_ = inputs;
            next_inputs_.next_tick();
            if (std::ssize(recent_) > options_.rollback_depth) {
                recent_.pop_front();
            }
            status_ = check_that_writes_were_marked();
        }
        if (status_) {
            status_ = simulate_again();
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

    void ask_for_inputs() {
        if (detail::GameAccess::type(game_.input) == nullptr) {
            return;
        }
        std::vector<std::byte> input(next_inputs_.input_size());
        for (const PlayerId player : next_inputs_.players()) {
            detail::GameAccess::read(game_.input, player, game_.world.tick(), input);
            next_inputs_.set_input_bytes(player, input);
        }
    }

    /// A rollback may or may not undo a write that was not marked, and would blame another tick. But a copy
    /// that was up to date before the step is sure to miss it.
    Result<> check_that_writes_were_marked() {
        shadow_ = game_.world;
        if (tracer_.uncached_hash(shadow_) == recent_.back().trace.at_end) {
            return {};
        }
        fault_ = {shadow_.tick(), {}, diff(game_.world, shadow_)};
        return Error{ErrorCode::mismatch,
                     differences_of(*fault_, {"in the world", "in a copy of it"}) +
                         "\nIt was written through a reference kept from an earlier tick."};
    }

    Result<> simulate_again() {
        World& world = game_.world;
        world = *history_.find(world.tick() - std::ssize(recent_));
        for (const FirstRun& first : recent_) {
            if (const StepTrace again = trace(first.inputs); again.at_end != first.trace.at_end) {
                fault_ = {world.tick(), first_system_to_differ(first.trace, again),
                          diff(*history_.find(world.tick()), world)};
                return Error{ErrorCode::mismatch, report_of(*fault_, !again.after_systems.empty())};
            }
        }
        return {};
    }

    SyncTestOptions options_;
    detail::StepTracer tracer_;
    Game game_;
    World shadow_;
    History history_; // of the first runs
    std::deque<FirstRun> recent_;
    TickInputs next_inputs_;
    std::optional<SyncFault> fault_;
    Result<> status_;
};

SyncTest::SyncTest(Game game, const SyncTestOptions& options)
    : runner_(std::make_unique<Runner>(std::move(game), options)) {}
SyncTest::SyncTest(SyncTest&& other) noexcept = default;
SyncTest& SyncTest::operator=(SyncTest&& other) noexcept = default;
SyncTest::~SyncTest() = default;

Result<> SyncTest::run(std::int64_t ticks) {
    return runner_->run(ticks);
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
