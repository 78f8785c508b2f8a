// Several threads read one const world at once. Each must see what a lone reader sees in an equal world.
#include "net/support/test_game.hpp"
#include "support/components.hpp"
#include "support/layouts.hpp"
#include "support/shuffling_scheduler.hpp"

#include <retick/core/parallel.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>

#include <latch>

namespace readers_test {

using namespace retick;
using namespace support;
using namespace std::chrono_literals;

/// Sums up what it read.
using Read = std::function<std::uint64_t(const World&)>;

/// Each read runs on two threads, and all begin together.
void expect_same_on_threads(const std::vector<Read>& reads, const World& shared, const World& equal) {
    std::latch start{2 * std::ssize(reads)};
    std::vector<std::thread> threads;
    threads.reserve(2 * reads.size());
    for (std::size_t i = 0; i < 2 * reads.size(); ++i) {
        threads.emplace_back([&, which = i / 2, expected = reads[i / 2](equal)] {
            start.arrive_and_wait();
            for (int round = 0; round < 3; ++round) {
                EXPECT_EQ(reads[which](shared), expected) << "read " << which;
            }
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
}

std::vector<Read> snapshots() {
    return {
        [](const World& world) { return hash(world).value; },
        [](const World& world) { return hash(World{world}).value; },
        [](const World& world) { return hash_bytes(*world_to_bytes(world)).value; },
        [](const World& world) { return std::uint64_t{diff(world, World{world}).empty()}; },
        [](const World& world) {
            History history{1};
            history.save(world);
            return hash(*history.find(world.tick())).value;
        },
        [](const World& world) {
            World copy{world.schema()};
            std::ranges::copy(world.block(), copy.writable_block().begin());
            return hash(copy).value;
        },
    };
}

struct Readers : testing::TestWithParam<PoolLayout> {
    [[nodiscard]] World populate(WorldOptions options = {}) {
        options.scheduler = &scheduler;
        World world{schema, options};
        for (int i = 0; i < 300; ++i) {
            const Entity entity = world.create(Position{i, 0}, Health{i});
            if (i % 3 != 0) {
                world.add(entity, Velocity{1, i});
            }
        }
        return world;
    }

    void change(World& world) const {
        world.each(placed, [&](Entity entity, Position& position) {
            if (++position.x % 37 == 0) {
                world.destroy(entity);
            }
        });
    }

    [[nodiscard]] std::vector<Read> reads() const {
        const auto summing = [](auto add) {
            return [add](const World& world) {
                std::int64_t sum = 0;
                add(world, sum);
                return static_cast<std::uint64_t>(sum);
            };
        };
        std::vector<Read> all = snapshots();
        all.emplace_back([](const World& world) { return hash<Health>(world).value; });
        all.emplace_back(summing([this](const World& world, std::int64_t& sum) {
            world.each(placed, [&](Entity entity, const Position& position) {
                sum += position.x + world.get<Health>(entity).points + world.singleton<Score>().level;
                sum += int{world.has<Velocity>(entity)} + int{world.mask(entity) == ComponentMask{}};
            });
            world.each(moving, [&](const Position&, const Velocity& velocity) { sum += velocity.y; });
        }));
        all.emplace_back(summing([this](const World& world, std::int64_t& sum) {
            for (auto [entity, position, velocity] : world.each(moving)) {
                for (auto [other, nearby] : world.each(placed)) {
                    sum += nearby.x * velocity.y;
                    break;
                }
            }
        }));
        all.emplace_back(summing([this](const World& world, std::int64_t& sum) {
            world.with_spans(moving, [&](auto positions, auto) { sum += positions.back().x; });
            sum += static_cast<std::int64_t>(world.count(placed) + world.size() + world.live_bytes());
        }));
        all.emplace_back([this](const World& world) {
            std::atomic<std::uint64_t> sum = 0;
            parallel_each(world, placed, [&](Entity entity, const Position&) { sum += entity.index; });
            return sum.load();
        });
        return all;
    }

    ShufflingScheduler scheduler{2, 2};
    SchemaBuilder builder;
    Filter<Position> placed = builder.filter<Position>();
    Group<Position, Velocity> moving = builder.group<Position, Velocity>();
    Schema schema =
        builder.components<Health>().singletons<Score>().build({.max_entities = 300, .pools = GetParam()});
};
INSTANTIATE_TEST_SUITE_P(Pools, Readers, both_layouts, layout_name);

TEST_P(Readers, ShareAWorldThatHasJustChanged) {
    for (const bool check_writes : {false, true}) {
        World shared = populate({.check_writes = check_writes});
        World equal = populate();
        for (int tick = 0; tick < 2; ++tick) {
            change(shared);
            change(equal);
            expect_same_on_threads(reads(), shared, equal);
        }
    }
}

TEST_P(Readers, ShareAWorldWhoseBlockWasOverwritten) {
    const World equal = populate();
    World shared{schema};
    std::ranges::copy(equal.block(), shared.writable_block().begin());
    expect_same_on_threads(reads(), shared, equal);
}

TEST_P(Readers, ShareAWorldOfAHistoryEachTimeItsSlotIsSavedOver) {
    World world = populate();
    History history{1};
    for (int tick = 0; tick < 2; ++tick) {
        change(world);
        history.save(world);
        expect_same_on_threads(reads(), *history.find(world.tick()), world);
    }
}

TEST_P(Readers, MayTakeASnapshotInsideTheirOwnLoopUntilItDefersAMove) {
    World world = populate();
    const Hash expected = hash(world);
    const auto loop = std::as_const(world).each(placed);
    EXPECT_EQ(hash(World{world}), expected);
    EXPECT_DEATH(world = populate(), "assigning to a world is not allowed inside a loop");
    world.destroy({0, 1});
    EXPECT_DEATH(static_cast<void>(hash(world)), "hashing a world is not allowed inside a loop");
}

TEST(SessionReaders, ShareItsWorldsBetweenUpdates) {
    const Game game = test_game::make_game({.change_every = 2, .rocks = 50});
    SimulatedNetwork network{1, {.latency = 50ms}};
    std::array transports{network.listen(), network.connect()};
    auto host = Session::host(transports[0], game);
    auto client = Session::join(transports[1], game);
    for (; client->stats().rollbacks < 3 && network.now() < 30s; network.advance(16ms)) {
        host->update(network.now());
        client->update(network.now());
    }
    ASSERT_LT(client->confirmed_world().tick(), client->world().tick());
    for (const World* world : {&client->world(), &client->previous_world(), &client->confirmed_world()}) {
        // A save leaves the world's dirty lines and hash cache for the readers to find.
        World equal{world->schema()};
        ASSERT_TRUE(world_from_bytes(*world_to_bytes(*world), equal));
        expect_same_on_threads(snapshots(), *world, equal);
    }
}

} // namespace readers_test
