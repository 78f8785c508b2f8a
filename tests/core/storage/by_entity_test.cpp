// What is particular to pools by entity. The naive model checks all that they share with packed ones.
#include "support/components.hpp"
#include "support/test_allocator.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <set>

namespace by_entity_test {

using namespace retick;
using namespace support;
using testing::ElementsAre;

template <std::size_t Size>
struct Blob {
    std::array<std::uint8_t, Size> bytes;
};
// One for each number of values in a line.
using Blob1 = Blob<1>;
using Blob2 = Blob<2>;
using Blob3 = Blob<3>;
using Blob8 = Blob<8>;
using Blob12 = Blob<12>;
using Blob32 = Blob<32>;
using Blob40 = Blob<40>;
using Blob4096 = Blob<4096>;
RETICK_COMPONENT(Blob1, bytes);
RETICK_COMPONENT(Blob2, bytes);
RETICK_COMPONENT(Blob3, bytes);
RETICK_COMPONENT(Blob8, bytes);
RETICK_COMPONENT(Blob12, bytes);
RETICK_COMPONENT(Blob32, bytes);
RETICK_COMPONENT(Blob40, bytes);
RETICK_COMPONENT(Blob4096, bytes);

struct ByEntity : testing::Test, Scene {
    /// Leaves Health's packed pool out of the order of indices.
    static World aged(const Schema& with_layout) {
        World world{with_layout};
        Random random{1};
        std::vector<Entity> entities(300);
        for (int turn = 0; turn < 1500; ++turn) {
            Entity& entity = entities[random.below(entities.size())];
            if (entity) {
                world.destroy(entity);
            }
            entity = turn % 4 == 0 ? world.create(Position{turn}, Dead{})
                                   : world.create(Position{turn}, Velocity{}, Health{turn, turn % 3 == 0});
        }
        return world;
    }

