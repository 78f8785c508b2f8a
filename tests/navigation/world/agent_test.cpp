#include "support/navigation_scenes.hpp"

#include <retick/core/culling.hpp>

#include <gtest/gtest.h>

namespace agent_test {

using namespace scenes;
using enum AgentStatus;

class Agents : public testing::TestWithParam<std::tuple<Guidance, Avoidance>> {
protected:
    void start(const NavigationGrid& grid) { navigation = *Navigation::build(grid); }
    Entity add(Vec2 at, Vec2 goal, Fixed radius = 0.4_fx) {
        return all.emplace_back(world.create(
            Transform{at}, Agent{radius, 4, goal, {}, 0, std::get<0>(GetParam()), std::get<1>(GetParam())}));
    }
    void add_block(Vec2 corner, int columns, int count, Vec2 goal) {
        for (int i = 0; i < count; ++i) {
            add(corner + Vec2{i % columns, i / columns}, goal);
        }
    }

    /// No agent may ever overlap a wall.
    void step() {
        navigation->step(world, Rate{});
        world.set_tick(world.tick() + 1);
        for (const Entity entity : all) {
            for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{0.7_fx, 0.7_fx},
                                   Vec2{-0.7_fx, 0.7_fx}}) {
                const Cell cell = navigation->cell_at(at(entity) + way * (agent(entity).radius - 0.01_fx));
                ASSERT_NE(navigation->cost(world, cell), wall_cost) << world.tick().value;
            }
        }
    }
    /// The seconds until all have that status, or else `limit`.
    double run_until(AgentStatus status, int limit) {
        int tick = 0;
        const auto has_it = [&](Entity entity) { return agent(entity).status == status; };
        for (; tick < limit * 60 && !HasFailure() && (tick == 0 || !std::ranges::all_of(all, has_it));
             ++tick) {
            step();
        }
        return tick / 60.0;
    }
    /// The least distance between two.
    [[nodiscard]] double closest() const {
        Fixed least = 9;
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                least = min(least, length(at(all[i]) - at(all[j])));
            }
        }
        return least.to_double();
    }
    [[nodiscard]] Vec2 at(Entity entity) const { return world.get<Transform>(entity).position; }
    [[nodiscard]] const Agent& agent(Entity entity) const { return world.get<Agent>(entity); }

    std::optional<Navigation> navigation;
    World world{navigation_schema()};
    std::vector<Entity> all;
};
INSTANTIATE_TEST_SUITE_P(Each, Agents,
                         testing::Combine(testing::Values(Guidance::path, Guidance::field),
                                          testing::Values(Avoidance::orca, Avoidance::separation)),
                         [](const auto& each) {
                             return std::string{std::get<0>(each.param) == Guidance::path ? "Path"
                                                                                          : "Field"} +
                                    (std::get<1>(each.param) == Avoidance::orca ? "Orca" : "Separation");
                         });

TEST_P(Agents, OneOfAnySizeTakesAboutAsLongAsTheShortestPath) {
    Random random{1};
    for (int round = 0; round < 24; ++round) {
        world.clear();
        all.clear();
        const Fixed radius = std::array{0.2_fx, 0.5_fx, 1.0_fx, 1.3_fx}[random.below(4U)];
        start(round % 3 == 0   ? scattered_grid(random, 150, radius < 1 ? 20 : 2)
              : round % 3 == 1 ? rooms_grid(random, 150, 12, 3)
                               : maze_grid(random, 40, 3));
        const Fixed half = round % 3 == 2 ? 20 : 75;
        const Entity one = add(Vec2{half, half} + within(random, half), Agent::nowhere, radius);
        step();
        const Path path =
            navigation->find_path(world, at(one), Vec2{half, half} + within(random, half), radius);
        world.get<Agent>(one).goal = path.points.back();
        EXPECT_LT(run_until(arrived, 200), path.grid_cost.to_double() / 4 * 1.15 + 0.5) << round;
        EXPECT_LT(length(at(one) - path.points.back()), 0.02_fx) << round;
    }
}

