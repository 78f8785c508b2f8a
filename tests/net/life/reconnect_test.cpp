// Peers that come back by themselves, and those that are only loading.
#include "net/support/migrating_match.hpp"

#include <gmock/gmock.h>

namespace reconnect_test {

using namespace rig;
using Kind = Notice::Kind;

void expect_nobody_left(const Rig& rig) {
    for (const Node& node : rig.nodes) {
        EXPECT_TRUE(node.notices_of(Kind::players_left).empty());
        EXPECT_LE(node.notices_of(Kind::players_joined).size(), 1U);
    }
}

TEST(Reconnect, LosesNoCommandAndNoMessageInEitherMode) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Rig rig{bad_network, {}, seed};
        rig.fill({.prediction_window = seed % 2 == 0 ? 0 : automatic, .end_tick = Tick{900}});
        ASSERT_TRUE(rig.run_to(rig[1], 30));
        std::array<std::vector<std::string>, 2> said;
        for (int frame = 0; frame < 90; ++frame) {
            for (const std::uint8_t i : {std::uint8_t{0}, std::uint8_t{1}}) {
                ASSERT_TRUE(rig[i]->send_message(said.at(i).emplace_back(std::to_string(frame))));
                rig.send_command(rig[i], PlayerId{i}, 20);
            }
            rig.send_host_command(rig[0], 20);
            if (frame % 30 == 5) {
                seed % 4 < 2 ? rig[1].tap.wire.change_address() : rig[1].tap.break_connections();
            }
            rig.run_for(110ms);
        }
        ASSERT_TRUE(rig.finishes());
        expect_nobody_left(rig);
        EXPECT_EQ(rig.commands_confirmed(rig[0]), 180U);
        EXPECT_EQ(rig.commands_confirmed(rig[1]), 90U);
        for (const std::size_t i : {0U, 1U}) {
            EXPECT_THAT(rig[1 - i].letters, testing::Pointwise(testing::Truly([](const auto& pair) {
                                                                   return std::get<0>(pair).text ==
                                                                          std::get<1>(pair);
                                                               }),
                                                               said.at(i)));
            EXPECT_EQ(rig[i].fresh_starts, 1);
        }
    }
}

TEST(Reconnect, WorksAtEveryStageOfALateJoinAndOfTheEnd) {
    for (int after = 0; after < 3000; after += 100) {
        SCOPED_TRACE(after);
        Rig rig{at_80_ms, {.rocks = 3000}};
        rig.host({.match = {.end_tick = Tick{200}}, .start_with = 1});
        rig.run_for(300ms);
        Node& late = rig.admit(rig.join());
        rig.run_for(std::chrono::milliseconds{after});
        late.tap.wire.change_address();
        ASSERT_TRUE(rig.finishes());
        EXPECT_TRUE(rig[0].notices_of(Kind::players_left).empty());
    }
}

TEST(Reconnect, AVoteIsReleasedThoughTheConnectionToItsCandidateBreaksToo) {
    for (int after = 0; after < 300; after += 10) {
        SCOPED_TRACE(after);
        Rig rig{at_80_ms};
        rig.host({.match = {.players = 5, .end_tick = Tick{600}}, .migrate_host = true});
        for (int clients = 0; clients < 4; ++clients) {
            rig.admit(rig.join());
        }
        ASSERT_TRUE(rig.run_to(rig[4], 30));
        rig[4].tap.break_connections();
        rig.run_for(std::chrono::milliseconds{after});
        rig[1].tap.break_connections();
        ASSERT_TRUE(rig.finishes());
        expect_nobody_left(rig);
    }
}

TEST(Reconnect, AClientWhoseCandidateHasFinishedAndGoneStillGetsTheResult) {
    Rig rig{at_80_ms};
    rig.host({.match = {.players = 4, .end_tick = Tick{150}}, .migrate_host = true});
    for (int clients = 0; clients < 3; ++clients) {
        rig.admit(rig.join());
    }
    ASSERT_TRUE(rig.run_to(rig[3], 30));
    bool has_voted = false;
    rig[3].tap.edit = [&](const Packet& packet) {
        const bool is_vote = packet.channel == Channel::control && packet.bytes.at(0) == std::byte{29};
        has_voted = has_voted || is_vote;
        return !is_vote && (has_voted || packet.channel == Channel::input);
    };
    rig[3].tap.wire.change_address();
    ASSERT_TRUE(rig.finishes());
    EXPECT_TRUE(has_voted);
}

TEST(Reconnect, AClientThatWasKickedMeanwhileIsToldSo) {
    Rig rig{at_80_ms};
    rig.fill({});
    ASSERT_TRUE(rig.run_to(rig[1], 30));
    rig[1].tap.wire.change_address();
    ASSERT_TRUE(rig[0]->kick(rig[1]->local_peer()));
    rig.run_for(2s);
    EXPECT_EQ(rig[1].reason(), EndReason::kicked);
}

TEST(Reconnect, NeedsTheToken) {
    Rig rig{at_80_ms};
    rig.fill({});
    ASSERT_TRUE(rig.run_to(rig[1], 30));
    rig[1].tap.edit = [](Packet& packet) {
        if (packet.bytes.at(0) == std::byte{44}) { // Resume
            packet.bytes.at(5) ^= std::byte{1};
        }
        return true;
    };
    rig[1].tap.wire.change_address();
    rig.run_for(7s);
    EXPECT_EQ(rig[1].reason(), EndReason::timed_out);
    EXPECT_EQ(rig[0].notices_of(Kind::players_left).size(), 1U);
}

