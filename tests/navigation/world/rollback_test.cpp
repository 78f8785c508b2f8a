// That no cache, thread or query reaches a result, and that searches keep to their budget.
#include "support/navigation_scenes.hpp"
#include "support/shuffling_scheduler.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>

namespace rollback_test {

using namespace scenes;

/// Calls `before_tick` on a second world, which must still reach the hashes of an undisturbed run.
void expect_same_hashes(World other, const std::function<void(World&, Navigation&)>& before_tick) {
    const Navigation straight = busy_navigation();
    Navigation its_own = busy_navigation();
    World world{navigation_schema()};
    for (int tick = 0; tick < 240; ++tick) {
        before_tick(other, its_own);
        busy_step(world, straight);
        busy_step(other, its_own);
        ASSERT_EQ(hash(other), hash(world)) << tick;
    }
}

TEST(State, APeerThatJoinsWithAColdCacheReachesTheSameHashes) {
    expect_same_hashes(World{navigation_schema()}, [](World& world, Navigation& navigation) {
        if (world.tick().value % 3 == 0) {
            World loaded{navigation_schema()};
            ASSERT_TRUE(world_from_bytes(*world_to_bytes(world), loaded));
            world = std::move(loaded);
            navigation = busy_navigation();
        }
    });
}

TEST(State, SoDoesOneThatPredictsWronglyOnSeveralThreads) {
    support::ShufflingScheduler scheduler{4, 2};
    Random random{1};
    expect_same_hashes(World{navigation_schema(), {.scheduler = &scheduler}},
                       [&](World& world, Navigation& navigation) {
                           const World saved = world;
                           const int nudge = random.below(3);
                           for (int ahead = random.below(6); ahead > 0; --ahead) {
                               busy_step(world, navigation, nudge);
                           }
                           world = saved;
                       });
    EXPECT_GT(scheduler.runs(), 240U);
}

TEST(State, AndOneThatAloneAsksForFiftyPreviewsAFrame) {
    Random random{1};
    expect_same_hashes(World{navigation_schema()}, [&](const World& world, const Navigation& navigation) {
        for (int i = 0; i < 50; ++i) {
            ASSERT_FALSE(navigation.find_path(world, Vec2{0, 100} + within(random, 90), {0, 100}, i % 3)
                             .points.empty());
        }
    });
}

/// Gives 500 orders on one tick, and returns the tick on which each got its path.
std::vector<int> ticks_of_answers(std::int32_t budget, bool digs) {
    Random random{1};
    const Navigation navigation = *Navigation::build(maze_grid(random, 200, 9), {budget});
    World world{navigation_schema()};
    std::vector<Entity> agents(500);
    for (Entity& entity : agents) {
        entity = world.create(Transform{Vec2{30, 30} + within(random, 29)},
                              Agent{0.1_fx, 0, Vec2{170, 170} + within(random, 29)});
    }
    std::vector<int> ticks(agents.size());
    for (int tick = 1; tick < 3000 && ticks.back() == 0; ++tick, world.set_tick(Tick{tick})) {
        navigation.set_cost(world, {}, digs ? static_cast<CellCost>(tick % 2) : wall_cost);
        navigation.step(world, Rate{});
        for (std::size_t i = 0; i < agents.size(); ++i) {
            ticks[i] +=
                ticks[i] == 0 && world.get<const Agent>(agents[i]).status != AgentStatus::waiting ? tick : 0;
        }
    }
    return ticks;
}

TEST(Budget, ServesOrdersInTurnAtARateThatFollowsFromItEvenWhileTheMapChanges) {
    const std::vector<int> quick = ticks_of_answers(10'000, false);
    EXPECT_TRUE(std::ranges::is_sorted(quick));
    EXPECT_EQ(quick.front(), 1);
    EXPECT_GT(quick.back(), 20);
    const std::vector<int> slow = ticks_of_answers(1000, true);
    EXPECT_TRUE(std::ranges::is_sorted(slow));
    EXPECT_NEAR(slow.back(), 10 * quick.back(), 20);
}

} // namespace rollback_test