    Schema by_entity = builder.build({.max_entities = 1000, .pools = PoolLayout::by_entity});
};
using ByEntityDeathTest = ByEntity;

TEST_F(ByEntity, AReferenceLastsAsLongAsItsComponent) {
    World world{by_entity};
    const Entity first = world.create(Health{1});
    const Entity second = world.create(Health{2});
    const Health* health = &world.get<Health>(second);
    world.destroy(first);
    std::vector<Entity> more(900);
    world.create_many(more, Health{3});
    EXPECT_EQ(&world.get<Health>(second), health);
    EXPECT_EQ(health->points, 2);
}

TEST_F(ByEntity, TheHashDependsOnNeitherTheOrderOfAddingNorRemovedValues) {
    World one{by_entity};
    std::vector<Entity> entities(800);
    one.create_many(entities);
    World other = one;
    one.add(entities[3], Health{3});
    one.add(entities[5], Health{5});
    for (const std::size_t i : {799U, 5U, 4U, 3U}) {
        other.add(entities[i], Health{static_cast<std::int32_t>(i)});
    }
    EXPECT_NE(hash(one), hash(other));
    other.remove<Health>(entities[4]);
    other.remove<Health>(entities[799]);
    EXPECT_EQ(hash(one), hash(other));
    EXPECT_EQ(*world_to_bytes(one), *world_to_bytes(other));
    EXPECT_TRUE(diff(one, other).empty());

    other.get<Health>(entities[5]).points = 6;
    EXPECT_EQ(to_string(diff(one, other)), "entity 5, Health.points: 5 in the first, 6 in the second");
}

TEST_F(ByEntity, TheSchemasHashSaysWhichPoolsAreByEntity) {
    EXPECT_NE(schema_hash(by_entity), schema_hash(schema));
    EXPECT_EQ(schema_hash(builder.capacity<Health>(10).build({.pools = PoolLayout::by_entity})),
              schema_hash(schema));
}

TEST_F(ByEntity, ASaveLoadsIntoTheOtherLayout) {
    const World packed_world = aged(schema);
    const World world_by_entity = aged(by_entity);
    World loaded{by_entity};
    const auto report = world_from_bytes(*world_to_bytes(packed_world), loaded);
    ASSERT_TRUE(report);
    EXPECT_THAT(report->changed, ElementsAre("by_entity<Health>"));
    EXPECT_EQ(hash(loaded), hash(world_by_entity));
    EXPECT_TRUE(world_from_bytes(*world_to_bytes(world_by_entity), loaded)->is_exact());

    World loaded_packed{schema};
    ASSERT_TRUE(world_from_bytes(*world_to_bytes(world_by_entity), loaded_packed));
    EXPECT_EQ(members(loaded_packed, moving), members(packed_world, moving));
    ASSERT_EQ(members(loaded_packed, living), members(packed_world, living));
    packed_world.each(living, [&](Entity entity, const Health& health) {
        EXPECT_EQ(loaded_packed.get<Health>(entity).points, health.points);
    });
    EXPECT_TRUE(diff(loaded_packed, world_by_entity).empty());
}

TEST_F(ByEntityDeathTest, MisuseIsCaughtAsInAPackedPool) {
    World world{by_entity, {.check_writes = true}};
    const Entity stale = world.create(Health{});
    world.destroy(stale);
    const Entity bare = world.create();
    const Entity healthy = world.create(Health{});
    EXPECT_EQ(world.try_get<Health>(stale), nullptr);
    EXPECT_EQ(world.try_get<Health>({4'000'000'000U, 1}), nullptr);
    EXPECT_DEATH((void)world.get<Health>(stale), "stale handle");
    EXPECT_DEATH((void)world.get<Health>(bare), "has no Health");
    EXPECT_DEATH(world.add(healthy, Health{}), "already has Health");
    auto& health = world.get<Health>(healthy);
    (void)hash(world);
    EXPECT_DEATH((health.points = 1, (void)hash(world)),
                 "Health of entity 1 was written through a reference");
}

// Memory that still holds the allocator's filler was never written.
TEST(ARareComponentByEntity, TouchesNoPageOfTheEntitiesThatLackIt) {
    constexpr std::uint32_t population = 2000;
    TestAllocator allocator{0xAB};
    World world{SchemaBuilder{}.components<Blob4096>().build(
                    {.max_entities = population, .pools = PoolLayout::by_entity}),
                {.allocator = &allocator}};
    std::vector<Entity> entities(population);
    world.create_many(entities);
    world.add(entities.front(), Blob4096{{1}});
    world.add(entities.back(), Blob4096{{2}});
    const_cast<Blob4096*>(&world.get<const Blob4096>(entities.front()))[1000].bytes[0] = 0;

    History history{1};
    history.save(world);
    const World copy = world;
    EXPECT_LT(world.live_bytes(), 30'000U);
    for (const World* each : {&copy, history.find(world.tick())}) {
        const Blob4096* values = &each->get<Blob4096>(entities.front());
        EXPECT_EQ(values[population - 1].bytes[0], 2);
        EXPECT_TRUE(std::all_of(values + 1, values + population - 1,
                                [](const Blob4096& value) { return value.bytes[0] == 0xAB; }));
    }
}

template <class T>
class LoopByEntity : public testing::Test {};
using Blobs = testing::Types<Blob1, Blob2, Blob3, Blob8, Blob12, Blob32, Blob40>;
TYPED_TEST_SUITE(LoopByEntity, Blobs, );

// The copy's values are changed behind the tracker's back, so those that stay show which lines were not
// copied.
TYPED_TEST(LoopByEntity, MarksTheLinesOfItsMembersAndNoOthers) {
    constexpr std::size_t per_line = std::bit_floor(64 / sizeof(TypeParam));
    SchemaBuilder builder;
    const auto chosen = builder.filter<TypeParam, Dead>();
    const Schema schema = builder.build({.pools = PoolLayout::by_entity});
    for (const std::size_t lines_apart : {5U, 301U}) {
        World world{schema};
        std::vector<Entity> entities(5000);
        world.create_many(entities, TypeParam{});
        std::set<std::size_t> lines;
        for (std::size_t line = 0; (line + 1) * per_line <= entities.size(); line += lines_apart) {
            lines.insert(line);
            world.add<Dead>(entities[line * per_line + line % per_line]);
            world.set<Dead>(entities[line * per_line + line / 2 % per_line]);
        }
        World copy = world;
        for (const Entity entity : entities) {
            const_cast<TypeParam&>(copy.get<const TypeParam>(entity)).bytes[0] = 7;
        }
        world.each(chosen, [](TypeParam& value) { value.bytes[0] = 1; });
        copy = world;
        for (const Entity entity : entities) {
            const int value = copy.get<const TypeParam>(entity).bytes[0];
            if (lines.contains(entity.index / per_line)) {
                ASSERT_EQ(value, world.has<Dead>(entity) ? 1 : 0) << entity;
            } else if (std::has_single_bit(
                           sizeof(TypeParam))) { // other sizes are copied with some of the next line
                ASSERT_EQ(value, 7) << entity;
            }
        }
    }
}

} // namespace by_entity_test