TEST_P(Agents, TwentyQueueForABridgeAndTakeNoDetour) {
    NavigationGrid grid = open_grid(45, 120);
    fill(grid, {20, 0}, {25, 110}, wall_cost);
    fill(grid, {20, 10}, {25, 11}, 1);
    start(grid);
    add_block({8, 8}, 4, 20, {35, 10});
    for (int second = 0; second < 20; ++second) {
        for (int tick = 0; tick < 60; ++tick) {
            step();
        }
        EXPECT_GT(closest(), 0.4) << second;
        EXPECT_TRUE(std::ranges::all_of(all, [&](Entity entity) { return at(entity).y < 20; }));
    }
    EXPECT_LT(run_until(arrived, 1), 1);
    EXPECT_TRUE(std::ranges::all_of(all, [&](Entity entity) { return at(entity).x > 30; }));
}

TEST_P(Agents, TwoGroupsOfFiftyPassInACorridor) {
    for (const int width : {6, 3}) {
        world.clear();
        all.clear();
        NavigationGrid grid = open_grid(90, 20);
        fill(grid, {25, 0}, {65, 7}, wall_cost);
        fill(grid, {25, 7 + width}, {65, 20}, wall_cost);
        start(grid);
        add_block({10, 8}, 10, 50, {80, 10});
        add_block({70, 8}, 10, 50, {10, 10});
        EXPECT_LT(run_until(arrived, 60), 50) << width; // alone, one takes 17
        for (const Entity entity : all) {
            ASSERT_LT(length(at(entity) - agent(entity).goal), 7) << width;
        }
    }
}

TEST_P(Agents, AHundredArriveAsAGroupAndThenStandQuiteStill) {
    start(open_grid(60, 40));
    add_block({5, 15}, 10, 100, {45, 20});
    EXPECT_LT(run_until(arrived, 40), 18); // alone, one takes 10
    for (int tick = 0; tick < 180; ++tick) {
        step();
    }
    const World before = world;
    for (int tick = 0; tick < 120; ++tick) {
        step();
    }
    for (const Entity entity : all) {
        ASSERT_EQ(at(entity), before.get<Transform>(entity).position);
        ASSERT_EQ(agent(entity).status, arrived);
        ASSERT_LT(length(at(entity) - Vec2{45, 20}), 7.5_fx);
    }
    EXPECT_GT(closest(), 0.6);
}

TEST_P(Agents, ABuildingOnAPathOrOnAUnitTrapsNobody) {
    NavigationGrid grid = open_grid(60, 30);
    fill(grid, {0, 9}, {40, 10}, wall_cost);
    start(grid);
    add_block({5.5_fx, 10.5_fx}, 5, 15, {50, 12});
    add({7, 20}, {50, 12}, 1);
    // It leaves a pocket of one cell, and is nearer to the far side of the wall than to its own edge.
    navigation->set_cost(world, Box{{9, 14}}, {{7.5_fx, 17}}, wall_cost);
    navigation->set_cost(world, {7, 11}, 1);
    world.get<Transform>(all[7]).position.y = 12.5_fx;
    for (int tick = 0; tick < 120; ++tick) {
        step();
        ASSERT_TRUE(std::ranges::all_of(all, [&](Entity entity) { return at(entity).y > 10; }));
    }
    navigation->set_cost(world, Box{{4, 14}}, {{22, 17}}, wall_cost);
    EXPECT_LT(run_until(arrived, 40), 30);
}

TEST_P(Agents, OneStopsAtAClosedDoorAndGoesOnWhenItOpens) {
    NavigationGrid grid = open_grid(40, 20);
    fill(grid, {20, 0}, {21, 20}, wall_cost);
    start(grid);
    const Entity one = add({5, 5}, {30.5_fx, 10.5_fx});
    EXPECT_LT(run_until(unreachable, 10), 5);
    EXPECT_LT(length(at(one) - Vec2{19.5_fx, 10.5_fx}), 0.02_fx);
    navigation->set_cost(world, {20, 2}, 1);
    EXPECT_LT(run_until(arrived, 10), 6);
    EXPECT_LT(length(at(one) - agent(one).goal), 0.02_fx);
}

