// The `synctest` command: a match in which every tick is simulated again and compared.
#include "arena/bots.hpp"
#include "program/commands/commands.hpp"
#include "program/drivers/output_files.hpp"
#include "program/main_loop.hpp"

#include <retick/net/sync_test.hpp>

namespace demo {
namespace {

/// With `corrupt_at`, the step keeps state outside the world, which a rollback does not restore.
retick::Simulation impure_simulation(const arena::Arena& arena, std::optional<std::int64_t> corrupt_at) {
    auto pending = std::make_shared<std::optional<std::int64_t>>(corrupt_at);
    const auto step = [pending](retick::World& world, const arena::Context& context) {
        arena::step(world, context);
        if (context.tick().value + 1 == *pending) {
            corrupt(world, context.assets());
            pending->reset();
        }
    };
    return {step, arena};
}

class SyncTestDriver final : public Driver {
public:
    explicit SyncTestDriver(const Options& options)
        : arena_(options.settings), inputs_(make_simulation(arena_).first_inputs(options.players)),
          test_({.world = arena_.make_world(), .step = impure_simulation(arena_, options.corrupt_at)},
                {.players = options.players}),
          files_(options), end_{options.ticks} {
        files_.start(arena_, test_.world());
    }

    void update(Time /*now*/) override {
        arena::set_bot_inputs(inputs_, arena_.settings().seed, test_.world().tick());
        result_ = test_.step(inputs_);
        if (result_) {
            files_.record(inputs_, test_.world());
        }
        inputs_.next_tick();
    }

    [[nodiscard]] bool paced() const override { return false; }

    [[nodiscard]] std::optional<Scene> scene() const override {
        return Scene{arena_, test_.world(), test_.world(), 1, test_.world(), no_events_, end_};
    }

    void leave() override { end_ = test_.world().tick(); }
    [[nodiscard]] bool over() const override { return !result_ || test_.world().tick() >= end_; }

    Outcome finish() override {
        Outcome outcome = Outcome::of(test_.world());
        outcome.errors = files_.close(test_.world());
        if (!result_) {
            outcome.in_sync = false;
            outcome.errors.push_back(result_.error().message);
        }
        return outcome;
    }

private:
    arena::Arena arena_;
    retick::TickInputs inputs_;
    retick::SyncTest test_;
    OutputFiles files_;
    Tick end_;
    retick::EventList no_events_;
    retick::Result<> result_;
};

} // namespace

Outcome run_synctest(const Options& options) {
    SyncTestDriver driver{options};
    return play(driver, options);
}

} // namespace demo
