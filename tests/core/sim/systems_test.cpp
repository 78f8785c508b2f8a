#include "support/components.hpp"

#include <retick/core/step.hpp>
#include <retick/core/systems.hpp>

#include <gmock/gmock.h>

namespace systems_test {

using namespace retick;
using namespace support;

void count_heads(World& world, const int& weight, Filter<> all, Filter<Dead> dead) {
    world.singleton<Score>().points +=
        weight * static_cast<std::int64_t>(world.count(all) - world.count(dead));
}

TEST(Systems, RunInTheOrderAddedOnAnyWorldOfTheSchema) {
    const Scene scene;
    Systems<int> systems;
    systems.add("spawn", [](World& world, int) { world.create(); })
        .add("count", count_heads, scene.all, scene.dead)
        .add("double", [](World& world, int) { world.singleton<Score>().points *= 2; });
    World first{scene.schema};
    first.create(Dead{});
    systems.run(first, 3);
    World second = first;
    systems.run(second, 5);
    EXPECT_EQ(first.singleton<Score>().points, 6);
    EXPECT_EQ(second.singleton<Score>().points, 32);
    EXPECT_THAT(systems.names(), testing::ElementsAre("spawn", "count", "double"));
}

TEST(Systems, AreAStepFunction) {
    using Context = StepContext<None, int>;
    Systems<Context> systems;
    systems.add("score", [](World& world, const Context& context) {
        world.singleton<Score>().points += context.assets();
    });
    Simulation simulation{systems, 7};
    World world{Scene{}.schema};
    simulation.step(world, simulation.first_inputs(1));
    EXPECT_EQ(world.singleton<Score>().points, 7);
}

TEST(SystemsDeathTest, ARepeatedNameIsMisuse) {
    Systems<> systems;
    systems.add("move", [](World&) {});
    EXPECT_DEATH(systems.add("move", [](World&) {}), "two systems are named \"move\"");
}

} // namespace systems_test
