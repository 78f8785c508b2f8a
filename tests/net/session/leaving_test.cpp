// The ways in which a peer goes, and what the others are told.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace leaving_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

/// Three players and a spectator, a second into their match.
struct Leaving : testing::Test {
    Leaving() {
        rig.fill({.players = 3, .end_tick = Tick{400}}, {.interrupt_after = 300ms, .timeout = 2s});
        rig.join({.local_players = 0});
        EXPECT_TRUE(rig.run_to(rig[3], 60));
    }

    /// Expects the rest to finish, having seen the player of `rig[1]` go on one tick.
    void expect_one_departure(EndReason reason) {
        ASSERT_TRUE(rig.finishes({&rig[1]}));
        const Notice gone = rig[0].notices_of(Kind::players_left).at(0);
        EXPECT_EQ(gone.players, leaver_players());
        for (const std::size_t peer : {0U, 2U, 3U}) {
            ASSERT_EQ(rig[peer].notices_of(Kind::players_left).size(), 1U);
            EXPECT_EQ(rig[peer].notices_of(Kind::players_left)[0].tick, gone.tick);
            EXPECT_EQ(rig[peer].confirmed.at(gone.tick).inputs.players(PlayerStatus::left), gone.players);
            EXPECT_EQ(rig[peer].notices_of(Kind::peer_left).at(0).reason, reason);
        }
    }

    PlayerSet leaver_players() { return rig[1]->local_players(); }

    Rig rig{bad_network};
};

TEST_F(Leaving, OneWhoLeavesHasAllItsInputsPlayed) {
    const Tick given_through = rig[1]->world().tick() - 1 + rig[1]->input_delay();
    rig[1]->leave();
    expect_one_departure(EndReason::left);
    EXPECT_EQ(rig[1].reason(), EndReason::left);
    EXPECT_GT(rig[0].notices_of(Kind::players_left)[0].tick, given_through);
}

TEST_F(Leaving, CommandsThatWereSentJustBeforeAreStillPlayed) {
    const PlayerId player = *leaver_players().begin();
    for (int i = 0; i < 3; ++i) {
        ASSERT_TRUE(rig[1]->send_command(player, std::vector<std::byte>(max_command_size)));
    }
    rig[1]->leave();
    expect_one_departure(EndReason::left);
    const auto has_command = [&](const auto& entry) { return !entry.second.inputs.commands(player).empty(); };
    EXPECT_EQ(std::ranges::count_if(rig[2].confirmed, has_command), 3);
}

TEST_F(Leaving, TheEndOfTheMatchIsNoDeparture) {
    ASSERT_TRUE(rig.finishes());
    for (const std::size_t peer : {1U, 2U, 3U}) {
        EXPECT_TRUE(rig[peer].notices_of(Kind::peer_left).empty());
    }
}

TEST_F(Leaving, TheHostKnowsForWhomItStalled) {
    rig[1].next_frame += 480ms; // not yet an interruption
    rig.run_for(480ms);
    for (const PeerStats& stats : rig[0]->peers()) {
        EXPECT_NEAR(static_cast<double>(stats.stalled_frames), stats.peer == rig[1]->local_peer() ? 12 : 0,
                    6);
    }
}

TEST_F(Leaving, OneWhoVanishesTimesOut) {
    rig[1].crash();
    ASSERT_TRUE(rig.run_until([&] { return !rig[0].notices_of(Kind::peer_left).empty(); }, 2200ms));
    expect_one_departure(EndReason::timed_out);
}

TEST_F(Leaving, OneWhoIsKickedIsToldWhy) {
    EXPECT_EQ(rig[0]->kick(PeerId{99}).error().code, ErrorCode::not_found);
    EXPECT_FALSE(rig[2]->kick(rig[1]->local_peer()));
    ASSERT_TRUE(rig[0]->kick(rig[1]->local_peer(), "be nice"));
    expect_one_departure(EndReason::kicked);
    EXPECT_EQ(rig[1].reason(), EndReason::kicked);
    EXPECT_THAT(rig[1].message(), HasSubstr("be nice"));
}

