// Reconnecting over the real ENet.
#include "enet_match.hpp"

namespace enet_reconnect_test {

using namespace enet_match;

/// Runs the match out. Every peer finishes it, and no player ever leaves.
void expect_all_to_finish(Match& match) {
    bool has_left = false;
    match.run_until([&] {
        for (const Peer& peer : match.peers) {
            has_left = has_left || std::ranges::count(peer.session.notices(), Notice::Kind::players_left,
                                                      &Notice::kind) != 0;
        }
        return std::ranges::all_of(match.peers, [](const Peer& peer) { return peer.session.ending(); });
    });
    EXPECT_FALSE(has_left);
    for (const Peer& peer : match.peers) {
        ASSERT_NE(peer.session.ending(), nullptr);
        EXPECT_EQ(peer.session.ending()->reason, EndReason::finished) << peer.session.ending()->message;
        EXPECT_EQ(hash(peer.session.world()), hash(match.peers[0].session.world()));
    }
}

TEST(EnetReconnect, ARouterThatChangesThePortCostsAboutASecond) {
    for (const bool keeps_old : {false, true}) {
        Match match{{.latency = 40ms}, {}, {.match = {.end_tick = Tick{600}}}};
        match.join(1);
        match.run_for(2s);
        match.watch(1);
        match.line.change_port(match.peers[1].transport, keeps_old);
        match.run_for(4s);
        RecordProperty(keeps_old ? "one_way_ms" : "both_ways_ms",
                       std::to_string(match.feel().longest_still / 1ms));
        EXPECT_LT(match.feel().longest_still, 1200ms);
        expect_all_to_finish(match);
    }
}

TEST(EnetReconnect, AHostThatWasReplacedInAHitchPlaysOn) {
    for (const Time hitch : {1200ms, 1600ms, 4000ms}) {
        Match match{
            {.latency = 40ms}, {}, {.match = {.players = 3, .end_tick = Tick{600}}, .migrate_host = true}};
        match.join(2);
        match.run_for(2s);
        match.peers[0].frozen_until = match.line.now() + hitch;
        expect_all_to_finish(match);
        EXPECT_TRUE(hitch < 1500ms || !match.peers[0].session.is_host());
    }
}

TEST(EnetReconnect, EitherEndMayLoadForHalfAMinuteBeforeTheStart) {
    for (const std::size_t loader : {0U, 1U}) {
        Match match{{.latency = 40ms}, {}, {.match = {.players = 3, .end_tick = Tick{60}}}};
        match.join(1);
        match.run_for(2s);
        match.peers[loader].frozen_until = match.line.now() + 30s;
        match.run_for(33s);
        match.join(1);
        expect_all_to_finish(match);
    }
}

} // namespace enet_reconnect_test
