// A match finishes only on a result that most of its players reach, and a late desync costs no more than
// another.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace checked_result_test {

using namespace rig;
using Kind = Notice::Kind;

struct Score {
    std::int32_t points = 0;
};
RETICK_COMPONENT(Score, points);

/// A point a tick, and the match is won at 100. On one tick the score may be off by `error`.
Game race(Tick wrong_on = Tick{-1}, int error = 0) {
    SchemaBuilder builder;
    builder.singletons<Score>();
    return {.world = World{builder.build({.max_entities = 8})},
            .step = [=](World& world, const StepContext<None>& context) {
                std::int32_t& points = world.singleton<Score>().points;
                points += context.tick() == wrong_on ? 1 + error : 1;
                if (points >= 100) {
                    context.finish();
                }
            }};
}

TEST(CheckedResult, IsNotReportedByAHostThatAloneSeesTheMatchWon) {
    for (const bool resync : {false, true}) {
        for (int tick = 70; tick < 90; tick += 3) {
            SCOPED_TRACE(testing::Message{} << resync << " on tick " << tick);
            Rig rig{{.latency = 40ms}};
            rig.host({.match = {.players = 4, .hash_interval = 120, .resync = resync}}, race(Tick{tick}, 10));
            for (int client = 0; client < 3; ++client) {
                rig.join({}, race());
            }
            ASSERT_TRUE(rig.run_out());
            for (const Node& node : rig.nodes) {
                EXPECT_EQ(node.reason(), EndReason::desync) << node.message();
            }
        }
    }
}

TEST(CheckedResult, IsNotReportedByAHostThatMostPlayersContradict) {
    for (const bool resync : {false, true}) {
        for (const bool step_finishes : {false, true}) {
            for (int tick = 40; tick < 100; tick += tick < 90 ? 25 : 3) {
                SCOPED_TRACE(testing::Message{} << resync << step_finishes << " on tick " << tick);
                Rig rig{{.latency = 40ms},
                        {.finish_from = step_finishes ? std::optional{Tick{100}} : std::nullopt}};
                const Node& host = rig.host(
                    {.match = {.players = 4, .end_tick = Tick{step_finishes ? 900 : 100}, .resync = resync}},
                    test_game::make_game(rig.rules, Tick{tick}));
                rig.join();
                rig.join();
                rig.join().tap.wire.set_conditions({.latency = 150ms});
                ASSERT_TRUE(rig.run_out());
                EXPECT_THAT(host.message(), testing::HasSubstr("not with the host"));
                for (const Node& node : rig.nodes) {
                    EXPECT_EQ(node.reason(), EndReason::desync) << node.message();
                }
            }
        }
    }
}

TEST(CheckedResult, IsReportedByAHostThatHalfOfThePlayersAgreeWith) {
    Rig rig{good_network};
    rig.host({.match = {.players = 4, .end_tick = Tick{100}}});
    rig.join();
    const Node& first = rig.join_faulty(Tick{40});
    const Node& second = rig.join_faulty(Tick{40});
    EXPECT_TRUE(rig.finishes({&first, &second}));
    EXPECT_EQ(second.reason(), EndReason::desync);
}

TEST(CheckedResult, ReachesAClientThatDesyncsJustBeforeTheFinishIfResyncIsOn) {
    for (const int error : {-10, -1, 1, 10}) {
        for (const int window : {0, 8}) {
            for (int tick = 70; tick < 100; ++tick) {
                SCOPED_TRACE(testing::Message{} << error << " on tick " << tick << ", window " << window);
                Rig rig{{.latency = 45ms, .jitter = 10ms}, {}, std::uint64_t(tick)};
                rig.host({.match = {.players = 3,
                                    .prediction_window = window,
                                    .input_delay = 8 - window / 2,
                                    .resync = true},
                          .migrate_host = tick % 2 == 0},
                         race());
                rig.join({}, race());
                const Node& faulty = rig.join({}, race(Tick{tick}, error));
                ASSERT_TRUE(rig.run_out());
                for (const Node& node : rig.nodes) {
                    ASSERT_EQ(node.reason(), EndReason::finished) << node.message();
                    EXPECT_EQ(node->confirmed_world().tick(), Tick{100});
                    EXPECT_EQ(node->confirmed_world().singleton<Score>().points, 100);
                }
                EXPECT_EQ(faulty.notices_of(Kind::resynced).size(), 1U);
            }
        }
    }
}

} // namespace checked_result_test
