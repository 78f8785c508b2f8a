#include "support/components.hpp"

#include <gmock/gmock.h>

namespace loop_test {

using namespace retick;
using namespace support;
using testing::ElementsAre;

struct LoopTest : testing::Test, Scene {
    World world{schema};
    Entity a = world.create(Position{1}, Velocity{10}, Health{1});
    Entity b = world.create(Position{2}, Velocity{20}, Health{2});
    Entity c = world.create(Position{3}, Velocity{30}, Health{3});

    /// The entities that a loop visits, if `change` is made during its first visit.
    std::vector<Entity> visits(auto selection, auto change) {
        std::vector<Entity> visited;
        world.each(selection, [&](Entity entity, auto&...) {
            visited.push_back(entity);
            if (visited.size() == 1) {
                change();
            }
        });
        return visited;
    }
};
using LoopDeathTest = LoopTest;

TEST_F(LoopTest, ACallbackMayLeaveOutTheEntityAndAConstWorldHandsOutConstValues) {
    world.each(moving, [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
    std::vector<std::int64_t> seen;
    std::as_const(world).each(placed, [&](auto& position) {
        static_assert(std::is_same_v<decltype(position), const Position&>);
        seen.push_back(position.x);
    });
    EXPECT_THAT(seen, ElementsAre(11, 22, 33));
}

TEST_F(LoopTest, ARangeForWritesThroughAndMayBeLeftEarly) {
    for (auto [entity, position] : world.each(placed)) {
        position.y = 5;
        world.destroy(c);
        break;
    }
    const World copy = world;
    EXPECT_EQ(copy.get<Position>(a).y, 5);
    EXPECT_EQ(copy.get<Position>(b).y, 0);
    EXPECT_EQ(copy.size(), 2U);
}

TEST_F(LoopTest, AnIteratorStillReadsAValueThatWasRemovedUnderIt) {
    const auto range = world.each(placed);
    auto at = range.begin();
    world.remove<Position>(a);
    EXPECT_EQ(std::get<1>(*at).x, 1);
    ++at;
    world.destroy(b);
    EXPECT_EQ(std::get<1>(*at).x, 2);
}

TEST_F(LoopTest, AMemberThatLeavesBeforeItsTurnIsSkipped) {
    EXPECT_THAT(visits(living, [&] { world.add<Dead>(b); }), ElementsAre(a, c));
    EXPECT_THAT(visits(moving, [&] { world.destroy(c); }), ElementsAre(a, b));
}

TEST_F(LoopTest, ANewcomerIsSeenByLaterLoopsOnlyEvenInsideThisOne) {
    Entity newcomer;
    const auto replace_b = [&] {
        world.destroy(b);
        newcomer = world.create(Position{}, Velocity{});
        EXPECT_THAT(members(world, moving), ElementsAre(a, c, newcomer));
        EXPECT_EQ(world.count(moving), 3U);
    };
    EXPECT_THAT(visits(moving, replace_b), ElementsAre(a, c));
    EXPECT_NE(newcomer.index, b.index);
    EXPECT_EQ(world.create().index, b.index);
}

TEST_F(LoopTest, RemovingAndAddingAgainLosesNoEntity) {
    const auto swap_positions = [&] {
        for (const Entity entity : {a, b}) {
            world.remove<Position>(entity);
            EXPECT_FALSE(world.has<Position>(entity));
            world.add(entity, Position{9});
        }
    };
    EXPECT_THAT(visits(placed, swap_positions), ElementsAre(a, b, c));
    EXPECT_THAT(visits(moving, swap_positions), ElementsAre(a, b, c));
    EXPECT_EQ(world.get<Position>(b).x, 9);
}

TEST_F(LoopTest, AReferenceOutlivesTheDestructionOfEverything) {
    world.each(moving, [&](Position& position, const Velocity& velocity) {
        world.clear();
        const Entity newcomer = world.create(Position{7}, Velocity{70});
        EXPECT_EQ(position.x, 1);
        EXPECT_EQ(velocity.x, 10);
        position.x = -1;
        EXPECT_EQ(world.get<Position>(newcomer).x, 7);
    });
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(LoopTest, AChangeThroughAnotherNameForAConstWorldFollowsTheSameRule) {
    std::vector<Entity> visited;
    std::as_const(world).each(moving, [&](Entity entity, const Position&, const Velocity&) {
        visited.push_back(entity);
        world.destroy(entity);
    });
    EXPECT_THAT(visited, ElementsAre(a, b, c));
    EXPECT_EQ(World{world}.size(), 0U);
}

TEST_F(LoopTest, AnExceptionEndsTheLoop) {
    EXPECT_THROW(visits(placed, [&] { world.destroy(a), throw 1; }), int);
    EXPECT_EQ(world.create().index, a.index);
}

TEST_F(LoopTest, AGroupHandsOutSpansWithTheirEntities) {
    world.add<Frozen>(a);
    world.with_spans(moving, [&](GroupEntities entities, std::span<Position> positions,
                                 std::span<const Velocity> velocities) {
        ASSERT_EQ(entities.size(), 2U);
        EXPECT_EQ(entities[0], c);
        EXPECT_EQ(velocities[1].x, 20);
        positions[0].y = 4;
    });
    std::as_const(world).with_spans(moving, [](auto positions, auto /*velocities*/) {
        EXPECT_EQ(positions[0], (Position{3, 4}));
    });
}

TEST_F(LoopDeathTest, ASnapshotInsideALoopIsMisuse) {
    World other = world;
    EXPECT_DEATH(visits(placed, [&] { other = world; }), "copying a world is not allowed inside a loop");
    EXPECT_DEATH(visits(placed, [&] { world = other; }), "assigning to a world is not allowed inside a loop");
    EXPECT_DEATH(visits(placed, [&] { other = std::move(world); }),
                 "moving a world is not allowed inside a loop");
}

TEST_F(LoopDeathTest, SpansOfAGroupThatIsOutOfOrderAreMisuse) {
    const auto take_spans = [&] {
        world.destroy(b);
        world.with_spans(moving, [](auto, auto) {});
    };
    EXPECT_DEATH(visits(placed, take_spans), "not packed until it ends");
}

} // namespace loop_test
