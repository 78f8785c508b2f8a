// Finds what would desync a game, with no network: the first thing to run on a new step function.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>
#include <retick/snapshot/diff.hpp>

#include <functional>
#include <memory>

namespace retick {

struct SyncTestOptions {
    int players = 2;        ///< Up to 64. They all join on the first tick.
    int rollback_depth = 8; ///< How many ticks are simulated again after each new one. At least 1.
    int tick_rate = 60;
    /// Also steps a copy of the world with inputs and commands that are made up from their types, with stale
    /// handles and extreme numbers. A misuse that they cause says what they were.
    bool made_up_inputs = true;
};

struct SyncFault {
    Tick tick;          ///< The first tick on which the two runs differ.
    std::string system; ///< The first system after which they differ. Empty if there is none.
    Diff diff;          ///< At the end of that step, with the first run as its first side.
};

/// After every step it rolls the world back, simulates the same ticks again and compares. So it catches state
/// that is kept outside the world, but not what differs only between machines. If the game culls or asks
/// `is_predicted`, it also runs those ticks as a prediction first.
class SyncTest {
public:
    /// Options out of range are misuse, and so is an input function that returns a type other than the
    /// step's input.
    explicit SyncTest(Game game, const SyncTestOptions& options = {});

    SyncTest(SyncTest&& other) noexcept;
    SyncTest& operator=(SyncTest&& other) noexcept;
    ~SyncTest();

    /// Runs `ticks` more ticks, with the game's input function if it has one. Before each, `give_commands`
    /// may add commands to its inputs, or change them otherwise. A difference is a `mismatch` error whose
    /// message is the whole report, and it ends the test.
    Result<> run(std::int64_t ticks,
                 const std::function<void(const World&, TickInputs&)>& give_commands = {});

    /// Runs one tick on inputs made by hand.
    Result<> step(const TickInputs& inputs);

    /// No made-up input reaches it.
    [[nodiscard]] const World& world() const noexcept;
    [[nodiscard]] const std::optional<SyncFault>& fault() const noexcept;

private:
    class Runner;

    std::unique_ptr<Runner> runner_;
};

} // namespace retick