TEST_P(Agents, OneGoesRoundMudAndThroughACrowdThatStands) {
    NavigationGrid grid = open_grid(60, 30);
    fill(grid, {10, 0}, {20, 20}, 9);
    fill(grid, {30, 0}, {40, 28}, wall_cost);
    start(grid);
    const Entity one = add({5, 5}, {50, 5});
    add_block({32.5_fx, 28.5_fx}, 5, 10, Agent::nowhere);
    int ticks_in_mud = 0;
    for (int tick = 0; tick < 30 * 60; ++tick) {
        step();
        ticks_in_mud += navigation->cost(world, navigation->cell_at(at(one))) > 1 ? 1 : 0;
    }
    EXPECT_LT(ticks_in_mud, 15); // straight across would be 150
    EXPECT_EQ(agent(one).status, arrived);
    EXPECT_EQ(agent(all[1]).status, idle);
}

TEST_P(Agents, FollowATargetToWithinTheirReachAndStopWhenItIsGone) {
    Random random{2};
    start(maze_grid(random, 40, 4));
    const Entity prey = add({38, 38}, {3, 38});
    const Entity hunter = add({3, 3}, Agent::nowhere);
    world.get<Agent>(hunter).target = prey;
    world.get<Agent>(hunter).reach = 2;
    EXPECT_LT(run_until(arrived, 120), 120);
    EXPECT_LT(length(at(hunter) - at(prey)), 2.02_fx);
    world.destroy(prey);
    all = {hunter};
    step();
    EXPECT_EQ(agent(hunter).status, idle);
}

TEST_P(Agents, LargeOnesDoNotJamInADoorOfTheirWidth) {
    Random random{3};
    for (int round = 0; round < 24; ++round) {
        world.clear();
        all.clear();
        NavigationGrid grid = open_grid(40, 30);
        fill(grid, {15, 0}, {16, 30}, wall_cost);
        fill(grid, {15, 14}, {16, 16 + round % 2}, 1);
        start(grid);
        for (int i = 0; i < 6; ++i) {
            add(Vec2{8, 15} + within(random, 5), {30, 15}, round % 2 == 0 ? 0.9_fx : 1.2_fx);
        }
        EXPECT_LT(run_until(arrived, 40), 30) << round;
    }
}

TEST_P(Agents, AttackersStopOnTheirOwnSideOfABuildingAndAllGetWithinReach) {
    start(open_grid(60, 60));
    navigation->set_cost(world, Box{{4, 4}}, {{30, 30}}, wall_cost);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        world.get<Agent>(add(Vec2{30, 30} + way * 20, {30, 30})).reach = 4;
    }
    EXPECT_LT(run_until(arrived, 20), 4.5);
    EXPECT_TRUE(at(all[0]).x > 34 && at(all[1]).y > 34 && at(all[2]).x < 26 && at(all[3]).y < 26);

    world.clear();
    all.clear();
    start(open_grid(60, 60));
    add_block({5, 28}, 5, 20, {40, 30});
    add({40, 5}, {59.6_fx, 5}, 1.2_fx); // its goal is too near the wall for it to stand on
    for (const Entity entity : all) {
        world.get<Agent>(entity).reach = entity == all.back() ? 2 : 6;
    }
    EXPECT_LT(run_until(arrived, 30), 20);
    for (const Entity entity : all) {
        EXPECT_LT(length(at(entity) - agent(entity).goal), agent(entity).reach + 0.01_fx);
    }
    EXPECT_TRUE(navigation->can_reach(world, {40, 5}, {59.6_fx, 5}, 1.2_fx));
}

