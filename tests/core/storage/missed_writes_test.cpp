// What happens by default to a write through a reference that was kept past a snapshot.
#include "support/components.hpp"
#include "support/layouts.hpp"
#include "support/list_types.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gtest/gtest.h>

namespace missed_writes_test {

using namespace retick;
using namespace support;

struct Tiles {
    std::array<std::uint8_t, 2000> cells{};
};
RETICK_COMPONENT(Tiles, cells);

World crowd(PoolLayout pools) {
    World world{
        SchemaBuilder{}.components<Health, Route>().singletons<Score, Tiles>().build({.pools = pools})};
    for (int i = 0; i < 3000; ++i) {
        i % 3 == 0 ? world.create() : world.create(Health{i});
    }
    return world;
}

void copy_often(const World& world, World& copy) {
    for (int i = 0; i < 1000; ++i) {
        copy = world;
    }
}

void hash_often(const World& world) {
    for (int i = 0; i < 1000; ++i) {
        (void)hash(world);
    }
}

TEST(MissedWrites, NeverHappenToASmallSingleton) {
    World world = crowd(PoolLayout::by_entity);
    World careful = world;
    Score& kept = world.singleton<Score>();
    History history{4};
    for (int tick = 0; tick < 20; ++tick) {
        world.set_tick(Tick{tick});
        careful.set_tick(Tick{tick});
        kept.points = careful.singleton<Score>().points = tick;
        history.save(world);
        ASSERT_EQ(hash(world), hash(careful));
        kept.points = -1;
        ASSERT_TRUE(history.restore(Tick{tick}, world));
        ASSERT_EQ(kept.points, tick);
    }
}

using MissedWritesDeathTest = testing::TestWithParam<PoolLayout>;
INSTANTIATE_TEST_SUITE_P(Both, MissedWritesDeathTest, both_layouts, layout_name);

TEST_P(MissedWritesDeathTest, ToAComponentAreFoundByLaterCopiesAndHashes) {
    World world = crowd(GetParam());
    Health& kept = world.get<Health>({2999, 1});
    World copy = world;
    copy_often(world, copy);
    hash_often(world);
    kept.shielded = true;
    EXPECT_DEATH(copy_often(world, copy), "Health of entity 2999 was written through a reference");
    EXPECT_DEATH(hash_often(world), "a value of Health was written through a reference");
}

TEST_P(MissedWritesDeathTest, ToALargeSingletonOrAListAreFound) {
    World world = crowd(GetParam());
    const auto stops = world.edit(world.get<Route>(world.create(Route{})).stops);
    stops.resize(5000);
    Stop& stop = stops[4321];
    Tiles& tiles = world.singleton<Tiles>();
    World copy = world;
    tiles.cells[1999] = 1;
    EXPECT_DEATH(copy_often(world, copy), "the singleton Tiles was written");
    tiles.cells[1999] = 0;
    stop.kind = 1;
    EXPECT_DEATH(copy_often(world, copy), "an element of a List was written");
}

} // namespace missed_writes_test
