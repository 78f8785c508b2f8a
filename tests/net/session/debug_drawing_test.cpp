// A session's drawing is that of the world which it shows, and looking at it changes nothing.
#include <retick/core/debug_draw.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>

#include <gtest/gtest.h>

namespace debug_drawing_test {

using namespace retick;
using namespace std::chrono_literals;

struct Input {
    std::int8_t push = 0;
};
struct Sum {
    std::int32_t value = 0;
};
RETICK_STRUCT(Input, push);
RETICK_COMPONENT(Sum, value);

void step(World& world, const StepContext<Input>& context) {
    Sum& sum = world.singleton<Sum>();
    for (const PlayerId player : context.players()) {
        sum.value = (sum.value * 3 + context.input(player).push) % 100'003;
    }
    context.debug().circle({context.tick().value + 1, sum.value}, 1);
}

/// It breaks the rule, to show that a session's own steps never draw.
void meddling_step(World& world, const StepContext<Input>& context) {
    step(world, context);
    world.singleton<Sum>().value += context.debug() ? 1 : 0;
}

void expect_drawing_of(const World& world, const DebugDrawing& drawing) {
    ASSERT_EQ(drawing.size(), world.tick() == Tick{} ? 0U : 1U) << world.tick().value;
    drawing.each([&](const DebugShape& shape) {
        EXPECT_EQ(shape.points[0], (Vec2{world.tick().value, world.singleton<Sum>().value}));
    });
}

struct Case {
    int window;
    int hosts_players;
    bool culls;
    bool migrates;
};

TEST(SessionDrawing, IsThatOfTheNewestWorldThroughRollbacksAndAPause) {
    for (const Case each : {Case{automatic, 1, false, false}, Case{automatic, 1, true, true},
                            Case{0, 1, false, false}, Case{automatic, 0, false, false}}) {
        Game game{.world = World{SchemaBuilder{}.singletons<Sum>().components<Culled>().build()},
                  .step = meddling_step,
                  .input = [](PlayerId player, Tick tick) {
                      return Input{static_cast<std::int8_t>(tick.value / (3 + player.index) % 5)};
                  }};
        if (each.culls) {
            game.cull = [](World& /*world*/, PlayerSet /*players*/) {};
        }
        SimulatedNetwork network{2, {.latency = 70ms, .jitter = 10ms, .loss = 0.05}};
        auto host_end = network.listen();
        auto client_end = network.connect();
        auto host = Session::host(host_end, game,
                                  {.match = {.players = each.hosts_players + 1,
                                             .prediction_window = each.window,
                                             .end_tick = Tick{200},
                                             .adaptive_delay = false},
                                   .local_players = each.hosts_players,
                                   .local = {.record = {.to_memory = true}},
                                   .migrate_host = each.migrates});
        auto client = Session::join(client_end, game);
        for (int frame = 0; frame < 3000 && !(host->ending() && client->ending()); ++frame) {
            network.advance(11ms);
            if (frame == 150 || frame == 220) {
                ASSERT_TRUE(host->set_paused(frame == 150));
            }
            for (Session* peer : {&*host, &*client}) {
                peer->update(network.now());
                expect_drawing_of(peer->world(), peer->debug_drawing());
            }
        }
        ASSERT_NE(client->ending(), nullptr);
        EXPECT_EQ(client->ending()->reason, EndReason::finished);
        EXPECT_EQ(host->stats().rollbacks != 0, each.window != 0 && each.hosts_players != 0);

        auto replay = ReplayPlayer::from_bytes(host->recording()->bytes, game.world.schema(), step);
        for (DebugDrawing drawing; !replay->at_end();) {
            ASSERT_TRUE(replay->step(nullptr, &drawing));
            expect_drawing_of(replay->world(), drawing);
        }
        EXPECT_EQ(hash(replay->world()), hash(client->world()));
    }
}

} // namespace debug_drawing_test
