// Spectators, late joins and rejoins.
#include "net/support/match_harness.hpp"

#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace joining_test {

using namespace rig;
using Kind = Notice::Kind;

TEST(Joining, ALateJoinerTakesAFreeSlotWithoutStallingTheOthers) {
    for (const int window : {0, 8}) {
        Rig rig{{.latency = 30ms, .jitter = 5ms}};
        rig.host(
            {.match = {.players = 4, .prediction_window = window, .input_delay = 8, .end_tick = Tick{500}},
             .start_with = 2});
        rig.join();
        ASSERT_TRUE(rig.run_to(rig[0], 100));
        Node& late = rig.join({.local_players = 2});
        std::vector<SessionState> states;
        late.after_update = [&] { states.push_back(late->state()); };
        ASSERT_TRUE(rig.finishes());

        states.erase(std::unique(states.begin(), states.end()), states.end());
        using enum SessionState;
        EXPECT_THAT(states,
                    testing::ElementsAre(connecting, downloading, catching_up, running, closing, ended));
        EXPECT_EQ(late.fresh_starts, 1);
        EXPECT_EQ(rig[0]->stats().stalled_frames + rig[1]->stats().stalled_frames, 0U);
        for (const Node& node : rig.nodes) {
            const Notice joined = node.notices_of(Kind::players_joined).back();
            EXPECT_EQ(joined.players, PlayerSet::from_mask(0b1100));
            EXPECT_EQ(joined.tick, rig[0].notices_of(Kind::players_joined).back().tick);
        }
    }
}

