// Matches with a fixed roster, in lockstep and with rollback.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

#include <set>

namespace play_test {

using namespace rig;
using test_game::Input;

Hash offline_hash(const Rules& rules, int players, int ticks) {
    World world = test_game::make_world(rules);
    Simulation simulation = test_game::make_simulation(rules);
    TickInputs inputs = simulation.first_inputs(players);
    for (int i = 0; i < ticks; ++i) {
        for (const PlayerId player : inputs.players()) {
            inputs.set_input(player, test_game::input_of(rules, player, world.tick()));
        }
        simulation.step(world, inputs);
        inputs.next_tick();
    }
    return hash(world);
}

TEST(Play, EveryWindowAndSizeEndsOnTheOfflineHash) {
    for (const int window : {0, 1, 8}) {
        for (const int players : {1, 2, 4, 16}) {
            SCOPED_TRACE(testing::Message() << players << " players, window " << window);
            Rig rig{bad_network};
            const Node& host = rig.fill({.players = players,
                                         .prediction_window = window,
                                         .end_tick = Tick{100},
                                         .adaptive_delay = false});
            ASSERT_TRUE(rig.finishes());
            EXPECT_EQ(hash(host->confirmed_world()), offline_hash(rig.rules, players, 100));
            EXPECT_EQ(host->stats().rollbacks > 0, window > 0 && players > 1);
            EXPECT_LE(host->stats().max_rollback_depth, window);
            EXPECT_EQ(host->stats().agreed_tick, players > 1 ? std::optional{Tick{100}} : std::nullopt);
        }
    }
}

TEST(Play, APeerMayHaveSeveralPlayersAndTheHostNone) {
    for (const int window : {0, 8}) {
        Rig rig{bad_network};
        const Node& host = rig.host(
            {.match = {.players = 5, .prediction_window = window, .end_tick = Tick{200}}, .local_players = 0},
            Game{.world = test_game::make_world({}), .step = test_game::make_simulation({})});
        const Node& three = rig.join({.local_players = 3});
        const Node& two = rig.join({.local_players = 2});
        ASSERT_TRUE(rig.finishes());
        EXPECT_EQ(hash(host->world()), offline_hash(rig.rules, 5, 200));
        EXPECT_EQ(three->local_players().size(), 3);
        EXPECT_EQ(three->local_players() | two->local_players(), PlayerSet::first(5));
    }
}

TEST(Play, RightPredictionsCauseNoRollback) {
    Rig rig{bad_network, {.change_every = 0}};
    rig.fill({.players = 3, .input_delay = 0, .end_tick = Tick{300}});
    int deepest_prediction = 0;
    rig[1].after_update = [&] {
        deepest_prediction = std::max<int>(
            deepest_prediction, static_cast<int>(rig[1]->world().tick() - rig[1]->confirmed_world().tick()));
    };
    ASSERT_TRUE(rig.finishes());
    EXPECT_GE(deepest_prediction, 8);
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node->stats().rollbacks, 0U);
    }
}

TEST(Play, TheGamesPredictorReplacesRepetition) {
    // The input counts up, so repeating it is always wrong and adding its age is always right.
    const auto counting_game = [](Predictor predictor) {
        Game game = test_game::make_game({});
        game.input = [](PlayerId, Tick tick) { return Input{static_cast<std::uint8_t>(tick.value)}; };
        game.predictor = std::move(predictor);
        return game;
    };
    Rig rig{bad_network};
    const Node& host = rig.host({.match = {.input_delay = 0, .end_tick = Tick{200}}}, counting_game({}));
    const Node& client = rig.join({}, counting_game([](PlayerId, const Input& last, int age) {
                                      return Input{static_cast<std::uint8_t>(last.move + age)};
                                  }));
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(client.reason(), EndReason::finished);
    EXPECT_GT(host->stats().rollbacks, 100U);
    EXPECT_EQ(client->stats().rollbacks, 0U);
}

