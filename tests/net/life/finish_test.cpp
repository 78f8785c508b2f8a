// The step declares the match over, or the host leaves: every peer ends on the same tick, and checks it.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace finish_test {

using namespace rig;

using testing::HasSubstr;

TEST(Finish, EndsEveryPeerOnTheTickThatAnOfflineRunDoes) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const Rules rules{.change_every = 2, .finish_from = Tick{std::int64_t(30 + seed)}};
        World offline = test_game::make_world(rules);
        Simulation simulation = test_game::make_simulation(rules);
        TickInputs inputs = simulation.first_inputs(3);
        for (bool finished = false; !finished; inputs.next_tick()) {
            for (const PlayerId player : inputs.players()) {
                inputs.set_input(player, test_game::input_of(rules, player, offline.tick()));
            }
            simulation.step(offline, inputs, {.finished = &finished});
        }

        Rig rig{bad_network, rules, seed};
        rig.fill({.players = 3, .prediction_window = seed % 4 == 0 ? 0 : 10});
        ASSERT_TRUE(rig.finishes());
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(hash(node->confirmed_world()), hash(offline));
            EXPECT_EQ(node->stats().agreed_tick, offline.tick());
        }
    }
}

TEST(Finish, CancelsTheEventsOfTicksThatWerePredictedPastIt) {
    std::size_t past_the_end = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Rig rig{bad_network, {.change_every = 1, .finish_from = Tick{std::int64_t(30 + seed)}}, seed};
        rig.fill({.players = 3, .prediction_window = 12}, {.track_entities = true});
        std::map<std::uint64_t, Tick> open;
        Tick last_confirmed;
        Tick last_raised;
        Node& node = rig[1];
        node.after_update = [&] {
            for (const GameEvent& event : node->events()) {
                open[event.id] = event.tick;
                last_raised = std::max(last_raised, event.tick);
            }
            for (const EventStage stage : {EventStage::confirmed, EventStage::cancelled}) {
                for (const GameEvent& event : node->events(stage)) {
                    EXPECT_EQ(open.erase(event.id), 1U);
                    last_confirmed = stage == EventStage::confirmed ? event.tick : last_confirmed;
                }
            }
        };
        ASSERT_TRUE(rig.finishes());
        EXPECT_TRUE(open.empty());
        EXPECT_LT(last_confirmed, node->world().tick());
        past_the_end += last_raised >= node->world().tick() ? 1U : 0U;
    }
    EXPECT_GT(past_the_end, 0U);
}

TEST(Finish, ComparesTheLastWorldAlsoBetweenTwoChecksums) {
    const Rules rules{.finish_from = Tick{40}};
    Rig rig{good_network, rules};
    rig.host({.match = {.hash_interval = 120}});
    const Node& faulty = rig.join_faulty(Tick{35});
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(faulty.reason(), EndReason::desync);
    EXPECT_THAT(faulty.message(), HasSubstr("tick 36"));
    EXPECT_EQ(rig[0].reason(), EndReason::finished);
}

TEST(Finish, OnAClientAloneHoldsNobodyUp) {
    for (const int window : {0, 8}) {
        Rig rig{good_network};
        rig.host({.match = {.prediction_window = window, .end_tick = Tick{200}}});
        rig.join({}, test_game::make_game({.finish_from = Tick{40}}));
        ASSERT_TRUE(rig.finishes());
        EXPECT_LT(rig.network.now(), 6s);
    }
}

TEST(Finish, OnTheHostAloneEndsTheClientsMatchToo) {
    Rig rig{good_network, {.finish_from = Tick{40}}};
    Node& host = rig.host({});
    const Node& client = rig.join({}, test_game::make_game({}));
    ASSERT_TRUE(rig.run_out(5s));
    EXPECT_EQ(host.reason(), EndReason::finished);
    EXPECT_TRUE(client.reason() == EndReason::desync || client->world().tick() == host->world().tick())
        << client.message();
}

TEST(Finish, StandsThoughTheHostLeavesAtOnce) {
    for (const bool migrates : {false, true}) {
        Rig rig{good_network};
        Node& host = rig.host({.match = {.end_tick = Tick{60}}, .migrate_host = migrates});
        rig.join({.local_players = 0});
        rig.join();
        ASSERT_TRUE(rig.run_to(host, 60));
        host->leave();
        EXPECT_TRUE(rig.finishes({&host}));
    }
}

TEST(Finish, EndsAPauseThatCameTooLate) {
    Rig rig{{.latency = 50ms}};
    Node& host = rig.host({.match = {.end_tick = Tick{60}}, .lobby = true});
    const Node& client = rig.admit(rig.join());
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_until([&] { return host->world().tick() == Tick{58}; }));
    ASSERT_TRUE(host->set_paused(true));
    ASSERT_TRUE(rig.run_until([&] { return !host.notices_of(Notice::Kind::finished).empty(); }));
    EXPECT_EQ(host.notices_of(Notice::Kind::paused).size(), 1U);
    EXPECT_EQ(host->paused_on(), std::nullopt);
    EXPECT_EQ(client->paused_on(), std::nullopt);
}

TEST(HostLeaving, EndsEveryPeerOnOneTickAndComparesIt) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Rig rig{bad_network, {}, seed};
        Node& host = rig.fill({.players = 3, .prediction_window = seed % 4 == 0 ? 0 : 10});
        rig.join({.local_players = 0});
        ASSERT_TRUE(rig.run_until_all(SessionState::running));
        rig.run_for(std::chrono::milliseconds{300 + 7 * seed});
        host->leave();
        ASSERT_TRUE(rig.run_out());
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node.reason(), &node == &host ? EndReason::left : EndReason::host_left);
            EXPECT_EQ(hash(node->world()), hash(host->confirmed_world()));
        }
        EXPECT_EQ(host->stats().agreed_tick, host->world().tick());
        EXPECT_TRUE(rig.agrees());
    }
}

} // namespace finish_test
