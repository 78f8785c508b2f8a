// A match finishes only on a result that most of its players reach, and a late desync costs no more than
// another.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace checked_result_test {

using namespace rig;
using Kind = Notice::Kind;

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
    for (const bool step_finishes : {false, true}) {
        for (const int window : {0, 8}) {
            for (int tick = 70; tick < 100; ++tick) {
                SCOPED_TRACE(testing::Message{} << step_finishes << ", window " << window << ", on tick "
                                                << tick);
                Rig rig{{.latency = 45ms, .jitter = 10ms},
                        {.finish_from = step_finishes ? std::optional{Tick{100}} : std::nullopt},
                        std::uint64_t(tick)};
                rig.host({.match = {.players = 3,
                                    .prediction_window = window,
                                    .input_delay = 8 - window / 2,
                                    .end_tick = Tick{step_finishes ? 900 : 100},
                                    .resync = true}});
                rig.join();
                const Node& faulty = rig.join_faulty(Tick{tick});
                EXPECT_TRUE(rig.finishes());
                EXPECT_EQ(faulty.notices_of(Kind::resynced).size(), 1U);
                EXPECT_LE(faulty.confirmed.rbegin()->first, rig[0].confirmed.rbegin()->first);
            }
        }
    }
}

} // namespace checked_result_test