TEST(Play, AnyTickRateKeepsTimeAtAnyFrameRate) {
    for (const int tick_rate : {1, 10, 144, 1000}) {
        for (const Time frame : {4000us, 16'667us, 50'000us}) {
            SCOPED_TRACE(testing::Message() << tick_rate << " Hz, frames of " << frame.count());
            Rig rig{{.latency = 5ms}};
            rig.fill({.tick_rate = tick_rate, .prediction_window = 120, .input_delay = 2 + tick_rate / 20});
            rig[0].frame = rig[1].frame = frame;
            rig.run_for(1s);
            const Tick before = rig[1]->world().tick();
            rig.run_for(3s);
            EXPECT_NEAR(static_cast<double>(rig[1]->world().tick() - before), 3.0 * tick_rate,
                        1 + 0.1 * tick_rate);
            EXPECT_TRUE(rig.agrees());
        }
    }
}

TEST(Play, ThePreviousWorldAndTheBlendMoveSmoothlyAtAHighFrameRate) {
    Rig rig{bad_network};
    rig.fill({.end_tick = Tick{400}});
    Node& node = rig[1];
    node.frame = 4167us;
    ASSERT_TRUE(rig.run_to(node, 60));
    std::optional<double> last;
    node.after_update = [&] {
        ASSERT_EQ(node->previous_world().tick() + 1, node->world().tick());
        const double shown = static_cast<double>(node->previous_world().tick().value) + node->blend();
        if (last) {
            EXPECT_NEAR(shown - *last, 0.25, 0.02);
        }
        last = shown;
    };
    ASSERT_TRUE(rig.run_to(node, 350));
    EXPECT_GT(node->stats().rollbacks, 10U);
}

TEST(Play, AnUnpacedMatchRunsAsFastAsItsInputsArrive) {
    Rig rig;
    rig.fill({.prediction_window = 0, .end_tick = Tick{6000}, .paced = false});
    rig[0].frame = rig[1].frame = 20us;
    ASSERT_TRUE(rig.finishes());
    EXPECT_LT(rig.network.now(), 1s);
}

TEST(Play, CatchingUpAfterAHitchIsBoundedPerFrame) {
    Rig rig{good_network};
    rig.fill({.end_tick = Tick{300}}, {.max_ticks_per_update = 3});
    ASSERT_TRUE(rig.run_to(rig[1], 60));
    rig[1].next_frame += 400ms;
    Tick last = rig[1]->world().tick();
    std::int64_t longest = 0;
    rig[1].after_update = [&] {
        longest = std::max(longest, rig[1]->world().tick() - std::exchange(last, rig[1]->world().tick()));
    };
    rig.run_for(1500ms);
    EXPECT_EQ(longest, 3);
    EXPECT_NEAR(rig[1]->peers()[0].ticks_ahead, 0, 1.5);
    EXPECT_TRUE(rig.finishes());
}

TEST(Play, StatisticsMeasureTheConnection) {
    Rig rig{{.latency = 50ms, .jitter = 20ms, .loss = 0.1}};
    rig.fill({.prediction_window = 16});
    rig[0].frame = rig[1].frame = 1ms;
    rig.run_for(20s);
    for (const Node& node : rig.nodes) {
        const PeerStats& peer = node->peers()[0];
        EXPECT_NEAR(static_cast<double>(peer.round_trip.count()), 100'000, 15'000);
        EXPECT_NEAR(static_cast<double>(peer.jitter.count()), 12'000, 7'000);
        EXPECT_NEAR(peer.loss, 0.1, 0.04);
        EXPECT_NEAR(peer.ticks_ahead, 0, 1);
        EXPECT_EQ(peer.sent.bytes, node.tap.wire.traffic().bytes);
        EXPECT_EQ(node->stats().sent.messages, node.tap.wire.traffic().messages);
        EXPECT_NEAR(static_cast<double>(peer.sent.messages), 20 * 62, 40)
            << "one packet a tick, not one a frame";
        EXPECT_NEAR(static_cast<double>(peer.received.messages), 20 * 56, 50);
        EXPECT_GE(node->stats().resimulated_ticks, node->stats().rollbacks);
    }
    EXPECT_EQ(rig[0]->peers()[0].players, rig[1]->local_players());
    EXPECT_EQ(rig[1]->peers()[0].players, rig[0]->local_players());
}

