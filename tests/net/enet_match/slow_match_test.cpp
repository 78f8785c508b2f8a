// A match over the real ENet, through a slow line.
#include "net/support/slow_line.hpp"
#include "net/support/test_game.hpp"

#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

namespace slow_match_test {

using namespace retick;
using namespace std::chrono_literals;

constexpr int players = 4;
constexpr Tick end_tick{600};

Hash offline_hash() {
    World world = test_game::make_world({});
    Simulation simulation = test_game::make_simulation({});
    for (TickInputs inputs = simulation.first_inputs(players); world.tick() < end_tick; inputs.next_tick()) {
        for (const PlayerId player : inputs.players()) {
            inputs.set_input(player, test_game::input_of({}, player, world.tick()));
        }
        simulation.step(world, inputs);
    }
    return hash(world);
}

TEST(SlowMatch, SurvivesADipInTheUplinkAndEndsOnTheOfflineHash) {
    const MatchSettings match{.players = players, .prediction_window = 8, .end_tick = end_tick};
    const Uplink usual{.bits_per_second = 500'000, .queue_bytes = 4000};
    rig::SlowLine line{1, {.latency = 40ms, .jitter = 5ms, .loss = 0.02}};
    line.set_uplink(usual);
    std::deque<Session> peers;
    peers.push_back(*Session::host(line.host(), test_game::make_game({}), {.match = match}));
    for (int i = 1; i < players; ++i) {
        EnetTransport& client = line.connect();
        if (i == 1) {
            line.set_conditions(client, {.latency = 10ms});
        }
        peers.push_back(*Session::join(client, test_game::make_game({})));
    }
    const auto run_until = [&](Time end) {
        while (line.now() < end && !std::ranges::all_of(peers, &Session::ending)) {
            for (Session& peer : peers) {
                line.advance(16'667us / players);
                peer.update(line.now());
            }
        }
    };

    run_until(4s);
    EXPECT_EQ(line.dropped_datagrams(), 0U);
    EXPECT_LT(peers[1].peers()[0].round_trip, 50ms);
    EXPECT_GT(peers[2].peers()[0].round_trip, 70ms);
    line.set_uplink({.bits_per_second = 8000, .queue_bytes = 1000});
    run_until(5s);
    EXPECT_GT(line.dropped_datagrams(), 0U);
    line.set_uplink(usual);
    run_until(30s);

    const Hash expected = offline_hash();
    for (const Session& peer : peers) {
        ASSERT_NE(peer.ending(), nullptr);
        EXPECT_EQ(peer.ending()->reason, EndReason::finished) << peer.ending()->message;
        EXPECT_EQ(hash(peer.confirmed_world()), expected);
    }
}

} // namespace slow_match_test