TEST_F(Leaving, AnInterruptionAndItsEndAreReportedToEveryone) {
    rig[1].tap.wire.set_conditions(outage);
    rig.run_for(1s);
    EXPECT_TRUE(rig[1]->peers()[0].interrupted);
    rig[1].tap.wire.set_conditions(bad_network);
    ASSERT_TRUE(rig.finishes());
    for (const Node& node : rig.nodes) {
        const PeerId silent = &node == &rig[1] ? PeerId::host : rig[1]->local_peer();
        ASSERT_EQ(node.notices_of(Kind::interrupted).size(), 1U);
        EXPECT_EQ(node.notices_of(Kind::interrupted)[0].peer, silent);
        ASSERT_EQ(node.notices_of(Kind::resumed).size(), 1U);
        EXPECT_EQ(node.notices_of(Kind::resumed)[0].peer, silent);
    }
}

TEST_F(Leaving, APeerFrozenForLessThanTheTimeoutPlaysOn) {
    rig[0].next_frame += 1500ms;
    rig.run_for(3s);
    rig[1].next_frame += 1500ms;
    EXPECT_TRUE(rig.finishes());
}

TEST_F(Leaving, APeerFrozenForLongerLearnsThatItWasDropped) {
    rig[1].next_frame += 3s;
    expect_one_departure(EndReason::timed_out);
    EXPECT_EQ(rig[1].reason(), EndReason::timed_out);
}

TEST_F(Leaving, LosingTheHostEndsTheMatchWithAReason) {
    rig[0].crash();
    ASSERT_TRUE(rig.run_out(6s));
    for (const std::size_t peer : {1U, 2U, 3U}) {
        EXPECT_EQ(rig[peer].reason(), EndReason::timed_out);
        EXPECT_THAT(rig[peer].message(), HasSubstr("host"));
    }
}

TEST_F(Leaving, WhenTheHostLeavesEveryoneConfirmsWhatItHad) {
    const Tick confirmed = rig[0]->confirmed_world().tick();
    rig[0]->leave();
    ASSERT_TRUE(rig.run_out(3s));
    EXPECT_EQ(rig[0].reason(), EndReason::left);
    for (const std::size_t peer : {1U, 2U, 3U}) {
        EXPECT_EQ(rig[peer].reason(), EndReason::host_left);
        EXPECT_GE(rig[peer]->confirmed_world().tick(), confirmed);
    }
    EXPECT_TRUE(rig.agrees());
}

TEST_F(Leaving, AClientThatHasPredictedTheLastTickEndsWithTheHostToo) {
    ASSERT_TRUE(rig.run_until([&] { return rig[2]->world().tick() >= Tick{394}; }));
    rig[2].crash();
    ASSERT_TRUE(rig.run_until([&] { return rig[1]->world().tick() == Tick{400}; }));
    rig[0]->leave();
    ASSERT_TRUE(rig.run_out(5s));
    EXPECT_EQ(rig[1].reason(), EndReason::host_left);
    EXPECT_LT(rig[1]->confirmed_world().tick(), Tick{400});
}

TEST_F(Leaving, DestroyingTheHostsSessionSaysGoodbye) {
    rig[0].session.reset();
    ASSERT_TRUE(rig.run_out(1s));
    EXPECT_EQ(rig[1].reason(), EndReason::host_left);
}

TEST(Throwing, AnExceptionPassesThroughAndTheOthersPlayOn) {
    Rig rig{good_network};
    Game game = test_game::make_game({});
    game.step = [rules = std::make_shared<Simulation>(game.step)](
                    World& world, const StepContext<test_game::Input>& context) {
        if (context.tick() == Tick{20}) {
            throw std::runtime_error{"a bug"};
        }
        rules->step(world, rules->first_inputs(2));
    };
    const Node& host = rig.host({.match = {.end_tick = Tick{100}}});
    const Node& client = rig.join({}, game);
    EXPECT_THROW(rig.run_out(), std::runtime_error);
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(client.reason(), EndReason::game_error);
    EXPECT_EQ(host.reason(), EndReason::finished);
    EXPECT_THAT(host.notices_of(Kind::peer_left).at(0).message, HasSubstr("exception"));
}

TEST(Kick, ALongReasonIsCutBetweenTwoCharacters) {
    for (std::string reason : {"", "a", "ab"}) {
        while (reason.size() < 3000) {
            reason += "\xe8\xb8\xa2";
        }
        Rig rig{{.latency = 40ms}};
        rig.fill({});
        ASSERT_TRUE(rig.run_to(rig[1], 10));
        ASSERT_TRUE(rig[0]->kick(rig[1]->local_peer(), reason));
        rig.run_for(1s);
        EXPECT_TRUE(rig[1].message().ends_with("\xe8\xb8\xa2"));
        EXPECT_TRUE(("kicked by the host: " + reason).starts_with(rig[1].message()));
    }
}

} // namespace leaving_test
