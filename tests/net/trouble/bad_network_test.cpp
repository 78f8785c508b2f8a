// Loss, outages, drifting clocks and badly timed drops: the cases in which rollback netcode tends to go
// wrong. The oracle of each is an offline run of the confirmed inputs.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace bad_network_test {

using namespace rig;
using Kind = Notice::Kind;

TEST(BadNetwork, ManyPlayersAgreeUnderHeavyLossWithInputsThatChangeEveryTick) {
    for (const int players : {3, 4, 8}) {
        Rig rig{{.latency = 40ms,
                 .jitter = 30ms,
                 .loss = 0.35,
                 .duplication = 0.1,
                 .bursts = 0.02,
                 .reordering = 0.1},
                {.change_every = 1}};
        rig.fill({.players = players, .hash_interval = 7, .end_tick = Tick{400}}, {.timeout = 30s});
        EXPECT_TRUE(rig.finishes()) << players << " players";
        EXPECT_GT(rig[1]->stats().rollbacks, 50U);
    }
}

TEST(BadNetwork, ADyingPeersLastInputsReachEveryoneOrNoOne) {
    for (const int window : {0, 8}) {
        Rig rig{good_network, {.change_every = 1}};
        rig.fill({.players = 4, .prediction_window = window, .input_delay = 6, .end_tick = Tick{300}});
        ASSERT_TRUE(rig.run_to(rig[0], 60));

        // Peer 2 is deaf while the host relays the last inputs of peer 1 to peer 3.
        rig[2].tap.wire.set_conditions(good_network, outage);
        rig.run_for(50ms);
        rig[1].crash();
        rig.run_for(2s);
        EXPECT_LT(rig[2]->confirmed_world().tick(), rig[3]->confirmed_world().tick());
        rig[2].tap.wire.set_conditions(good_network);

        ASSERT_TRUE(rig.finishes({&rig[1]}));
        const Tick gone = rig[0].notices_of(Kind::players_left).at(0).tick;
        EXPECT_EQ(rig[2].notices_of(Kind::players_left).at(0).tick, gone);
        EXPECT_EQ(rig[3].notices_of(Kind::players_left).at(0).tick, gone);
    }
}

TEST(BadNetwork, APlayerDropsAtTickZero) {
    for (const int window : {0, 8}) {
        Rig rig{good_network};
        rig.fill({.players = 3, .prediction_window = window, .end_tick = Tick{100}});
        rig[1].tap.edit = [](const Packet& packet) { return packet.channel != Channel::input; };
        ASSERT_TRUE(rig.run_until([&] { return rig[0]->peers().size() == 2; }));
        rig[1].crash();
        ASSERT_TRUE(rig.finishes({&rig[1]}));

        const PlayerId player{static_cast<std::uint8_t>(3 - (*rig[2]->local_players().begin()).index)};
        EXPECT_EQ(rig[2].confirmed.at(Tick{0}).inputs.status(player), PlayerStatus::joined);
        EXPECT_EQ(rig[2].confirmed.at(Tick{1}).inputs.status(player), PlayerStatus::left);
    }
}

TEST(BadNetwork, APlayerDropsWithNothingPredicted) {
    Rig rig{good_network};
    rig.fill({.players = 3, .input_delay = 30, .end_tick = Tick{200}});
    ASSERT_TRUE(rig.run_to(rig[0], 50));
    rig[1].session.reset();
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(rig[0]->stats().rollbacks + rig[2]->stats().rollbacks, 0U);
    EXPECT_EQ(rig[2].notices_of(Kind::players_left).size(), 1U);
}

TEST(BadNetwork, ACorrectionThatArrivesWhileStalledAtTheWindowsEdgeIsApplied) {
    Rig rig{good_network, {.change_every = 1}};
    rig.fill({.players = 3, .prediction_window = 8, .input_delay = 0, .end_tick = Tick{200}},
             {.interrupt_after = 2s});
    ASSERT_TRUE(rig.run_to(rig[0], 50));

    // Peer 1 keeps the host at the edge. The inputs of peer 2 are held up too, and then arrive.
    rig[1].tap.wire.set_conditions(outage, good_network);
    rig[2].tap.wire.set_conditions(outage, good_network);
    rig.run_for(500ms);
    const Tick edge = rig[0]->world().tick();
    const Hash guessed = hash(rig[0]->world());
    ASSERT_EQ(edge - rig[0]->confirmed_world().tick(), 8);
    rig[2].tap.wire.set_conditions(good_network);
    rig.run_for(500ms);
    EXPECT_LE(rig[0]->world().tick(), edge + 1);
    EXPECT_NE(hash(rig[0]->world().tick() == edge ? rig[0]->world() : rig[0]->previous_world()), guessed);

    rig[1].tap.wire.set_conditions(good_network);
    EXPECT_TRUE(rig.finishes());
}

