// What a step draws, assets that are shared, and looping over events.
#include <retick/core/debug_draw.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <gmock/gmock.h>

#include <sstream>

namespace drawing_and_assets_test {

using namespace retick;
using testing::ElementsAre;

struct Ping {
    std::int32_t number = 0;
};
RETICK_STRUCT(Ping, number);

std::vector<std::string> described(const DebugDrawing& drawing) {
    std::vector<std::string> lines;
    drawing.each([&](const DebugShape& shape) {
        std::ostringstream line;
        line << static_cast<int>(shape.kind) << (shape.colour == DebugColour::red ? " red " : " ")
             << shape.radius << shape.text;
        for (const Vec2 point : shape.points) {
            line << point;
        }
        lines.push_back(line.str());
    });
    return lines;
}

TEST(DebugDraw, GivesTheShapesOfOneStepAndNothingWhileOff) {
    int steps_seen = 0;
    Simulation simulation{[&](World& /*world*/, const StepContext<None>& context) {
        const DebugDraw debug = context.debug();
        steps_seen += debug ? 1 : 0;
        debug.line({0, 1}, {2, 3}, DebugColour::red);
        debug.text({1, 1}, " tick " + std::to_string(context.tick().value));
        debug.box({0, 0}, {2, 1});
        debug.circle({5, 5}, 2);
        debug.path({});
    }};
    World world{SchemaBuilder{}.build()};
    DebugDrawing drawing;
    for (DebugDrawing* target : {&drawing, &drawing, static_cast<DebugDrawing*>(nullptr)}) {
        simulation.step(world, simulation.first_inputs(1), {.drawing = target});
    }
    EXPECT_EQ(steps_seen, 2);
    EXPECT_THAT(described(drawing), ElementsAre("0 red 0(0, 1)(2, 3)", "3 0 tick 1(1, 1)",
                                                "1 0(0, 0)(2, 0)(2, 1)(0, 1)", "2 2(5, 5)", "0 0"));
}

TEST(SharedAssets, AreNeitherCopiedNorFreedEarly) {
    auto assets = std::make_shared<std::unique_ptr<int>>(std::make_unique<int>(7));
    const void* const address = assets.get();
    const void* seen = nullptr;
    Simulation simulation{[&](World& /*world*/, const StepContext<None, std::unique_ptr<int>>& context) {
                              seen = *context.assets() == 7 ? &context.assets() : nullptr;
                          },
                          assets};
    assets.reset();
    World world{SchemaBuilder{}.build()};
    simulation.step(world, simulation.first_inputs(1));
    EXPECT_EQ(seen, address);
}

TEST(EventList, IsARange) {
    static_assert(std::ranges::forward_range<const EventList>);
    EventList events;
    events.add(Ping{1});
    events.add(Ping{2});
    std::vector<int> numbers;
    for (const Event event : events) {
        numbers.push_back(event.as<Ping>()->number);
        events.add(event);
    }
    EXPECT_THAT(numbers, ElementsAre(1, 2));
}

} // namespace drawing_and_assets_test
