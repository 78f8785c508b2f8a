// The code of docs/guide/navigation.md.
#include <retick/navigation/navigation.hpp>
#include <retick/net/sync_test.hpp>

#include <gtest/gtest.h>

namespace navigation_page {

using namespace retick;

void step(World& world, const StepContext<None, Navigation>& context) {
    context.assets().step(world, context);
    context.assets().draw(world, context.debug());
}

TEST(NavigationPage, AUnitGoesRoundAWallAndABuildingCutsItOff) {
    NavigationGrid grid{.width = 64, .costs = std::vector<CellCost>(4096, 1)};
    paint(grid, Box{{2, 50}}, {{32, 25}}); // a wall
    paint(grid, Circle{6}, {{20, 40}}, 3); // mud, which costs three times as much
    const Result<Navigation> navigation = Navigation::build(grid);

    SchemaBuilder builder;
    register_navigation(builder);
    World world{builder.build()};
    const Entity unit = world.create(Transform{{5, 5}}, Agent{.radius = 0.4_fx, .speed = 20});
    world.get<Agent>(unit).goal = {60, 5};
    const Game game{.world = world, .step = {step, *navigation}};

    SyncTest test{game, {.rollback_depth = 2}};
    ASSERT_TRUE(test.run(400));
    EXPECT_EQ(test.world().get<Agent>(unit).status, AgentStatus::arrived);

    const Shape barracks = Box{{6, 14}};
    const Transform site{{32, 57}};
    navigation->set_cost(world, barracks, site, wall_cost);
    EXPECT_FALSE(navigation->can_reach(world, {5, 5}, {60, 5}));
    navigation->reset_cost(world, barracks, site);
    EXPECT_TRUE(navigation->find_path(world, {5, 5}, {60, 5}).reaches_goal);
}

} // namespace navigation_page
