// A step function's context, and running one with no network.
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <gmock/gmock.h>

#include <sstream>

namespace step_test {

using namespace retick;

struct Stick {
    bool fire = false;
    std::int32_t turn = 5;
};
RETICK_STRUCT(Stick, fire, turn);

struct Bang {
    std::int16_t loudness = 0;
};
RETICK_STRUCT(Bang, loudness);

struct Thud {
    std::int16_t loudness = 0;
};
RETICK_STRUCT(Thud, loudness);

World empty_world() {
    return World{SchemaBuilder{}.build({.max_entities = 1})};
}

TEST(Step, SeesPlayersJoinPlayAndLeave) {
    std::vector<std::array<int, 5>> seen;
    Simulation simulation{[&](World&, const StepContext<Stick>& context) {
        seen.push_back({static_cast<int>(context.tick().value), context.joined().bits(),
                        context.players().bits(), context.left().bits(), context.input(PlayerId{1}).turn});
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

TEST(TickInputs, CommandsShareOneTicksRoomAndLastOneTick) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    EXPECT_TRUE(inputs.add_command({}, std::vector<std::byte>(700)));
    EXPECT_FALSE(inputs.add_command({}, std::vector<std::byte>(67)));
    EXPECT_TRUE(inputs.add_command({}, std::vector<std::byte>(64)));
    EXPECT_TRUE(inputs.add_command({}, {}));
    std::vector<std::size_t> sizes;
    for (const auto command : inputs.commands({})) {
        sizes.push_back(command.bytes().size());
    }
    EXPECT_THAT(sizes, testing::ElementsAre(700, 64, 0));

    const auto encoded = detail::CommandsAccess::encoded(inputs, {});
    for (std::size_t size = 0; size <= encoded.size(); ++size) {
        EXPECT_EQ(detail::are_one_ticks_commands(encoded.first(size)),
                  size == 0 || size == 702 || size == 768 || size == 770);
    }
    inputs.next_tick();
    EXPECT_TRUE(inputs.commands({}).empty());
}

TEST(TickInputs, APlayerOutsideTheMatchReadsAsAbsent) {
    for (const TickInputs& inputs : {TickInputs{}, TickInputs{2, 5}}) {
        const PlayerId stranger{200};
        EXPECT_EQ(inputs.status(stranger), PlayerStatus::absent);
        EXPECT_EQ(inputs.input<Stick>(stranger).turn, Stick{}.turn);
        EXPECT_TRUE(
            std::ranges::equal(inputs.input_bytes(stranger), std::vector<std::byte>(inputs.input_size())));
        EXPECT_TRUE(inputs.commands(stranger).empty());
    }
}

TEST(TickInputs, ACommandCanBeRepeatedFromItsOwnBytes) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    inputs.add_command({}, Bang{7});
    while (inputs.add_command({}, (*inputs.commands({}).begin()).bytes())) {
    }
    int loudness = 0;
    for (const Command command : inputs.commands({})) {
        loudness += command.as<Bang>().value().loudness;
    }
    EXPECT_EQ(loudness, 7 * 110);
}

TEST(Events, CanBeCopiedWithinTheirOwnList) {
    EventList events;
    events.add(Bang{7});
    for (std::size_t i = 0; i < 100; ++i) {
        events.add(events[i]);
    }
    EXPECT_EQ(events[100].as<Bang>().value().loudness, 7);
}

TEST(Printing, NamesEntitiesTicksAndPlayers) {
    std::ostringstream out;
    out << Entity{17, 2} << ", " << Entity{} << ", " << Tick{-3} << ", " << PlayerId{10};
    EXPECT_EQ(out.str(), "entity 17 (generation 2), null, -3, 10");
}

TEST(Bytes, LeaveOutPaddingAndRefuseWhatNoValueGives) {
    std::vector<std::byte> bytes = to_bytes(Stick{true, -2});
    EXPECT_EQ(bytes.size(), 5U);
    EXPECT_EQ(from_bytes<Stick>(bytes).value().turn, -2);
    EXPECT_FALSE(from_bytes<Bang>(bytes));
    bytes[0] = std::byte{2};
    EXPECT_FALSE(from_bytes<Stick>(bytes));
}

namespace other {
struct Bang {
    bool near = false, echoes = false;
};
RETICK_STRUCT(Bang, near, echoes);
} // namespace other

TEST(Events, OfOneNameAndSizeButOtherFieldsAreToldApart) {
    EventList events;
    events.add(Bang{7});
    EXPECT_TRUE(events[0].as<Bang>());
    EXPECT_FALSE(events[0].as<other::Bang>());
}

TEST(TickInputsDeathTest, BytesThatNoInputHasNeverReachTheStep) {
    Simulation simulation{[](World&, const StepContext<Stick>&) {}};
    TickInputs inputs = simulation.first_inputs(1);
    inputs.set_input_bytes({}, std::array<std::byte, 5>{std::byte{2}});
    World world = empty_world();
    EXPECT_DEATH(simulation.step(world, inputs), "not a valid value");
}

TEST(TickInputsDeathTest, MisuseIsNamed) {
    TickInputs inputs{2, 5};
    EXPECT_DEATH(inputs.set_status(PlayerId{2}, PlayerStatus::joined), "no slot for this player");
    EXPECT_DEATH(inputs.set_input({}, Stick{}), "not playing");
    EXPECT_DEATH(inputs.set_input({}, Bang{}), "not of the match's input type");
}

} // namespace step_test