TEST(Joining, AHundredThousandEntitiesCrossABadNetworkWhileTheOthersPlay) {
    Rig rig{bad_network, {.rocks = 100'000}};
    rig.keeps_records = false;
    const LocalOptions local{.desync_memory = 0};
    rig.host({.match = {.players = 3, .hash_interval = 120}, .start_with = 2, .local = local});
    rig.join({.local = local});
    ASSERT_TRUE(rig.run_to(rig[0], 30));

    const Time began = rig.network.now();
    Node& late = rig.join({.local = local});
    std::vector<std::uint64_t> received;

    late.after_update = [&] { received.push_back(late->join_progress().received_bytes); };
    ASSERT_TRUE(rig.run_until([&] { return late->state() == SessionState::running; }));
    const SessionStats others = rig[1]->stats();
    RecordProperty("bytes", std::to_string(received.back()));
    RecordProperty("milliseconds", std::to_string((rig.network.now() - began) / 1ms));
    RecordProperty("stalled_frames", std::to_string(others.stalled_frames));

    EXPECT_TRUE(std::ranges::is_sorted(received));
    EXPECT_GT(received.back(), 1'600'000U);
    EXPECT_EQ(received.back(), late->join_progress().total_bytes);

    EXPECT_LT(others.stalled_frames * 200, others.frames);

    const Tick playing = late->world().tick() + 120;
    ASSERT_TRUE(rig.run_until([&] { return late->stats().agreed_tick >= playing; }));
    EXPECT_EQ(late.notices_of(Kind::players_joined).size(), 1U);
    EXPECT_EQ(rig[0]->desync(), nullptr);
}

TEST(Joining, OneWhoComesAsTheMatchEndsStillGetsItsEnd) {
    for (const int head_start : {5, 10, 15, 20, 25, 30, 40}) {
        Rig rig{good_network, {.rocks = 5000}};
        rig.host({.match = {.end_tick = Tick{100}}, .start_with = 1});
        ASSERT_TRUE(rig.run_to(rig[0], 90 - head_start));
        rig.join();
        EXPECT_TRUE(rig.finishes()) << head_start;
    }
}

TEST(Joining, OneWhoIsLostBeforeItPlaysHoldsNoSlot) {
    Rig rig{good_network, {.rocks = 5000}};
    ASSERT_TRUE(rig.run_to(rig.host({.start_with = 1, .local = {.timeout = 1s}}), 10));
    Node& lost = rig.join();
    ASSERT_TRUE(rig.run_until([&] { return lost->state() == SessionState::downloading; }));
    lost.crash();
    rig.run_for(2s);
    const Node& next = rig.join();
    EXPECT_TRUE(rig.run_until([&] { return next->state() == SessionState::running; }, 3s)) << next.message();
}

TEST(Tokens, AreVoidOnceAStrangerHasOneOfTheirSlots) {
    Rig rig{good_network};
    rig.host({.match = {.players = 3}});
    Node& pair = rig.join({.local_players = 2});
    ASSERT_TRUE(rig.run_to(pair, 10));
    pair->leave();
    rig.run_for(1s);
    rig.join();
    rig.run_for(1s);
    const Node& back = rig.join({.local_players = 2, .token = pair->rejoin_token()});
    rig.run_for(1s);
    EXPECT_EQ(back.reason(), EndReason::bad_token);
}

/// Three players, of whom the one of `rig[1]` has just been cut off.
struct Rejoining : testing::Test {
    Rejoining() {
        rig.host(
            {.match = {.players = 3}, .hold_slots_for = 10s, .admit = [this](const Applicant& applicant) {
                 last_was_rejoining = applicant.rejoining && applicant.late;
                 return std::nullopt;
             }});
        rig.join();
        rig.join();
        EXPECT_TRUE(rig.run_to(rig[1], 60));
        token = rig[1]->rejoin_token().value();
        rig[1].crash();
    }

    void wait_for_the_drop() { rig.run_for(6s); }

    std::optional<EndReason> outcome(const JoinOptions& options) {
        const Node& node = rig.join(options);
        rig.run_for(4s);
        EXPECT_TRUE(node.is_over() || (node->local_players() == rig[1]->local_players() &&
                                       node.confirmed.rbegin()->second.inputs.players().size() == 3));
        EXPECT_TRUE(rig.agrees());
        return node.reason();
    }

    Rig rig{bad_network};
    RejoinToken token;
    bool last_was_rejoining = false;
};

TEST_F(Rejoining, TheTokenAloneTakesTheSlotBack) {
    wait_for_the_drop();
    RejoinToken forged = token;
    forged.bytes[15] ^= std::byte{1};
    EXPECT_EQ(outcome({}), EndReason::full);
    EXPECT_EQ(outcome({.token = forged}), EndReason::bad_token);
    EXPECT_EQ(outcome({.token = token}), std::nullopt);
    EXPECT_TRUE(last_was_rejoining);
    EXPECT_NE(token, rig[2]->rejoin_token());
}

TEST_F(Rejoining, TheTokenWorksBeforeTheHostHasNoticedTheDrop) {
    EXPECT_EQ(outcome({.token = token}), std::nullopt);
    EXPECT_EQ(rig[2].notices_of(Kind::players_left).size(), 0U);
    EXPECT_EQ(rig[2].notices_of(Kind::players_joined).size(), 1U);
}

TEST_F(Rejoining, AStrangerGetsTheSlotOnceItIsNoLongerHeldAndTheTokenIsThenVoid) {
    wait_for_the_drop();
    rig.run_for(10s);
    EXPECT_EQ(outcome({}), std::nullopt);
    EXPECT_EQ(outcome({.token = token}), EndReason::bad_token);
}

TEST_F(Rejoining, AKickVoidsTheToken) {
    ASSERT_TRUE(rig[0]->kick(rig[1]->local_peer()));
    EXPECT_EQ(outcome({.token = token}), EndReason::bad_token);
}

TEST_F(Rejoining, AKickVoidsTheTokenThoughThePeersGoodbyeCrossesIt) {
    const PeerId peer = rig[2]->local_peer();
    token = rig[2]->rejoin_token().value();
    rig[0].next_frame += 600ms;
    rig[2].session.reset();
    rig.run_for(500ms);
    ASSERT_TRUE(rig[0]->kick(peer));
    EXPECT_EQ(outcome({.token = token}), EndReason::bad_token);
}

TEST(Tokens, DifferBetweenRunsUnlessTheGameSeedsThem) {
    EXPECT_NE(HostOptions{}.entropy(), HostOptions{}.entropy());
}

TEST(Spectating, OneWhoStartsFirstNeitherStartsTheMatchNorPredicts) {
    Rig rig{bad_network};
    Node& spectator = rig.join({.local_players = 0});
    rig.run_for(1s);
    const Node& host = rig.host({.match = {.end_tick = Tick{600}}});
    rig.run_for(10s);
    EXPECT_EQ(host->state(), SessionState::waiting);
    EXPECT_EQ(spectator->rejoin_token(), std::nullopt);

    spectator.after_update = [&] {
        ASSERT_EQ(spectator->world().tick(), spectator->confirmed_world().tick());
    };
    rig.join();
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(spectator.confirmed.size(), 600U);
    EXPECT_LT(spectator->stats().stalled_frames, 6U);
}

TEST(Spectating, OneWhoFallsBehindCatchesUpAndStallsNobody) {
    Rig rig{good_network};
    rig.fill({.end_tick = Tick{900}});
    Node& spectator = rig.join({.local_players = 0});
    ASSERT_TRUE(rig.run_to(spectator, 60));
    spectator.next_frame += 4s;
    rig.run_for(6s);
    EXPECT_LT(rig[0]->world().tick() - spectator->world().tick(), 20);
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(rig[0]->stats().stalled_frames + rig[1]->stats().stalled_frames, 0U);
}

TEST(Spectating, OneWhoCannotKeepUpIsDroppedAtTheLimit) {
    Rig rig{good_network};
    rig.keeps_records = false;
    const Node& host = rig.fill({});
    Node& spectator = rig.join({.local_players = 0, .local = {.max_ticks_per_update = 1}});
    spectator.frame = 200ms;
    ASSERT_TRUE(rig.run_until([&] { return spectator.is_over(); }, 170s));
    EXPECT_EQ(spectator.reason(), EndReason::fell_behind);
    EXPECT_NEAR(static_cast<double>(host->world().tick() - spectator->world().tick()), 8192, 200);
    EXPECT_EQ(host->stats().stalled_frames, 0U);
}

TEST(Spectating, OneWhoIsHeardButStopsAcknowledgingIsDroppedAtTheLimit) {
    Rig rig{good_network};
    rig.keeps_records = false;
    const Node& host = rig.fill({});
    Node& spectator = rig.join({.local_players = 0});
    ASSERT_TRUE(rig.run_to(spectator, 500));
    spectator.tap.edit = [stuck = Packet{}](Packet& packet) mutable {
        if (packet.channel == Channel::input) {
            packet = stuck = stuck.bytes.empty() ? packet : stuck;
        }
        return true;
    };
    ASSERT_TRUE(rig.run_until([&] { return spectator.is_over(); }, 170s));
    EXPECT_EQ(spectator.reason(), EndReason::fell_behind);
    EXPECT_LT(host->world().tick().value, 8192 + 800);
    EXPECT_EQ(host->stats().stalled_frames, 0U);
}

} // namespace joining_test
