// The tests that keep a game deterministic, in GoogleTest. To use them, put your game in place of the
// tutorial's.
#include "tutorial/game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

using namespace std::chrono_literals;

constexpr retick::Tick last_tick{600};

// Finds state that is kept outside the world.
TEST(MyGame, SurvivesARollbackOnEveryTick) {
    retick::SyncTest test{make_game()};
    const retick::Result<> result = test.run(last_tick.value);
    EXPECT_TRUE(result) << result.error().message;
}

// Run on every platform that you ship, this finds what differs between them. The hash changes with the rules.
TEST(MyGame, EndsOnTheSameHashEverywhere) {
    retick::SyncTest test{make_game(), {.rollback_depth = 1}};
    ASSERT_TRUE(test.run(last_tick.value));
    EXPECT_EQ(to_string(hash(test.world())), "2c2311e3a4833209");
}

// A whole match takes milliseconds on virtual time, and a seed that fails will fail again.
TEST(MyGame, EndsOnABadNetworkAsItDoesOffline) {
    retick::SyncTest offline{make_game()};
    ASSERT_TRUE(offline.run(last_tick.value));

    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        SCOPED_TRACE(seed);
        retick::SimulatedNetwork network{seed, {.latency = 60ms, .jitter = 20ms, .loss = 0.1}};
        auto host_end = network.listen();
        auto client_end = network.connect();
        auto host = retick::Session::host(host_end, make_game(), {.match = {.end_tick = last_tick}});
        auto client = retick::Session::join(client_end, make_game());
        while (!client->ending()) {
            network.advance(16ms);
            host->update(network.now());
            client->update(network.now());
        }
        EXPECT_EQ(client->ending()->reason, retick::EndReason::finished) << client->ending()->message;
        EXPECT_GT(client->stats().rollbacks, 0U);
        EXPECT_EQ(hash(client->world()), hash(offline.world()));
    }
}
