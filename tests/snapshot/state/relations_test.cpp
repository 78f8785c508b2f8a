// The hierarchy, stable ids and the watcher of a filter.
#include "support/layouts.hpp"
#include "support/list_types.hpp"

#include <retick/core/filter_watcher.hpp>
#include <retick/core/random.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace relations_test {

using namespace retick;
using namespace support;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;

class Relations : public testing::TestWithParam<PoolLayout> {};
INSTANTIATE_TEST_SUITE_P(Both, Relations, both_layouts, layout_name);

TEST_P(Relations, AChainOfAHundredThousandIsBuiltVisitedLoadedAndDestroyed) {
    const ListScene scene{GetParam()};
    World world{scene.schema};
    Entity root = world.create();
    for (int i = 1; i < 100'000; ++i) {
        const Entity child = std::exchange(root, world.create());
        ASSERT_TRUE(set_parent(world, child, root));
    }
    EXPECT_FALSE(set_parent(world, root, {0, 1}));
    std::uint32_t next = 100'000;
    each_parent_first(world, scene.all, [&](Entity entity) { next -= entity.index == next - 1 ? 1 : 0; });
    EXPECT_EQ(next, 0U);
    ASSERT_TRUE(world_from_bytes(*world_to_bytes(world, {.compress = false}), world));
    destroy_subtree(world, root);
    EXPECT_EQ(world.size(), 0U);
}

TEST_P(Relations, ALoopOverParentsFirstSkipsASubtreeThatItDestroys) {
    const ListScene scene{GetParam()};
    World world = scene.world();
    const Entity last = world.create();
    std::vector<Entity> visited;
    each_parent_first(world, scene.all, [&](Entity entity) {
        visited.push_back(entity);
        destroy_subtree(world, entity);
    });
    EXPECT_THAT(visited, ElementsAre(Entity{0, 1}, last));
}

TEST(Hierarchy, AFullPoolIsAnErrorThatChangesNothing) {
    World world{SchemaBuilder{}.capacity<Hierarchy>(3).build()};
    const std::array all{world.create(), world.create(), world.create(), world.create()};
    ASSERT_TRUE(set_parent(world, all[1], all[0]));
    const Hash before = hash(world);
    EXPECT_EQ(set_parent(world, all[3], all[2]).error().code, ErrorCode::too_large);
    EXPECT_EQ(hash(world), before);
    EXPECT_TRUE(set_parent(world, all[3], all[0]));
    for (const Entity child : children_of(world, all[0])) {
        world.destroy(child);
    }
    EXPECT_EQ(world.size(), 2U);
}

World world_with_ids(PoolLayout pools) {
    SchemaBuilder builder;
    register_stable_ids(builder.components<Stop>());
    return World{builder.build({.pools = pools})};
}

/// Each of three players may spawn twice on a tick, and some older entity may die.
std::map<StableId, std::pair<Tick, int>> spawn(World& world, Random random, int ticks) {
    std::map<StableId, std::pair<Tick, int>> spawned;
    for (; ticks > 0; --ticks, world.set_tick(world.tick() + 1)) {
        for (std::uint8_t player = 0; player < 3; ++player) {
            for (int count = random.below(3); count > 0; --count) {
                const Entity entity = world.create(Stop{player, {std::uint32_t(world.tick().value), 1}});
                const StableId id = assign_stable_id(world, entity);
                EXPECT_EQ(find_entity(world, id), entity);
                EXPECT_TRUE(spawned.emplace(id, std::pair{world.tick(), player}).second);
            }
        }
        for (const auto& [id, origin] : spawned) {
            if (const Entity entity = find_entity(world, id); entity && random.below(10) == 0) {
                world.destroy(entity);
                EXPECT_FALSE(find_entity(world, id));
            }
        }
    }
    return spawned;
}

