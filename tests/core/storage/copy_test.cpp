#include "support/components.hpp"

#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <cstring>

namespace copy_test {

using namespace retick;
using namespace support;

struct CopyTest : testing::Test, Scene {
    CopyTest() : Scene(50'000) {}

    [[nodiscard]] World with_population(std::size_t count, const WorldOptions& options = {}) const {
        World world{schema, options};
        std::vector<Entity> entities(count);
        world.create_many(entities, Position{1, 2}, Velocity{3, 4}, Health{5});
        return world;
    }

    /// Uses every mutator once, and returns where that leads.
    Hash exercise(World& world) const {
        const Entity entity = world.create(Position{}, Dead{});
        std::array<Entity, 3> more{};
        world.create_many(more, Health{});
        world.add(entity, Velocity{1, 1});
        world.set(entity, Health{9});
        world.remove<Position>({0, 1});
        world.tag_many<Frozen>(more);
        world.untag_many<Frozen>(std::span{more}.first(1));
        world.destroy({1, 1});
        world.destroy_many(std::span{more}.last(1));
        world.clear<Dead>();
        world.each(moving, [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
        world.with_spans(moving, [](auto positions, auto /*velocities*/) { ++positions[0].y; });
        world.singleton<Score>().points = ++world.get<Health>(entity).points;
        const Hash before_clear = hash(world);
        world.clear();
        return {before_clear.value ^ hash(world).value};
    }
};
using CopyDeathTest = CopyTest;

TEST_F(CopyTest, EveryMutatorWorksOnACloneAndOnARawCopyWhoseSourcesAreGone) {
    World reference = with_population(10);
    auto source = std::make_unique<World>(with_population(10));
    World clone = *source;
    World raw = with_population(700);
    (void)hash(raw);
    std::memcpy(raw.writable_block().data(), source->block().data(), source->block().size());
    source.reset();

    const Hash expected = exercise(reference);
    EXPECT_EQ(exercise(clone), expected);
    EXPECT_EQ(exercise(raw), expected);
}

TEST_F(CopyTest, RestoresOverALargerASmallerAForeignAndAMovedFromWorld) {
    const World source = with_population(3000);
    World reference = with_population(3000);
    const Hash expected = exercise(reference);

    std::vector<World> targets;
    targets.push_back(with_population(9000));
    targets.push_back(with_population(2));
    targets.emplace_back(SchemaBuilder{}.build());
    const World thief = std::move(targets.emplace_back(schema));
    for (World& target : targets) {
        target = source;
        EXPECT_EQ(exercise(target), expected);
    }
}

TEST_F(CopyTest, WorldsThatDivergeNeverTakeEachOthersPagesForTheirOwn) {
    World left = with_population(10);
    World right = left;
    left.get<Health>({0, 1}).points = 1;
    right.get<Health>({0, 1}).points = 2;
    ASSERT_NE(hash(left), hash(right));
    left = right;
    EXPECT_EQ(left.get<Health>({0, 1}).points, 2);
}

// A value that is changed behind the tracker's back shows what a copy passes over.
TEST_F(CopyTest, SceneryInAPoolOfMoversAndValuesThatAreOnlyReadAreNotCopied) {
    World world = with_population(1000);
    std::vector<Entity> scenery(20'000);
    world.create_many(scenery, Position{});
    World copy = world;
    const_cast<Position&>(copy.get<const Position>(scenery[10'000])).x = 77;
    const_cast<Velocity&>(copy.get<const Velocity>({500, 1})).x = 77;

    world.each(moving, [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
    world.destroy({0, 1});
    world.create(Position{}, Velocity{});
    std::as_const(world).each(placed, [](const Position&) {});
    copy = world;

    EXPECT_EQ(copy.get<const Position>({500, 1}).x, 4);
    EXPECT_EQ(copy.get<const Position>(scenery[10'000]).x, 77);
    EXPECT_EQ(copy.get<const Velocity>({500, 1}).x, 77);
}

TEST_F(CopyTest, AWriteCopiesItsOwnLineAndNotItsPage) {
    World world = with_population(1000);
    World copy = world;
    const_cast<Health&>(copy.get<const Health>({30, 1})).points = 77;
    world.get<Health>({10, 1}).points = 5;
    copy = world;
    EXPECT_EQ(copy.get<const Health>({10, 1}).points, 5);
    EXPECT_EQ(copy.get<const Health>({30, 1}).points, 77);
}

TEST_F(CopyDeathTest, CheckingCatchesAWriteThroughAReferenceKeptPastASnapshot) {
    World world = with_population(500, {.check_writes = true});
    auto& health = world.get<Health>({321, 1});
    const World saved = world;
    EXPECT_DEATH((health.points = 1, (void)hash(world)),
                 "Health of entity 321 was written through a reference");
    EXPECT_DEATH((world.get<Health>({300, 1}).points = 1, health.points = 1, (void)hash(world)),
                 "Health of entity 321");
    EXPECT_DEATH((health.points = 1, world = saved), "Health of entity 321 was written through a reference");
    world.get<Health>({321, 1}).points = 1;
    EXPECT_NE(hash(world), hash(saved));
}

} // namespace copy_test
