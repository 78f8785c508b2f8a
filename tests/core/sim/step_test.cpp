// A step function's context, and running one with no network.
#include "sample_types.hpp"

#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <gmock/gmock.h>

#include <sstream>

namespace step_test {

using namespace retick;
using namespace sample_types;

World empty_world() {
    return World{SchemaBuilder{}.build({.max_entities = 1})};
}

TEST(Step, SeesPlayersJoinPlayAndLeave) {
    const auto mask = [](PlayerSet players) { return static_cast<int>(players.mask()); };
    std::vector<std::array<int, 5>> seen;
    Simulation simulation{[&](World&, const StepContext<Stick>& context) {
        seen.push_back({static_cast<int>(context.tick().value), mask(context.joined()),
                        mask(context.players()), mask(context.left()), context.input(PlayerId{1}).turn});
    }};
    World world = empty_world();
    TickInputs inputs = simulation.first_inputs(2);
    for (int tick = 0; tick < 5; ++tick, inputs.next_tick()) {
        if (tick == 1) {
            inputs.set_input(PlayerId{1}, Stick{.turn = -9});
        } else if (tick == 3) {
            inputs.set_status(PlayerId{1}, PlayerStatus::left);
        }
        simulation.step(world, inputs);
    }
    const std::vector<std::array<int, 5>> expected{
        {0, 3, 3, 0, 5}, {1, 0, 3, 0, -9}, {2, 0, 3, 0, -9}, {3, 0, 1, 2, 5}, {4, 0, 1, 0, 5}};
    EXPECT_EQ(seen, expected);
    EXPECT_EQ(world.tick(), Tick{5});
}

TEST(Step, ReportsAFinishToACallerThatAsks) {
    Simulation simulation{[](World&, const StepContext<None>& context) {
        if (!context.host_commands().empty()) {
            context.finish();
        }
    }};
    World world = empty_world();
    TickInputs inputs = simulation.first_inputs(1);
    bool finished = false;
    simulation.step(world, inputs, {.finished = &finished});
    EXPECT_FALSE(finished);
    inputs.add_host_command(Bang{1});
    simulation.step(world, inputs);
    simulation.step(world, inputs, {.finished = &finished});
    EXPECT_TRUE(finished);
    EXPECT_EQ(world.tick(), Tick{3});
}

TEST(Step, CopiesShareTheAssetsButNotTheScratchAndEventsKeepTheirTypes) {
    const std::string* assets = nullptr;
    Simulation first{[&](World&, const StepContext<Stick, std::string, std::int16_t>& context) {
                         EXPECT_TRUE(assets == nullptr || assets == &context.assets());
                         assets = &context.assets();
                         context.emit(Bang{++context.scratch()});
                         context.emit(Thud{static_cast<std::int16_t>(context.tick_rate())});
                     },
                     "map"};
    Simulation second = first;
    World world = empty_world();
    EventList events;
    first.step(world, first.first_inputs(1));
    first.step(world, first.first_inputs(1), {.tick_rate = 2, .events = &events});
    second.step(world, first.first_inputs(1), {.events = &events});

    EXPECT_EQ(*assets, "map");
    ASSERT_EQ(events.size(), 4U);
    EXPECT_EQ(events[0].as<Bang>().value().loudness, 2);
    EXPECT_EQ(events[1].as<Thud>().value().loudness, 2);
    EXPECT_EQ(events[2].as<Bang>().value().loudness, 1);
    EXPECT_FALSE(events[1].as<Bang>());
    EXPECT_FALSE(events[0] == events[1]);
}

TEST(Step, TheScratchTheAssetsAndTheFunctionMayBeMoveOnly) {
    // It claims to be copyable, and would fail to compile if it were copied.
    using Scratch = std::vector<std::unique_ptr<int>>;
    std::vector<std::size_t> seen;
    Simulation first{[&seen, factor = std::make_unique<std::size_t>(10)](
                         World&, const StepContext<None, std::unique_ptr<std::size_t>, Scratch>& context) {
                         context.scratch().emplace_back();
                         seen.push_back(*context.assets() + *factor * context.scratch().size());
                     },
                     std::make_unique<std::size_t>(3)};
    World world = empty_world();
    first.step(world, first.first_inputs(1));
    Simulation second = first;
    first.step(world, first.first_inputs(1));
    second.step(world, first.first_inputs(1));
    EXPECT_THAT(seen, testing::ElementsAre(13, 23, 13));
}

TEST(StreamOutput, PrintsEntitiesTicksAndPlayers) {
    std::ostringstream out;
    out << Entity{17, 2} << ", " << Entity{} << ", " << Tick{-3} << ", " << PlayerId{10};
    EXPECT_EQ(out.str(), "entity 17 (generation 2), null, -3, 10");
}

TEST(StepDeathTest, InvalidInputBytesNeverReachTheStep) {
    Simulation simulation{[](World&, const StepContext<Stick>&) {}};
    TickInputs inputs = simulation.first_inputs(1);
    inputs.set_input_bytes({}, std::array<std::byte, 5>{std::byte{2}});
    World world = empty_world();
    EXPECT_DEATH(simulation.step(world, inputs), "player 0 is not a valid value of Stick");
    EXPECT_DEATH(simulation.step(world, TickInputs{1, 3}),
                 "got inputs of 3 bytes, but .* takes Stick.*, of 5");
}

} // namespace step_test
