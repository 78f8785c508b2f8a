#include "core/storage/model.hpp"
#include "support/components.hpp"
#include "support/many_components.hpp"
#include "support/test_allocator.hpp"

#include <retick/core/fixed.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace hash_test {

using namespace retick;
using namespace support;

/// Builds the same state in any world that has the scene's types, with `filler` in the components' padding.
World populated(const Schema& schema, Allocator* allocator = nullptr, int filler = 0) {
    World world{schema, {.allocator = allocator}};
    std::vector<Entity> entities;
    for (int i = 0; i < 100; ++i) {
        entities.push_back(world.create(Position{i, -i}, Velocity{1, 2}, Health{}));
        auto& health = world.get<Health>(entities.back());
        std::memset(static_cast<void*>(&health), filler, sizeof health);
        health.points = i;
        health.shielded = false;
    }
    world.add<Dead>(entities[3]);
    world.destroy(entities[7]);
    world.destroy(entities[50]);
    return world;
}

TEST(Hash, IgnoresWhatTheMemoryHeldBefore) {
    const Scene scene;
    TestAllocator zeros{0x00};
    TestAllocator ones{0xFF};
    EXPECT_EQ(hash(populated(scene.schema, &zeros, 0x00)), hash(populated(scene.schema, &ones, 0xFF)));
}

TEST(Hash, IgnoresCapacityFiltersUnusedTypesAndTheOrderOfRegistration) {
    SchemaBuilder builder;
    builder.singletons<Score>().capacity<Health>(100).components<Velocity, Frozen, Dead>();
    (void)builder.group<Velocity, Position>(without<Frozen>);
    const Schema other = builder.build({.max_entities = 70'000, .pools = PoolLayout::packed});

    const Scene scene;
    EXPECT_EQ(schema_hash(scene.schema), schema_hash(other));
    EXPECT_EQ(hash(populated(scene.schema)), hash(populated(other)));
    EXPECT_EQ(hash(populated(scene.schema)), hash(populated(Scene{100, with_many_components<40>()}.schema)));
}

TEST(Hash, IgnoresATagThatCameAndWent) {
    const World world = populated(Scene{}.schema);
    World other = world;
    other.add<Dead>({99, 1});
    other.remove<Dead>({99, 1});
    EXPECT_EQ(hash(world), hash(other));
}

TEST(Hash, ChangesWithAnyOneFieldTagGenerationOrTick) {
    const World original = populated(Scene{}.schema);
    static constexpr Entity last{99, 1};
    const std::vector<void (*)(World&)> changes{
        [](World&) {},
        [](World& world) { ++world.get<Position>(last).x; },
        [](World& world) { ++world.get<Position>(last).y; },
        [](World& world) { ++world.get<Velocity>(last).y; },
        [](World& world) { ++world.get<Health>(last).points; },
        [](World& world) { world.get<Health>(last).shielded = true; },
        [](World& world) { ++world.singleton<Score>().level; },
        [](World& world) { ++world.singleton<Score>().points; },
        [](World& world) { world.add<Dead>(last); },
        [](World& world) { world.add<Frozen>(last); },
        [](World& world) {
            world.remove<Dead>({3, 1});
        },
        [](World& world) { world.destroy(world.create()); },
        [](World& world) { world.set_tick(Tick{1}); },
    };
    std::set<std::uint64_t> hashes;
    World world = original;
    for (const auto change : changes) {
        world = original;
        change(world);
        hashes.insert(hash(world).value);
    }
    EXPECT_EQ(hashes.size(), changes.size());
}

TEST(Hash, OfOneComponentChangesWithThatOneOnly) {
    const World before = populated(Scene{}.schema);
    World after = before;
    ++after.get<Health>({0, 1}).points;
    EXPECT_NE(hash<Health>(before), hash<Health>(after));
    EXPECT_EQ(hash<Position>(before), hash<Position>(after));
    EXPECT_EQ(hash<Dead>(before), hash<Dead>(after));
    EXPECT_EQ(hash<Score>(before), hash<Score>(after));
}

// Replays hold such values. If this one has to change, every stored replay breaks.
TEST(Hash, KeepsItsStoredValueWhichTheModelReachesFromTheSpecification) {
    model::World naive{{{{"Position", "Velocity"}, {"Frozen"}, {"Position", "Velocity"}}}};
    const auto packed = [](auto first, auto second) {
        model::Bytes bytes;
        model::append(bytes, first);
        model::append(bytes, second);
        return bytes;
    };
    naive.singletons["Score"] = packed(std::uint8_t{1}, std::int64_t{0});
    for (std::int64_t i = 0; i < 100; ++i) {
        naive.create({{"Position", packed(i, -i)},
                      {"Velocity", packed(std::int64_t{1}, std::int64_t{2})},
                      {"Health", packed(static_cast<std::int32_t>(i), false)}});
    }
    naive.set(3, "Dead", {});
    naive.destroy(7);
    naive.destroy(50);
    EXPECT_EQ(to_string(naive.hash()), "957bc1922807e066");
    EXPECT_EQ(hash(populated(Scene{}.schema)), naive.hash());
}

TEST(SchemaHash, CoversTypesRolesAndGroups) {
    SchemaBuilder grouped;
    (void)grouped.group<Position>();
    const std::set<std::uint64_t> hashes{schema_hash(SchemaBuilder{}.components<Position>().build()).value,
                                         schema_hash(SchemaBuilder{}.components<Velocity>().build()).value,
                                         schema_hash(SchemaBuilder{}.singletons<Position>().build()).value,
                                         schema_hash(grouped.build()).value};
    EXPECT_EQ(hashes.size(), 4U);
}

struct Everything {
    std::array<std::uint8_t, 2> a;
    InlineVector<Fixed, 3> b;
    InlineString<4> c;
    Entity d;
    double e;
};
RETICK_COMPONENT(Everything, a, b, c, d, e);

TEST(SchemaHash, IsThatOfTheSpecifiedText) {
    SchemaBuilder builder;
    (void)builder.singletons<Everything>().group<Velocity, Position>(with<Health>, without<Frozen, Dead>);
    const std::string text =
        "component Dead{}\n"
        "component Frozen{}\n"
        "component Health{points:i32,shielded:bool}\n"
        "component Position{x:i64,y:i64}\n"
        "component Velocity{x:i64,y:i64}\n"
        "group<Position, Velocity>(with<Health>, without<Dead, Frozen>)\n"
        "singleton Everything{a:array<u8,2>,b:vector<fixed,3>,c:string<4>,d:entity,e:f64}\n";
    EXPECT_EQ(schema_hash(builder.build({.pools = PoolLayout::packed})),
              hash_bytes(std::as_bytes(std::span{text})));
}

} // namespace hash_test