TEST(Play, CountersCrossTheirWraps) {
    // Ticks pass 2^31 and 2^32, the millisecond stamps pass 2^16, and so do the packets' numbers in every
    // match.
    for (const std::int64_t start : {std::int64_t{-200}, (std::int64_t{1} << 31) - 200,
                                     (std::int64_t{1} << 32) - 200, std::int64_t{1} << 60}) {
        Rig rig{bad_network, {.start = Tick{start}}};
        rig.host({.match = {.players = 3, .end_tick = Tick{start + 500}}, .start_with = 2}).clock_offset =
            63s;
        rig.join().clock_offset = Time{(std::int64_t{1} << 62) - 2'000'000};
        rig.run_for(2s);
        rig.join().clock_offset = -5s;
        ASSERT_TRUE(rig.run_to(rig[0], 450));
        EXPECT_LT(rig[0]->peers()[0].round_trip, 140ms);
        EXPECT_LT(rig[0]->peers()[0].loss, 0.1);
        EXPECT_TRUE(rig.finishes());
    }
}

TEST(Commands, ArriveOnceAndInOrderThoughTheyOutgrowATick) {
    Rig rig{bad_network};
    rig.fill({.players = 3, .end_tick = Tick{400}});
    ASSERT_TRUE(rig.run_to(rig[1], 10));
    const PlayerId player = *rig[1]->local_players().begin();
    std::vector<std::vector<std::byte>> sent;
    for (const std::size_t size : {0U, 1U, 300U, 300U, 300U, 768U, 0U, 768U, 5U}) {
        ASSERT_TRUE(
            rig[1]->send_command(player, sent.emplace_back(size, static_cast<std::byte>(sent.size()))));
    }
    ASSERT_TRUE(rig.finishes());

    std::vector<std::vector<std::byte>> seen;
    for (const auto& [tick, record] : rig[2].confirmed) {
        for (const auto command : record.inputs.commands(player)) {
            seen.emplace_back(command.bytes().begin(), command.bytes().end());
        }
    }
    EXPECT_EQ(seen, sent);
}

TEST(Commands, AreNeverRepeatedByAPrediction) {
    std::set<Tick> ticks_with_command;
    Game game = test_game::make_game({});
    game.step = [&](World&, const StepContext<Input>& context) {
        if (!context.commands(PlayerId{0}).empty()) {
            ticks_with_command.insert(context.tick());
        }
    };
    Game host_game = game;
    Rig rig{bad_network};
    host_game.input = [&](PlayerId player, Tick tick) {
        EXPECT_TRUE(tick != Tick{40} || rig[0]->send_command(player, tick));
        return Input{};
    };
    rig.host({.match = {.input_delay = 0, .end_tick = Tick{100}}}, host_game);
    rig.join({}, game);
    ASSERT_TRUE(rig.run_out());
    EXPECT_THAT(ticks_with_command, testing::ElementsAre(Tick{40}));
    EXPECT_EQ(rig[1]->stats().rollbacks, 1U);
}

TEST(Commands, AreRefusedForAnotherPlayerOrPastTheLimits) {
    Rig rig;
    Node& host = rig.host({});
    const std::vector<std::byte> largest(max_command_size);
    EXPECT_EQ(host->send_command(PlayerId{1}, largest).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(
        host->send_command(PlayerId{0}, std::vector<std::byte>(max_large_command_size + 1)).error().code,
        ErrorCode::too_large);
    int accepted = 0;
    while (accepted < 1000 && host->send_command(PlayerId{0}, largest)) {
        ++accepted;
    }
    EXPECT_EQ(accepted, 85);
}

} // namespace play_test
