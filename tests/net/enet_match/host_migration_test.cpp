// Host migration over the real ENet.
#include "enet_match.hpp"

namespace enet_migration_test {

using namespace enet_match;

constexpr Tick end_tick{600};

class EnetMigration : public testing::Test {
protected:
    EnetMigration() {
        for (int client = 0; client < 4; ++client) {
            match.join(1);
            match.run_for(500ms); // so that they stand for election in this order
        }
        match.run_for(1s);
    }

    /// Runs the match out. Returns the longest that the world of a peer from `first` on stood still.
    Time finish_from(std::size_t first) {
        const auto survivors =
            std::ranges::subrange(match.peers.begin() + static_cast<int>(first), match.peers.end());
        for (Peer& peer : survivors) {
            peer.smoothness.emplace(peer.session, match.line.now());
        }
        match.run_for(5s);
        const Time still = match.feel().longest_still;
        RecordProperty("milliseconds", std::to_string(still / 1ms));
        match.run_until([&] {
            return std::ranges::all_of(survivors, [](const Peer& peer) { return peer.session.ending(); });
        });
        for (const Peer& peer : survivors) {
            EXPECT_EQ(peer.session.ending()->reason, EndReason::finished) << peer.session.ending()->message;
            EXPECT_EQ(peer.session.host_peer(), match.peers[first].session.local_peer());
            EXPECT_EQ(peer.session.confirmed_world().tick(), end_tick);
            EXPECT_EQ(hash(peer.session.confirmed_world()),
                      hash(match.peers[first].session.confirmed_world()));
        }
        return still;
    }

    Match match{{.latency = 40ms}, {}, {.match = {.players = 5, .end_tick = end_tick}, .migrate_host = true}};
};

TEST_F(EnetMigration, TheOthersPlayOnWithinThreeSecondsOfACrash) {
    match.peers[0].frozen_until = Time::max();
    EXPECT_LT(finish_from(1), 3s);
}

TEST_F(EnetMigration, AHostThatLeavesHandsOverWithinHalfASecond) {
    match.peers[0].session.leave();
    EXPECT_LT(finish_from(1), 500ms);
}

TEST_F(EnetMigration, TheFirstSuccessorMayBeLostToo) {
    match.peers[0].frozen_until = Time::max();
    match.peers[1].frozen_until = Time::max();
    EXPECT_LT(finish_from(2), 3s);
}

TEST(EnetRematch, IsPlayedByNewSessionsOnTheSameTransports) {
    const HostOptions options{.match = {.players = 3, .end_tick = Tick{30}}};
    Match match{{.latency = 40ms}, {}, options};
    match.join(2);
    for (int played = 0; played < 3; ++played) {
        match.run_until([&] { return match.peers[0].session.ending() != nullptr; });
        for (Peer& peer : match.peers) {
            ASSERT_EQ(peer.session.ending()->reason, EndReason::finished) << peer.session.ending()->message;
            const Game game = test_game::make_game({});
            peer.session = *(peer.session.is_host() ? Session::host(peer.transport, game, options)
                                                    : Session::join(peer.transport, game));
        }
    }
}

} // namespace enet_migration_test
