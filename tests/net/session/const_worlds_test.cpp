// Every const call works on every world that the API hands out, though most of them hold only their live
// bytes.
#include "support/components.hpp"
#include "support/layouts.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <cstring>
#include <map>

namespace const_worlds_test {

using namespace retick;
using namespace std::chrono_literals;
using support::Dead;
using support::Health;
using support::members;
using support::Position;
using support::Score;
using support::Velocity;

constexpr Tick last_tick{20};

struct ConstWorlds : testing::TestWithParam<PoolLayout>, support::Scene {
    ConstWorlds() {
        World world = game.world;
        const TickInputs inputs = game.step.first_inputs(1);
        for (offline.emplace(world.tick(), world); world.tick() < last_tick;
             offline.emplace(world.tick(), world)) {
            game.step.step(world, inputs);
        }
    }

    /// Compares `world` with the offline run's ordinary world of the same tick.
    void check(const World& world) const {
        const World& expected = offline.at(world.tick());
        check_reads(world, expected);
        EXPECT_EQ(hash(world), hash(expected));
        EXPECT_EQ(hash<Health>(world), hash<Health>(expected));
        EXPECT_TRUE(diff(world, expected).empty());
        World with_players = expected;
        with_players.set_players(world.players());
        EXPECT_EQ(*world_to_bytes(world), *world_to_bytes(with_players));
        EXPECT_EQ(world.live_bytes(), expected.live_bytes());
        check_reads(World{world}, expected);

        World copy{laid_out};
        ASSERT_EQ(world.block().size(), copy.block().size());
        std::memcpy(copy.writable_block().data(), world.block().data(), world.block().size());
        check_reads(copy, expected);
        EXPECT_EQ(hash(copy), hash(expected));
    }

    void check_reads(const World& world, const World& expected) const {
        EXPECT_EQ(world.size(), expected.size());
        EXPECT_EQ(world.count(living), expected.count(living));
        EXPECT_EQ(world.singleton<Score>().points, expected.singleton<Score>().points);
        EXPECT_EQ(members(world, all), members(expected, all));
        world.each(placed, [&](Entity entity, const Position& position) {
            EXPECT_TRUE(world.alive(entity));
            EXPECT_EQ(world.mask(entity), expected.mask(entity));
            EXPECT_EQ(world.has<Dead>(entity), expected.has<Dead>(entity));
            EXPECT_EQ(world.try_get<Position>(entity), &position);
            EXPECT_EQ(world.get<Position>(entity), expected.get<Position>(entity));
        });
        world.with_spans(moving,
                         [&](std::span<const Position> positions, std::span<const Velocity> /*velocities*/) {
                             EXPECT_EQ(positions.size(), expected.count(moving));
                         });
    }

    Schema laid_out = builder.build({.max_entities = 1000, .pools = GetParam()});
    Game game{.world = World{laid_out},
              .step = [movers = moving](World& world, const StepContext<None>& context) {
                  world.each(movers,
                             [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
                  world.create(Position{}, Velocity{context.tick().value, 1}, Health{});
                  world.create(Position{}, Health{}, Dead{});
                  ++world.singleton<Score>().points;
              }};
    std::map<Tick, World> offline;
};

INSTANTIATE_TEST_SUITE_P(Layouts, ConstWorlds, support::both_layouts, support::layout_name);

TEST_P(ConstWorlds, OfAHistoryAlsoAfterTheirSlotsAreReused) {
    History history{2};
    for (const auto& [tick, world] : offline) {
        history.save(world);
        check(*history.find(tick));
    }
}

TEST_P(ConstWorlds, OfASession) {
    SimulatedNetwork network{1, {.latency = 30ms}};
    SimulatedTransport listener = network.listen();
    SimulatedTransport connector = network.connect();
    const LocalOptions local{.on_confirmed = [&](const ConfirmedStep& step) {
        check(step.before);
        check(step.after);
    }};
    auto host =
        Session::host(listener, game, {.match = {.players = 2, .end_tick = last_tick}, .local = local});
    auto client = Session::join(connector, game, {.local = local});
    ASSERT_TRUE(host && client);
    for (int frame = 0; frame < 100 && client->ending() == nullptr; ++frame) {
        network.advance(16'667us);
        for (Session* session : {&*host, &*client}) {
            session->update(network.now());
            check(session->world());
            check(session->previous_world());
            check(session->confirmed_world());
        }
    }
    EXPECT_EQ(client->confirmed_world().tick(), last_tick);
}

TEST_P(ConstWorlds, OfASyncTest) {
    SyncTest test{game};
    ASSERT_TRUE(test.run(last_tick.value));
    check(test.world());
}

TEST_P(ConstWorlds, OfAReplayPlayer) {
    const std::filesystem::path path =
        std::filesystem::path{testing::TempDir()} / ("const_worlds_" + std::to_string(system_entropy()));
    auto writer = ReplayWriter::create(path, game.step, {.key_frame_interval = 8});
    ASSERT_TRUE(writer);
    writer->start(game.world);
    TickInputs inputs = game.step.first_inputs(1);
    for (Tick tick{1}; tick <= last_tick; ++tick, inputs.next_tick()) {
        writer->record(inputs, offline.at(tick));
    }
    ASSERT_TRUE(writer->finish());
    {
        auto player = ReplayPlayer::open(path, laid_out, game.step);
        ASSERT_TRUE(player);
        for (const Tick tick : {Tick{0}, Tick{19}, Tick{8}}) {
            ASSERT_TRUE(player->seek(tick));
            check(player->world());
        }
    }
    std::filesystem::remove(path);
}

} // namespace const_worlds_test