TEST(BadNetwork, NoHashIntervalOrStateBudgetRaisesAFalseAlarm) {
    for (const int interval : {1, 2, 7, 8, 9, 10, 16, 120}) {
        for (const std::size_t memory : {std::size_t{0}, std::size_t{1} << 20U}) {
            Rig rig{bad_network, {.change_every = 1}};
            rig.fill({.hash_interval = interval, .end_tick = Tick{241}}, {.desync_memory = memory});
            ASSERT_TRUE(rig.finishes()) << "interval " << interval;
            EXPECT_GT(rig[1]->stats().rollbacks, 100U);
            EXPECT_EQ(rig[0]->desync(), nullptr);
            EXPECT_EQ(rig[0]->stats().agreed_tick, Tick{241});
        }
    }
}

TEST(BadNetwork, PeersWithDifferentDelaysStartAndStayLevel) {
    for (const int window : {0, 8}) {
        Rig rig{good_network};
        rig.host({.match = {.players = 3, .prediction_window = window, .adaptive_delay = false},
                  .local = {.input_delay = window == 0 ? 5 : 0}});
        rig.join({.local = {.input_delay = 6}});
        rig.join({.local = {.input_delay = max_input_delay}});
        ASSERT_TRUE(rig.run_to(rig[0], 600));
        EXPECT_LE(std::abs(rig[1]->world().tick() - rig[0]->world().tick()), 1);
        EXPECT_LE(std::abs(rig[2]->world().tick() - rig[0]->world().tick()), 1);
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(BadNetwork, ChangingTheDelayUnderLossNeitherSkipsNorRepeatsAnInput) {
    for (const int window : {0, 8}) {
        Rig rig{{.latency = 30ms, .jitter = 20ms, .loss = 0.25}, {.change_every = 1}};
        std::vector<std::int64_t> asked;
        Game game = test_game::make_game(rig.rules);
        game.input = [&](PlayerId player, Tick tick) {
            asked.push_back(tick.value);
            return test_game::input_of(rig.rules, player, tick);
        };
        Node& host = rig.host({.match = {.prediction_window = window, .end_tick = Tick{300}}});
        Node& client = rig.join({}, game);
        int frame = 0;
        client.after_update = [&] {
            ++frame;
            ASSERT_TRUE(client->set_input_delay(frame / 5 * 7 % 13) &&
                        host->set_input_delay(frame / 9 * 5 % 11));
        };
        ASSERT_TRUE(rig.finishes());

        std::vector<std::int64_t> each_tick(300);
        std::iota(each_tick.begin(), each_tick.end(), 0);
        EXPECT_EQ(asked, each_tick);
    }
}

TEST(BadNetwork, TheHandshakeSurvivesARoundTripLongerThanAnyRetryInterval) {
    Rig rig{{.latency = 900ms, .loss = 0.05}};
    rig.host({.match = {.prediction_window = 60, .end_tick = Tick{100}}, .local = {.timeout = 10s}});
    rig.join({.connect_timeout = 10s, .local = {.timeout = 10s}});
    EXPECT_TRUE(rig.finishes());
}

TEST(BadNetwork, TheClientMayStartBeforeTheHost) {
    Rig rig{bad_network};
    rig.join();
    rig.run_for(3s);
    rig.host({.match = {.end_tick = Tick{100}}});
    EXPECT_TRUE(rig.finishes());
}

TEST(BadNetwork, ALongOutageWithLargeIncompressibleInputsOverflowsNothing) {
    for (const int players : {2, 5}) {
        Rig rig{good_network, {.large_inputs = true}};
        rig.fill({.players = players, .prediction_window = 120, .input_delay = 120, .end_tick = Tick{420}},
                 {.timeout = 100s});
        ASSERT_TRUE(rig.run_to(rig[0], 10));
        rig[1].tap.wire.set_conditions(outage);
        // Longer than the millisecond stamps reach. The simulated transport refuses an oversized packet.
        rig.run_for(players == 2 ? 70s : 5s);
        rig[1].tap.wire.set_conditions(good_network);
        ASSERT_TRUE(rig.run_to(rig[0], 380));
        EXPECT_LT(rig[0]->peers()[0].round_trip, 100ms);
        EXPECT_TRUE(rig.finishes());
    }
}

TEST(BadNetwork, OneSlowClockDoesNotPutTheRollbacksOnOneSide) {
    for (const std::size_t slow : {0U, 1U}) {
        for (const double rate : {0.995, 0.97}) {
            Rig rig{{.latency = 50ms, .jitter = 5ms}};
            rig.fill({});
            rig[slow].clock_rate = rate;
            ASSERT_TRUE(rig.run_to(rig[0], 3000));
            const auto depth = [&](std::size_t peer) {
                const SessionStats& stats = rig[peer]->stats();
                return static_cast<double>(stats.resimulated_ticks) / static_cast<double>(stats.rollbacks);
            };
            EXPECT_NEAR(depth(0), depth(1), 1.5) << "peer " << slow << " runs at " << rate;
            EXPECT_EQ(rig[0]->stats().stalled_frames + rig[1]->stats().stalled_frames, 0U);
            EXPECT_TRUE(rig.agrees());
        }
    }
}

TEST(BadNetwork, TheHostSlowsForAClockThatCannotKeepUp) {
    Rig rig{good_network};
    rig.fill({});
    rig[1].clock_rate = 0.92;
    ASSERT_TRUE(rig.run_to(rig[0], 2000));
    EXPECT_EQ(rig[0]->stats().stalled_frames, 0U);
}

TEST(BadNetwork, PacketsOfTheLastMatchDoNotLeakIntoTheNext) {
    std::array<std::vector<Packet>, 2> stale;
    Rig last{good_network, {.change_every = 1}, 1};
    last.fill({.input_delay = 30, .end_tick = Tick{200}});
    for (const std::size_t peer : {0U, 1U}) {
        last[peer].tap.edit = [&stale, peer](const Packet& packet) {
            if (packet.channel == Channel::input) {
                stale[peer].push_back(packet);
            }
            return true;
        };
    }
    ASSERT_TRUE(last.finishes());

    // The stale packets have other inputs for the same ticks, and come before the true ones.
    Rig next{good_network, {.change_every = 5}, 2};
    next.fill({.end_tick = Tick{200}});
    std::array<std::size_t, 2> sent{};
    for (const std::size_t peer : {0U, 1U}) {
        next[peer].after_update = [&, peer] {
            if (!next[peer]->peers().empty() && sent[peer] < stale[peer].size()) {
                next[peer].tap.inject(stale[peer][sent[peer]++]);
            }
        };
    }
    EXPECT_TRUE(next.finishes());
    EXPECT_GT(std::min(sent[0], sent[1]), 150U);
}

TEST(BadNetwork, ThePeerThatFinishesFirstStaysUntilTheOthersHaveItsLastInputs) {
    for (const int window : {0, 8}) {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            // No end tick: each leaves once it has confirmed tick 100, and its process then exits at once.
            Rig rig{{.latency = 50ms, .jitter = 20ms, .loss = 0.3}, {.change_every = 1}, seed};
            rig.fill({.players = 3, .prediction_window = window, .input_delay = 0}, {.timeout = 20s});
            for (Node& node : rig.nodes) {
                node.after_update = [&node] {
                    if (node.is_over()) {
                        node.crash();
                    } else if (node->confirmed_world().tick() >= Tick{100}) {
                        node->leave();
                    }
                };
            }
            ASSERT_TRUE(rig.run_out());
            for (const Node& node : rig.nodes) {
                EXPECT_GE(node->confirmed_world().tick(), Tick{100}) << "seed " << seed;
            }
            EXPECT_TRUE(rig.agrees());
        }
    }
}

} // namespace bad_network_test
