// Finding, explaining and mending a desync.
#include "net/support/match_harness.hpp"

#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

namespace desync_test {

using namespace rig;
using Kind = Notice::Kind;
using test_game::Health;
using test_game::statue;
using testing::HasSubstr;

/// A host, a joiner whose step goes wrong on `corrupt_on`, and a sound joiner.
Node& start(Rig& rig, MatchSettings match, Tick corrupt_on, const LocalOptions& local = {}) {
    match.players = 3;
    rig.host({.match = match, .local = local});
    Node& faulty = rig.join_faulty(corrupt_on, {.local = local});
    rig.run_until([&] { return faulty->state() == SessionState::waiting; });
    rig.join({.local = local});
    return faulty;
}

TEST(Desync, BothEndsNameTheFirstTickAndTheFieldWhileTheRestPlayOn) {
    for (const int window : {0, 8}) {
        for (const std::int64_t tick : {1, 89, 90, 91, 112}) {
            Rig rig{bad_network};
            const Node& faulty =
                start(rig, {.prediction_window = window, .end_tick = Tick{300}}, Tick{tick - 1});
            ASSERT_TRUE(rig.finishes({&faulty}));

            const std::string text =
                "tick " + std::to_string(tick) + ": entity 0, Health.points: 90 on the host, 80 on peer 1";
            EXPECT_EQ(faulty.reason(), EndReason::desync);
            EXPECT_THAT(faulty.message(), HasSubstr(text));
            EXPECT_EQ(rig[2]->desync(), nullptr);
            for (const std::size_t peer : {0U, 1U}) {
                EXPECT_EQ(rig[peer].notices_of(Kind::desync_detected).at(0).tick,
                          Tick{(tick + 29) / 30 * 30});
                const DesyncReport& report = *rig[peer]->desync();
                EXPECT_EQ(report.text, text);
                EXPECT_TRUE(report.is_first);
                EXPECT_EQ(hash(report.host_world.value()), rig[0].confirmed.at(Tick{tick - 1}).after);
                EXPECT_EQ(hash(report.peer_world.value()), rig[1].confirmed.at(Tick{tick - 1}).after);
            }
        }
    }
}

TEST(Desync, OnTheLastTickIsCaught) {
    for (const bool resync : {false, true}) {
        Rig rig{bad_network};
        const Node& faulty = start(rig, {.end_tick = Tick{100}, .resync = resync}, Tick{99});
        ASSERT_TRUE(rig.finishes({&faulty}));
        EXPECT_EQ(faulty.reason(), resync ? EndReason::finished : EndReason::desync);
        EXPECT_EQ(faulty->desync()->tick, Tick{100});
        EXPECT_EQ(faulty->world().get<Health>(statue).points, resync ? 90 : 80);
    }
}

TEST(Desync, BothWorldsCanBeSaved) {
    Rig rig{good_network};
    const Node& faulty = start(rig, {.end_tick = Tick{60}}, Tick{10});
    ASSERT_TRUE(rig.run_out());
    for (const auto& [world, points] :
         {std::pair{&faulty->desync()->host_world, 90}, {&faulty->desync()->peer_world, 80}}) {
        World loaded = test_game::make_world({});
        ASSERT_TRUE(world_from_bytes(*world_to_bytes(**world), loaded));
        EXPECT_EQ(loaded.get<Health>(statue).points, points);
    }
}

TEST(Desync, PastTheMemoryCapTheEarliestTickKeptIsReported) {
    Rig rig{good_network, {.rocks = 4000, .moving_rocks = 2000}};
    const std::size_t changed_bytes = 2000 * sizeof(test_game::Rock);
    const Node& faulty = start(rig, {.hash_interval = 120, .end_tick = Tick{200}}, Tick{10},
                               {.desync_memory = 40 * changed_bytes});
    ASSERT_TRUE(rig.finishes({&faulty}));
    const DesyncReport& report = *faulty->desync();
    EXPECT_GE(report.tick, Tick{120 - 40});
    EXPECT_LE(report.tick, Tick{120 - 15});
    EXPECT_FALSE(report.is_first);
    EXPECT_THAT(report.text,
                HasSubstr("Health.points: 90 on the host, 80 on peer 1\nearlier ticks may differ"));
}

TEST(Desync, WithNoMemoryAtAllALaterTickIsCompared) {
    Rig rig{bad_network};
    const Node& faulty = start(rig, {.end_tick = Tick{300}}, Tick{10}, {.desync_memory = 0});
    ASSERT_TRUE(rig.finishes({&faulty}));
    EXPECT_GT(faulty->desync()->tick, Tick{30});
    EXPECT_THAT(faulty->desync()->text, HasSubstr("Health.points: 90 on the host, 80 on peer 1"));
}

TEST(Desync, WithResyncThePeerTakesTheHostsStateAndItsPlayerNeverLeaves) {
    for (const int window : {0, 8}) {
        Rig rig{bad_network, {.rocks = 10'000}};
        const Node& faulty = start(
            rig, {.prediction_window = window, .input_delay = 10, .end_tick = Tick{500}, .resync = true},
            Tick{40});
        ASSERT_TRUE(rig.finishes());
        EXPECT_EQ(faulty->desync()->tick, Tick{41});
        EXPECT_EQ(faulty.fresh_starts, 2);
        EXPECT_EQ(faulty.notices_of(Kind::resynced).at(0).tick, rig[0].notices_of(Kind::resynced).at(0).tick);
        EXPECT_TRUE(rig[0].notices_of(Kind::players_left).empty());
    }
}

TEST(Desync, AFaultOnTheHostIsFoundWithEveryPeerAndSpectator) {
    Rig rig{bad_network};
    const Node& host = rig.host({.match = {.players = 3, .end_tick = Tick{300}, .resync = true}},
                                test_game::make_game({}, Tick{50}));
    rig.join({.local_players = 0});
    rig.join();
    rig.join();
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(host.notices_of(Kind::desync_explained).size(), 3U);
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node.reason(), EndReason::desync);
        EXPECT_THAT(node->desync()->text,
                    HasSubstr("tick 51: entity 0, Health.points: 80 on the host, 90 on peer"));
    }
}

TEST(Desync, ReportsThatAreCompletedInOneUpdateAreAllKept) {
    Rig rig{good_network};
    Node& host =
        rig.host({.match = {.players = 3, .end_tick = Tick{100}}}, test_game::make_game({}, Tick{10}));
    host.frame = 100ms;
    std::vector<PeerId> at_once;
    host.after_update = [&] {
        if (const auto reports = host->explained_desyncs(); reports.size() == 2) {
            at_once = {reports[0].peer, reports[1].peer};
            EXPECT_TRUE(reports[0].peer_world && reports[1].peer_world);
        }
    };
    rig.join();
    rig.join();
    ASSERT_TRUE(rig.run_out());
    EXPECT_THAT(at_once, testing::ElementsAre(PeerId{1}, PeerId{2}));
    EXPECT_TRUE(host->explained_desyncs().empty());
    EXPECT_TRUE(host->desync()->peer_world);
}

TEST(Desync, IsStillReportedIfThePeerVanishesBeforeItIsExplained) {
    Rig rig{good_network};
    Node& faulty = start(rig, {.end_tick = Tick{200}}, Tick{10});
    ASSERT_TRUE(rig.run_until([&] { return rig[0]->desync() != nullptr; }));
    faulty.crash();
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(rig[2].reason(), EndReason::finished);
    EXPECT_THAT(rig[0]->desync()->text, HasSubstr("tick 30: the hash is"));
}

} // namespace desync_test
