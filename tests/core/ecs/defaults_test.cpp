// A world that was built with no options.
#include "support/components.hpp"
#include "support/list_types.hpp"

#include <gtest/gtest.h>

namespace defaults_test {

using namespace retick;
using namespace support;

TEST(Defaults, AReferenceOutlastsTheDestructionOfOtherEntities) {
    World world{SchemaBuilder{}.components<Health>().build()};
    std::vector<Entity> entities(2000);
    world.create_many(entities, Health{});
    for (std::size_t i = 0; i < 1000; ++i) {
        Health& health = world.get<Health>(entities[1999 - i]);
        world.destroy(entities[i]);
        health.points += 50;
    }
    for (const Entity entity : std::span{entities}.last(1000)) {
        ASSERT_EQ(world.get<Health>(entity).points, 150);
    }
}

TEST(DefaultsDeathTest, RunningOutOfEntitiesIsLoudUnlessTheGameChoseTheCapacity) {
    std::vector<Entity> entities(65'536);
    World chosen{SchemaBuilder{}.build({.max_entities = 65'536})};
    ASSERT_TRUE(chosen.create_many(entities));
    EXPECT_FALSE(chosen.create());

    World world{SchemaBuilder{}.capacity<Health>(1).build()};
    ASSERT_TRUE(world.create(Health{}));
    EXPECT_FALSE(world.create(Health{}));
    EXPECT_DEATH(world.create_many(entities), "no room for 65536 more.*Set SchemaOptions::max_entities");
    ASSERT_TRUE(world.create_many(std::span{entities}.subspan(1)));
    EXPECT_DEATH(world.create(), "default capacity of 65536 entities");
}

TEST(DefaultsDeathTest, RunningOutOfRoomForListsIsLoudUnlessTheGameChoseTheCapacity) {
    const auto overfill = [](const SchemaOptions& options) {
        World world{SchemaBuilder{}.singletons<Terrain>().build(options)};
        return world.edit(world.singleton<Terrain>().layers[0]).resize(40'000'000);
    };
    EXPECT_FALSE(overfill({.max_list_bytes = 32U << 20U}));
    EXPECT_DEATH(overfill({}), "list<u8> of 40000000 elements.*Set SchemaOptions::max_list_bytes");
}

} // namespace defaults_test
