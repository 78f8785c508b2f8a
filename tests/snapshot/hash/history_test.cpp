#include "support/components.hpp"
#include "support/test_allocator.hpp"

#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gmock/gmock.h>

namespace history_test {

using namespace retick;
using namespace support;

struct HistoryTest : testing::Test, Scene {
    World world{schema};
    History history{4};

    void play(int ticks, int spawns) {
        for (int i = 0; i < ticks; ++i) {
            for (int j = 0; j < spawns; ++j) {
                world.create(Position{i, j}, Velocity{j, 1}, Health{});
            }
            world.destroy(members(world, moving).front());
            world.set_tick(world.tick() + 1);
            history.save(world);
        }
    }
};
using HistoryDeathTest = HistoryTest;

TEST_F(HistoryTest, AWorldThatMispredictedSpawnsAndRolledBackEqualsOneThatNeverDid) {
    play(5, 3);
    const World fork = world;
    play(3, 2);
    World straight = world;

    world = fork;
    play(3, 40);
    ASSERT_TRUE(history.restore(Tick{5}, world));
    play(3, 2);

    EXPECT_EQ(hash(world), hash(straight));
    EXPECT_EQ(members(world, moving), members(straight, moving));
    EXPECT_EQ(members(world, placed), members(straight, placed));
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(world.create(), straight.create());
    }
}

TEST_F(HistoryTest, ATickThatHasLeftTheRingIsAnErrorAndChangesNothing) {
    EXPECT_EQ(history.restore(Tick{0}, world).error().message,
              "tick 0 is not in the history, which is empty");
    play(6, 2);
    const Hash before = hash(world);
    const auto result = history.restore(Tick{2}, world);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().code, ErrorCode::not_found);
    EXPECT_EQ(result.error().message,
              "tick 2 has left the history, whose 4 slots reach from tick 3 to tick 6");
    EXPECT_EQ(hash(world), before);
    EXPECT_EQ(history.find(Tick{-1}), nullptr);
}

TEST_F(HistoryTest, SavingForgetsTheTicksOfTheAbandonedTimeline) {
    play(4, 2);
    ASSERT_TRUE(history.restore(Tick{1}, world));
    play(1, 5);
    EXPECT_EQ(history.find(Tick{2})->size(), 5U);
    EXPECT_EQ(history.find(Tick{3}), nullptr);
    history.clear();
    EXPECT_EQ(history.find(Tick{2}), nullptr);
}

TEST_F(HistoryTest, ACopyOfASavedWorldHasTheWholeCapacity) {
    play(1, 2);
    World copy = *history.find(Tick{1});
    std::vector<Entity> rest(999);
    EXPECT_TRUE(copy.create_many(rest, Position{}, Health{}, Dead{}));
}

TEST(History, SlotsReserveWhatIsLiveFromTheWorldsAllocator) {
    TestAllocator allocator;
    {
        World world{Scene{1'000'000}.schema, {.allocator = &allocator}};
        std::vector<Entity> entities(10'000);
        world.create_many(entities, Position{}, Health{});
        const std::size_t before = allocator.bytes();
        History history{1};
        history.save(world);
        EXPECT_GT(allocator.bytes() - before, world.live_bytes());
        EXPECT_LT(allocator.bytes() - before, world.live_bytes() * 3 / 2);
    }
    EXPECT_EQ(allocator.bytes(), 0U);
}

TEST_F(HistoryDeathTest, NoSlotsIsMisuse) {
    EXPECT_DEATH(History{0}, "at least one slot");
}

// A slot that took 4 MiB or more last time is written around the caches.
TEST(History, KeepsEveryValueOfAWorldThatIsTooLargeForTheCaches) {
    constexpr std::uint32_t count = 300'000;
    for (const PoolLayout pools : {PoolLayout::packed, PoolLayout::by_entity}) {
        World world{SchemaBuilder{}.components<Position>().build({.max_entities = count, .pools = pools})};
        std::vector<Entity> entities(count - 1);
        world.create_many(entities, Position{1, 2});
        History history{1};
        // The first save fills the slot. The second copies single lines, and the third whole pages.
        for (const std::size_t stride : {61U, 61U, 4U}) {
            for (std::size_t i = 0; i < entities.size(); i += stride) {
                world.get<Position>(entities[i]).x += static_cast<std::int64_t>(i);
            }
            world.set_tick(world.tick() + 1);
            history.save(world);
            std::vector<std::byte> buffer;
            EXPECT_EQ(detail::uncached_hash(*history.find(world.tick()), buffer),
                      detail::uncached_hash(world, buffer));
        }
    }
}

} // namespace history_test