TEST(Reconnect, ANewProcessWithTheTokenTakesThePlayerOverUnseenWithinTheTimeout) {
    for (const int window : {0, automatic}) {
        for (const Time away : {1s, 4s, 7s}) {
            Rig rig{at_80_ms, {.rocks = 3000}};
            rig.fill({.prediction_window = window, .end_tick = Tick{500}});
            ASSERT_TRUE(rig.run_to(rig[1], 30));
            rig[1].crash();
            rig.run_for(away);
            Node& back = rig.join({.token = rig[1]->rejoin_token()});
            ASSERT_TRUE(rig.finishes({&rig[1]}));
            EXPECT_EQ(back->local_players(), PlayerSet::from_mask(2));
            EXPECT_EQ(rig[0].notices_of(Kind::players_left).size(), away < 5s ? 0U : 1U);
            EXPECT_EQ(rig[0].notices_of(Kind::players_joined).size(), away < 5s ? 1U : 2U);
        }
    }
}

TEST(Reconnect, AHostThatWasReplacedPlaysOnAsAClientAndLosesNothing) {
    for (int hitch = 1000; hitch <= 4400; hitch += 200) {
        for (const int window : {0, automatic}) {
            SCOPED_TRACE(std::to_string(hitch) + " ms, window " + std::to_string(window));
            MigratingMatch match{3, at_80_ms, std::uint64_t(hitch), {.match = {.prediction_window = window}}};
            match[0].next_frame += std::chrono::milliseconds{hitch};
            match.expect_only_lost({});
            EXPECT_TRUE(hitch < 1400 || match[0]->local_peer() == PeerId{3});
        }
    }
}

TEST(Reconnect, AHostThatIsAwayPastTheTimeoutLeavesAndJoins) {
    MigratingMatch match{3};
    match[0].next_frame += 7s;
    ASSERT_TRUE(match.finishes());
    EXPECT_EQ(match[1].notices_of(Kind::players_left).size(), 1U);
    EXPECT_EQ(match[1].notices_of(Kind::players_joined).size(), 2U);
    EXPECT_EQ(match.commands_confirmed(match[0]), match[0].commands_sent.at(PlayerId{0}));
}

TEST(Reconnect, AHostThatCameBackCanBeElectedAgain) {
    MigratingMatch match{3};
    match[0].next_frame += 1800ms;
    match.run_for(3500ms);
    match[1].next_frame += 1800ms;
    match.run_for(3s);
    match[2]->leave();
    ASSERT_TRUE(match.finishes({&match[2]}));
    EXPECT_TRUE(match[0]->is_host());
}

TEST(Reconnect, ANewProcessTakesOverThePlayerOfAHostThatCrashed) {
    MigratingMatch match{3};
    match[0].crash();
    match.run_for(3s);
    const auto host = std::ranges::find(match[2]->roster(), match[2]->host_peer(), &PeerInfo::peer);
    match.join_at(host->address, {.token = match[0]->rejoin_token()});
    ASSERT_TRUE(match.finishes({&match[0]}));
    EXPECT_TRUE(match[1].notices_of(Kind::players_left).empty());
}

TEST(Loading, InTheLobbyMayTakeMostOfAMinuteAndTheOthersAreTold) {
    for (const bool migrates : {false, true}) {
        for (const std::size_t loader : {0U, 1U}) {
            for (const Time load : {6s, 50s}) {
                SCOPED_TRACE(std::to_string(loader) + (migrates ? " migrates " : " ") +
                             std::to_string(load / 1s));
                Rig rig{at_80_ms};
                rig.host(
                    {.match = {.players = 3, .end_tick = Tick{60}}, .lobby = true, .migrate_host = migrates});
                rig.admit(rig.join());
                rig.admit(rig.join());
                rig.run_for(1s);
                rig[loader].next_frame += load;
                rig.run_for(2s);
                for (const PeerInfo& peer : rig[2]->roster()) {
                    EXPECT_EQ(peer.is_interrupted, peer.peer == rig[loader]->local_peer());
                }
                rig.run_for(load);
                EXPECT_EQ(rig[0]->is_host(), !migrates || loader != 0 || load < 10s);
                EXPECT_EQ(std::ranges::count(rig[2]->roster(), false, &PeerInfo::is_interrupted), 3);
                ASSERT_TRUE((*rig.present_host())->start());
                ASSERT_TRUE(rig.run_to(rig[loader], 60));
                EXPECT_EQ(rig[loader]->world().players(), PlayerSet::first(3));
            }
        }
    }
}

TEST(Loading, AClientThatBeginsToLoadAtTheStartIsWaitedFor) {
    for (const Time before_start : {0ms, 2000ms}) {
        Rig rig{at_80_ms};
        rig.host({.match = {.end_tick = Tick{60}}, .lobby = true});
        rig.admit(rig.join());
        rig.run_for(1s);
        rig[1].next_frame += 20s;
        rig.run_for(before_start);
        ASSERT_TRUE(rig[0]->start());
        ASSERT_TRUE(rig.run_to(rig[1], 60));
        expect_nobody_left(rig);
    }
}

TEST(Loading, AFactoryMayTakeLongWhileTheMatchRuns) {
    Rig rig{at_80_ms};
    rig.host({.match = {.end_tick = Tick{1500}}, .start_with = 1});
    Node& slow = rig.add(rig.network.connect());
    slow.session = *Session::join(slow.tap, [&](const MatchSettings&) {
        slow.next_frame += 20s;
        slow.tap.wire.set_conditions(outage); // nothing leaves until the factory has returned
        return test_game::make_game(rig.rules);
    });
    rig.run_for(20s);
    slow.tap.wire.set_conditions(at_80_ms);
    EXPECT_TRUE(rig.finishes());
}

} // namespace reconnect_test
