// The code of README.md, docs/guide/world.md, docs/guide/snapshots.md and docs/reference/performance.md.
#include <retick/core/fixed.hpp>
#include <retick/core/systems.hpp>
#include <retick/core/world.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <iostream>

namespace world_test {

// clang-format off
struct Position { retick::Fixed x, y; };
struct Velocity { retick::Fixed x, y; };
struct Dead {};                    // empty, so a tag: one bit for each entity
RETICK_COMPONENT(Position, x, y);  // one line gives a stable name and the fields
RETICK_COMPONENT(Velocity, x, y);
RETICK_COMPONENT(Dead);
// clang-format on

struct Score {
    std::int32_t points = 0;
};
RETICK_COMPONENT(Score, points);

TEST(Readme, AWorldMovesAndItsCopyHashesAlike) {
    retick::SchemaBuilder builder;
    const auto moving = builder.filter<Position, const Velocity>(retick::without<Dead>);
    retick::World world{builder.build({.max_entities = 10'000})};

    world.create(Position{}, Velocity{1, 0});
    world.each(moving, [](Position& p, const Velocity& v) { p.x += v.x; });

    const retick::World past = world; // a snapshot
    EXPECT_EQ(retick::hash(past), retick::hash(world));
}

struct Boss {
    std::array<Position, 100> route;
};
RETICK_COMPONENT(Boss, route);

TEST(WorldPage, AReferenceIntoAPoolByEntityOutlivesOtherEntities) {
    retick::SchemaBuilder builder;
    builder.components<Position>();
    builder.capacity<Boss>(4); // large and rare, so keep it packed
    retick::World world{builder.build({.max_entities = 10'000})};

    const retick::Entity first = world.create(Position{}, Boss{});
    const retick::Entity second = world.create(Position{});
    const Position& position = world.get<Position>(second);
    world.destroy(first);
    EXPECT_EQ(&world.get<Position>(second), &position);
}

TEST(WorldPage, SchemaEntitiesLoopsAndSystems) {
    retick::SchemaBuilder builder;
    builder.components<Position, Velocity, Dead>().singletons<Score>();
    const auto moving = builder.group<Position, const Velocity>(retick::without<Dead>);
    const auto corpses = builder.filter<Dead>(retick::with<Position>);
    const retick::Schema schema = builder.build({.max_entities = 10'000});
    retick::World world{schema};

    const retick::Entity ship = world.create(Position{}, Velocity{1, 0});
    world.get<Velocity>(ship).y = 2;
    world.add<Dead>(world.create(Position{5, 5}));

    world.each(moving, [](Position& p, const Velocity& v) { p.x += v.x; });

    for (auto [entity, position, velocity] : world.each(moving)) {
        position.y += velocity.y;
    }

    world.with_spans(moving, [](std::span<Position> p, std::span<const Velocity> v) {
        for (std::size_t i = 0; i < p.size(); ++i) {
            p[i].x += v[i].x;
        }
    });

    const auto bury = [](retick::World& w, int bounty, retick::Filter<Dead> dead) {
        w.each(dead, [&](retick::Entity entity) {
            w.singleton<Score>().points += bounty;
            w.destroy(entity);
        });
    };
    retick::Systems<int> systems; // each system also gets an int
    systems.add("bury", bury, corpses);
    systems.run(world, 10);

    EXPECT_EQ(world.get<Position>(ship).x, 2);
    EXPECT_EQ(world.get<Position>(ship).y, 2);
    EXPECT_EQ(world.singleton<Score>().points, 10);
    EXPECT_EQ(world.size(), 1U);
}

TEST(WorldPageDeathTest, AHandlerIsToldTheCauseAndTheProgramStops) {
    const auto misuse = [] {
        retick::set_failure_handler([](std::string_view cause) { std::cerr << "my game: " << cause; });
        retick::World{retick::SchemaBuilder{}.build()}.destroy({});
    };
    EXPECT_DEATH(misuse(), "my game: destroy: the handle is null");
}

TEST(SnapshotsPage, CopiesAndHistory) {
    retick::World world{retick::SchemaBuilder{}.components<Position>().build({.max_entities = 100})};
    world.create(Position{});

    const retick::World saved = world;
    world.create(Position{1, 1});
    world = saved; // the entity is gone again
    EXPECT_EQ(world.size(), 1U);

    retick::World other{world.schema()};
    std::memcpy(other.writable_block().data(), world.block().data(), world.block().size());
    EXPECT_EQ(retick::hash(other), retick::hash(world));

    retick::History history{9}; // enough to go back 8 ticks
    while (world.tick() < retick::Tick{20}) {
        world.create(Position{});
        world.set_tick(world.tick() + 1);
        history.save(world);
    }
    if (const auto restored = history.restore(retick::Tick{12}, world); !restored) {
        std::cerr << restored.error().message;
    }
    EXPECT_EQ(world.size(), 13U);
}

} // namespace world_test
