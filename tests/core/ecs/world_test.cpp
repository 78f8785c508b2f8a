#include "support/components.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <gmock/gmock.h>

#include <unordered_set>

namespace world_test {

using namespace retick;
using namespace support;
using testing::ElementsAre;

TEST(Entities, HashApartByIndexAndByGeneration) {
    std::unordered_set<std::size_t> hashes;
    for (std::uint32_t i = 0; i < 1000; ++i) {
        hashes.insert(std::hash<Entity>{}({i % 100, 1 + i / 100}));
    }
    EXPECT_EQ(hashes.size(), 1000U);
}

struct WorldTest : testing::Test, Scene {
    World world{schema};
};
using WorldDeathTest = WorldTest;

TEST_F(WorldTest, AnEntityHasWhatItWasCreatedWith) {
    const Entity entity = world.create(Position{1, 2}, Dead{});
    EXPECT_TRUE(world.alive(entity));
    EXPECT_EQ(world.get<Position>(entity), (Position{1, 2}));
    EXPECT_TRUE(world.has<Dead>(entity));
    EXPECT_FALSE(world.has<Frozen>(entity));
    EXPECT_EQ(world.try_get<Health>(entity), nullptr);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(WorldTest, SetAddsOrOverwritesAndRemoveSaysWhetherItDidAnything) {
    const Entity entity = world.create();
    EXPECT_TRUE(world.set(entity, Health{5}));
    EXPECT_TRUE(world.set(entity, Health{6}));
    EXPECT_TRUE(world.set<Dead>(entity));
    EXPECT_TRUE(world.set<Dead>(entity));
    EXPECT_EQ(world.get<const Health>(entity).points, 6);
    EXPECT_TRUE(world.remove<Health>(entity));
    EXPECT_FALSE(world.remove<Health>(entity));
    EXPECT_TRUE(world.remove<Dead>(entity));
    EXPECT_FALSE(world.remove<Dead>(entity));
}

TEST_F(WorldTest, AValueFromTheWorldItselfCanBePassedToCreate) {
    const Entity scenery = world.create(Position{7, 8});
    const Entity mover = world.create(world.get<Position>(scenery), Velocity{});
    EXPECT_EQ(world.get<Position>(mover), (Position{7, 8}));
    EXPECT_EQ(world.get<Position>(scenery), (Position{7, 8}));
}

TEST_F(WorldTest, TheIndexFreedLastIsReusedFirstWithTheNextGeneration) {
    const Entity a = world.create();
    const Entity b = world.create(Health{});
    world.destroy(a);
    world.destroy(b);
    EXPECT_EQ(world.create(Health{}), (Entity{1, 2}));
    EXPECT_EQ(world.create(), (Entity{0, 2}));
    EXPECT_EQ(world.create(), (Entity{2, 1}));
    EXPECT_FALSE(world.alive(b));
    EXPECT_FALSE(world.has<Health>(b));
}

TEST_F(WorldTest, NoMadeUpHandleIsAlive) {
    world.destroy(world.create(Health{}, Dead{}));
    for (const Entity handle : {Entity{}, Entity{0, 2}, Entity{0, 1 | detail::dead_bit}, Entity{~0U, 1}}) {
        EXPECT_FALSE(world.alive(handle));
        EXPECT_FALSE(world.has<Dead>(handle));
        EXPECT_EQ(world.try_get<Health>(handle), nullptr);
    }
}

TEST_F(WorldTest, AnIndexWhoseGenerationsRunOutIsNeverReused) {
    const Entity first = world.create();
    detail::Access::storage(world).column<std::uint32_t>(detail::generations_column).edit(0) =
        detail::last_generation - 1;
    world.destroy({0, detail::last_generation - 1});
    const Entity last = world.create();
    ASSERT_EQ(last, (Entity{0, detail::last_generation}));
    world.destroy(last);
    EXPECT_EQ(world.create(), (Entity{1, 1}));
    EXPECT_FALSE(world.alive(first));
    EXPECT_FALSE(world.alive(last));
}

TEST_F(WorldTest, SuchAnIndexIsRetiredInBulkToo) {
    std::array<Entity, 2> entities;
    ASSERT_TRUE(world.create_many(entities));
    entities[1].generation = detail::last_generation;
    detail::Access::storage(world).column<std::uint32_t>(detail::generations_column).edit(1) =
        detail::last_generation;
    world.destroy_many(entities);
    ASSERT_TRUE(world.create_many(entities));
    EXPECT_EQ(entities, (std::array{Entity{0, 2}, Entity{2, 1}}));
}

TEST_F(WorldTest, ClearLeavesOldHandlesStaleAndKeepsSingletons) {
    const Entity entity = world.create(Position{}, Velocity{});
    world.create(Dead{});
    world.singleton<Score>().points = 9;
    world.clear();
    EXPECT_EQ(world.size(), 0U);
    EXPECT_EQ(world.count(moving), 0U);
    EXPECT_EQ(world.create(), (Entity{0, 2}));
    EXPECT_FALSE(world.alive(entity));
    EXPECT_EQ(world.singleton<Score>().points, 9);
}

TEST_F(WorldTest, ASingletonStartsFromItsDefaultValue) {
    EXPECT_EQ(std::as_const(world).singleton<Score>().level, 1);
}

TEST_F(WorldTest, AnEntitysMaskCanBeQueried) {
    const ComponentMask mask = world.mask(world.create(Position{}, Dead{}));
    EXPECT_EQ(mask, (schema.mask<Dead, Position>()));
    EXPECT_TRUE(mask.contains_all(schema.mask<Position>()));
    EXPECT_FALSE(mask.contains_all(schema.mask<Position, Health>()));
    EXPECT_TRUE(mask.contains_any(schema.mask<Position, Health>()));
    EXPECT_FALSE(mask.contains_any(schema.mask<Frozen>()));
    EXPECT_THAT(schema.names(mask), ElementsAre("Dead", "Position"));
}

TEST(WorldCapacity, AFullWorldOrPoolRefusesAndChangesNothing) {
    World world{SchemaBuilder{}.components<Position>().capacity<Health>(1).build({.max_entities = 3})};
    EXPECT_TRUE(world.create(Health{}));
    EXPECT_FALSE(world.create(Position{}, Health{}));
    const Entity second = world.create();
    EXPECT_EQ(second, (Entity{1, 1}));
    EXPECT_FALSE(world.add<Health>(second));
    EXPECT_FALSE(world.set<Health>(second));
    EXPECT_FALSE(world.has<Health>(second));

    std::array<Entity, 2> more{};
    EXPECT_FALSE(world.create_many(more, Position{}));
    EXPECT_EQ(world.size(), 2U);
    EXPECT_TRUE(world.create());
    EXPECT_FALSE(world.create());
}

TEST(WorldCapacity, HoldsFourMillionEntities) {
    SchemaBuilder builder;
    const auto living = builder.filter<const Health>();
    World world{builder.build({.max_entities = 4'200'000})};
    std::vector<Entity> entities(4'200'000);
    ASSERT_TRUE(world.create_many(entities, Health{3}));
    world.destroy(entities.front());
    std::int64_t total = 0;
    world.each(living, [&](const Health& health) { total += health.points; });
    EXPECT_EQ(total, 3 * 4'199'999);
    EXPECT_EQ(entities.back(), (Entity{4'199'999, 1}));
}

struct Squad {
    std::array<Entity, 3> members;
};
RETICK_COMPONENT(Squad, members);

TEST(WorldBulk, DestroysHandlesThatLieInAComponentOfTheVictims) {
    World world{SchemaBuilder{}.components<Squad>().build()};
    const Entity leader = world.create(Squad{});
    const Entity survivor = world.create();
    const Squad squad{{leader, world.create(), world.create()}};
    world.set(leader, squad);
    world.add(survivor, Squad{{survivor, survivor, survivor}});
    world.destroy_many(world.get<const Squad>(leader).members);
    EXPECT_EQ(world.size(), 1U);
    EXPECT_TRUE(world.alive(survivor));
}

TEST(WorldBulk, CreatesIntoAComponentThatTheNewcomersPushAside) {
    SchemaBuilder builder;
    (void)builder.group<Squad, Health>();
    World world{builder.build()};
    const Entity leader = world.create(Squad{});
    ASSERT_TRUE(world.create_many(world.get<Squad>(leader).members, Squad{}, Health{7}));
    for (const Entity member : world.get<const Squad>(leader).members) {
        EXPECT_EQ(world.get<const Health>(member).points, 7);
    }
}

TEST_F(WorldDeathTest, AStaleHandleAmongManyIsNamed) {
    const std::array entities{world.create(), Entity{7, 1}};
    EXPECT_DEATH(world.tag_many<Dead>(entities), "stale handle: entity 7");
    EXPECT_DEATH(world.destroy_many(entities), "stale handle: entity 7");
    EXPECT_DEATH(world.destroy_many(std::array{entities[0], entities[0]}), "entity 0 .* was destroyed");
}

TEST_F(WorldDeathTest, AStaleHandleIsNamed) {
    const Entity entity = world.create(Health{});
    world.destroy(entity);
    EXPECT_DEATH(world.destroy(entity), "destroy: stale handle: entity 0 .generation 1. was destroyed");
    EXPECT_DEATH((void)world.get<Health>(entity), "get<Health>: stale handle");
    EXPECT_DEATH(world.add<Dead>(entity), "add: stale handle");
    EXPECT_DEATH(world.set<Health>(entity), "stale handle");
    EXPECT_DEATH(world.remove<Health>(Entity{5, 1}), "remove: .* from another world");
    EXPECT_DEATH((void)world.mask(Entity{}), "mask: the handle is null");
}

TEST_F(WorldDeathTest, AMissingOrRepeatedComponentIsNamed) {
    const Entity entity = world.create(Position{}, Dead{});
    EXPECT_DEATH((void)world.get<Health>(entity), "entity 0 .* has no Health");
    EXPECT_DEATH(world.add<Position>(entity), "already has Position");
    EXPECT_DEATH(world.add<Dead>(entity), "already has Dead");
}

TEST_F(WorldDeathTest, ATypeThatTheSchemaLacksIsNamed) {
    EXPECT_DEATH(world.create(Squad{}), "Squad is not in this schema");
    EXPECT_DEATH(world.create(Score{}), "Score is a singleton in this schema");
    EXPECT_DEATH((void)world.singleton<Health>(), "Health is a component in this schema");
}

} // namespace world_test