TEST_P(Agents, TwoHundredFromOneSpotSpreadOut) {
    start(open_grid(60, 60));
    for (int i = 0; i < 200; ++i) {
        add({30, 30}, Agent::nowhere);
    }
    for (int tick = 0; tick < 600; ++tick) {
        step();
    }
    EXPECT_GT(closest(), 0.5);
}

TEST_P(Agents, SteerABodyWhichACrateCanHoldUpAndPassOverWhatIsCulled) {
    SchemaBuilder builder;
    register_navigation(builder);
    register_physics(builder);
    world = World{builder.build()};
    start(open_grid(30, 30));
    const Physics physics;
    const Entity driven = add({5, 5}, {25, 5});
    const Entity culled = add({5, 20}, {25, 20});
    world.set(driven, Body{.fixed_rotation = true});
    world.set(driven, Collider{Circle{0.4_fx}});
    world.add<Culled>(culled);
    const Entity barrier = world.create(Transform{{15, 5}}, Collider{Box{{1, 9}}});
    const auto run = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            step();
            physics.step(world, Rate{});
        }
    };
    run(360);
    EXPECT_EQ(agent(driven).status, stuck);
    world.destroy(barrier);
    run(240);
    EXPECT_EQ(agent(driven).status, arrived);
    EXPECT_LT(length(at(driven) - Vec2{25, 5}), 0.02_fx);
    EXPECT_EQ(at(culled), (Vec2{5, 20}));
}

TEST_P(Agents, ThatAreCharactersQueueThroughADoor) {
    SchemaBuilder builder;
    register_navigation(builder);
    register_physics(builder);
    world = World{builder.build()};
    NavigationGrid grid = open_grid(40, 30);
    fill(grid, {15, 0}, {16, 30}, wall_cost);
    fill(grid, {15, 14}, {16, 16}, 1);
    start(grid);
    add_block({5, 12}, 5, 30, {30, 15});
    const Physics physics;
    for (const Entity entity : all) {
        world.set(entity, Collider{Circle{0.4_fx}});
        world.set(entity, Character{});
    }
    for (int tick = 0; tick < 1200; ++tick) {
        step();
        for (const Entity entity : all) {
            physics.move_and_slide(world, Rate{}, entity, agent(entity).velocity);
        }
    }
    EXPECT_TRUE(std::ranges::all_of(
        all, [&](Entity entity) { return agent(entity).status == arrived && at(entity).x > 25; }));
}

TEST(Orca, AgentsThatCrossACircleHardlyTouch) {
    const Navigation navigation = *Navigation::build(open_grid(40, 40));
    World world{navigation_schema()};
    std::vector<Entity> all;
    for (int i = 0; i < 8; ++i) {
        const Vec2 out = rotate(Vec2{12, 0}, pi * i / 4);
        all.push_back(world.create(Transform{Vec2{20, 20} + out}, Agent{0.5_fx, 3, Vec2{20, 20} - out}));
    }
    for (int tick = 0; tick < 720; ++tick) {
        navigation.step(world, Rate{});
        for (std::size_t i = 0; i < 56; ++i) {
            ASSERT_GT(length(world.get<Transform>(all[i / 7]).position -
                             world.get<Transform>(all[(i / 7 + 1 + i % 7) % 8]).position),
                      0.95_fx)
                << tick;
        }
    }
    EXPECT_TRUE(
        std::ranges::all_of(all, [&](Entity entity) { return world.get<Agent>(entity).status == arrived; }));
}

TEST(AgentMisuse, IsNamed) {
    const Navigation navigation = *Navigation::build(open_grid(4, 4));
    World world{navigation_schema()};
    const Entity entity = world.create(Agent{});
    EXPECT_DEATH(navigation.step(world, Rate{}), "needs a Transform");
    world.set(entity, Transform{});
    EXPECT_DEATH(navigation.step(world, Rate{}), "radius of 0");
}

} // namespace agent_test