TEST_P(Relations, AnIdFromAnotherTimelineFindsTheSameSpawnOrNone) {
    World world = world_with_ids(GetParam());
    int found = 0;
    int gone = 0;
    for (std::uint64_t round = 0; round < 60; ++round) {
        World predicted = world;
        const auto named = spawn(predicted, Random{round, 1}, 5);
        spawn(world, Random{round, 2}, 5);
        ASSERT_TRUE(world_from_bytes(*world_to_bytes(world, {.compress = false}), world));
        for (const auto& [id, origin] : named) {
            if (const Stop* stop = world.try_get<const Stop>(find_entity(world, id))) {
                ASSERT_EQ(std::pair(Tick{stop->target.index}, int{stop->kind}), origin);
                ++found;
            } else {
                ++gone;
            }
        }
    }
    EXPECT_GT(found, 200);
    EXPECT_GT(gone, 200);
    EXPECT_FALSE(find_entity(world, {}));
}

TEST(StableId, WithAKeyOutlastsOtherValuesAndAnotherHandle) {
    World world = world_with_ids(PoolLayout::packed);
    World predicted = world;
    const StableId id = assign_stable_id(predicted, predicted.create(Stop{1}), 77);
    assign_stable_id(world, world.create(Stop{1}), 78);
    const Entity real = world.create(Stop{2});
    assign_stable_id(world, real, 77);
    EXPECT_EQ(find_entity(world, id), real);
    EXPECT_DEATH(assign_stable_id(world, real), "has an id already");
}

TEST(StableId, TableStaysSmallWhileEntitiesComeAndGo) {
    World world = world_with_ids(PoolLayout::packed);
    for (; world.tick().value < 5000; world.set_tick(world.tick() + 1)) {
        const Entity entity = world.create();
        ASSERT_TRUE(assign_stable_id(world, entity));
        world.destroy(entity);
    }
    EXPECT_LT(world.live_bytes(), 10'000U);
}

TEST(StableId, IsNullIfTheListsHaveNoRoom) {
    SchemaBuilder builder;
    register_stable_ids(builder);
    World world{builder.build({.max_list_bytes = 0})};
    const Entity entity = world.create();
    const Hash before = hash(world);
    EXPECT_FALSE(assign_stable_id(world, entity));
    EXPECT_EQ(hash(world), before);
}

// If each refusal read the table, this would take some 10^11 steps, far past the test's timeout.
TEST(StableId, IsRefusedWithoutReadingTheTable) {
    SchemaBuilder builder;
    register_stable_ids(builder);
    World world{builder.build({.max_entities = 400'000, .max_list_bytes = 8U << 20U})};
    Entity entity = world.create();
    for (; assign_stable_id(world, entity, entity.index); entity = world.create()) {
    }
    ASSERT_GT(world.size(), 100'000U);
    const Hash before = hash(world);
    for (int i = 0; i < 500'000; ++i) {
        ASSERT_FALSE(assign_stable_id(world, entity, 0));
    }
    EXPECT_EQ(hash(world), before);
}

TEST_P(Relations, AWatcherReportsTheDifferenceOfTwoSetsOfMembers) {
    const ListScene scene{GetParam()};
    World world{scene.schema};
    World past = world;
    FilterWatcher watcher{scene.routes};
    std::set<Entity> before;
    Random random{1};
    for (int frame = 0; frame < 100; ++frame) {
        world.create(Route{});
        world.each(scene.all, [&](Entity entity) {
            if (const int fate = random.below(20); fate == 0) {
                world.destroy(entity);
            } else if (fate == 1 && !world.remove<Route>(entity)) {
                world.add<Route>(entity);
            }
        });
        if (random.below(5) == 0) {
            std::swap(world, past);
        }
        std::set<Entity> now;
        world.each(scene.routes, [&](Entity entity, const Route&) { now.insert(entity); });
        std::vector<Entity> left;
        std::vector<Entity> entered;
        std::ranges::set_difference(before, now, std::back_inserter(left));
        std::ranges::set_difference(now, before, std::back_inserter(entered));
        const FilterChanges changes = watcher.update(world);
        ASSERT_THAT(changes.left, ElementsAreArray(left));
        ASSERT_THAT(changes.entered, ElementsAreArray(entered));
        before = now;
    }
    const std::array replaced{*before.begin()};
    const FilterChanges changes = watcher.update(world, replaced);
    EXPECT_THAT(changes.left, ElementsAreArray(replaced));
    EXPECT_THAT(changes.entered, ElementsAreArray(replaced));
    EXPECT_THAT(watcher.update(world).left, IsEmpty());
}

} // namespace relations_test
