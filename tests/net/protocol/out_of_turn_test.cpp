// A message of the lobby, of a match's course or of an election that comes out of turn drops its sender, and
// harms nobody else.
#include "net/support/forged_packet.hpp"

#include <gmock/gmock.h>

namespace out_of_turn_test {

using namespace rig;
using namespace retick::detail;
using namespace retick::detail::message;
using Kind = Notice::Kind;
using testing::HasSubstr;

/// None of these is due from a client, in the lobby or in a running match.
std::vector<Message> undue_messages() {
    return {MatchInfo{{.prediction_window = 8, .input_delay = 2}},
            Application{},
            JoinRequest{},
            JoinAccepted{},
            Start{},
            RosterEntry{},
            HostCommands{Tick{90}},
            HostCommandsReceived{Tick{90}},
            Pause{1, Tick{90}},
            EndTick{Tick{90}},
            Finished{},
            Successors{{PeerId{3}}},
            Voters{},
            VotersReceived{1000},
            PartingInput{},
            PartingCommands{},
            SlotState{},
            Follow{.peer = PeerId{3}},
            Electing{},
            Decline{},
            RequestLog{},
            LogPart{},
            LogEnd{},
            NewHost{}};
}

void host_four(Rig& rig, const HostOptions& options) {
    rig.host(options);
    for (int i = 0; i < 3; ++i) {
        rig.admit(rig.join());
    }
}

void expect_the_others_to_finish(Rig& rig) {
    const auto has_finished = [&](std::size_t index) {
        return !rig[index].notices_of(Kind::finished).empty();
    };
    EXPECT_TRUE(rig.run_until([&] { return has_finished(0) && has_finished(1) && has_finished(2); }));
    EXPECT_EQ(rig[1]->confirmed_world().tick(), Tick{120});
    EXPECT_TRUE(rig[1].notices_of(Kind::paused).empty());
    EXPECT_EQ(rig[1]->host_peer(), PeerId::host);
    EXPECT_TRUE(rig.agrees());
}

TEST(OutOfTurn, AMessageToTheHostDropsOnlyItsSender) {
    for (const Message& message : undue_messages()) {
        for (const bool is_running : {false, true}) {
            SCOPED_TRACE(testing::Message{} << kind_of(message).name
                                            << (is_running ? " in the match" : " in the lobby"));
            Rig rig{good_network};
            host_four(rig,
                      {.match = {.players = 4, .end_tick = Tick{120}}, .lobby = true, .migrate_host = true});
            ASSERT_TRUE(!is_running || (rig[0]->start() && rig.run_to(rig[3], 30)));
            rig[3].tap.inject(packet_of(message));
            ASSERT_TRUE(rig.run_until([&] { return rig[3].is_over(); }, 1s));
            EXPECT_EQ(rig[3].reason(), EndReason::protocol_error);
            EXPECT_THAT(rig[3].message(), HasSubstr(kind_of(message).name));
            ASSERT_TRUE(is_running || rig[0]->start());
            expect_the_others_to_finish(rig);
        }
    }
}

TEST(OutOfTurn, OneClientCannotDeposeTheHost) {
    Rig rig{good_network};
    host_four(rig, {.match = {.players = 4, .end_tick = Tick{120}}, .lobby = true, .migrate_host = true});
    ASSERT_TRUE(rig[0]->start() && rig.run_to(rig[3], 30));
    rig[3].tap.inject(packet_of(Moved{rig[1]->local_peer()}));
    expect_the_others_to_finish(rig);
    EXPECT_EQ(rig[0]->roster().size(), 3U);
}

TEST(OutOfTurn, AStrangerCannotChatAndAFloodOfChatDropsItsSender) {
    Rig rig{good_network};
    host_four(rig, {.match = {.players = 4, .end_tick = Tick{120}}, .lobby = true});
    const Packet chat = packet_of(UserMessage{.is_text = true, .bytes = to_bytes(std::uint8_t{'a'})});
    Node& stranger = rig.join({.local_players = 0});
    stranger.tap.edit = [&](Packet& packet) {
        packet = chat;
        return true;
    };
    ASSERT_TRUE(rig.run_until([&] { return stranger.is_over(); }, 1s));
    EXPECT_THAT(stranger.message(), HasSubstr("unexpected UserMessage"));
    EXPECT_TRUE(rig[1].letters.empty());

    for (int i = 0; i < 1000; ++i) {
        rig[3].tap.inject(chat);
    }
    ASSERT_TRUE(rig.run_until([&] { return rig[3].is_over(); }, 5s));
    EXPECT_EQ(rig[3].reason(), EndReason::over_limit);
    EXPECT_LT(rig[1].letters.size(), 150U);
    ASSERT_TRUE(rig[0]->start());
    expect_the_others_to_finish(rig);
}

TEST(OutOfTurn, AMessageToASuccessorDoesNotStopTheElection) {
    std::vector<Message> messages = undue_messages();
    messages.insert(messages.end(), {Hello{}, UserMessage{}, Moved{}});
    for (const Message& message : messages) {
        SCOPED_TRACE(kind_of(message).name);
        Rig rig{good_network};
        host_four(rig, {.match = {.players = 4, .end_tick = Tick{120}}, .migrate_host = true});
        ASSERT_TRUE(rig.run_to(rig[3], 30));
        rig[3].tap.edit = [&](Packet& packet) {
            packet = message_in<Follow>(packet) ? packet_of(message) : packet;
            return true;
        };
        rig[0].crash();
        EXPECT_TRUE(rig.finishes({&rig[0], &rig[3]}));
        EXPECT_NE(rig[3].reason(), EndReason::finished);
    }
}

} // namespace out_of_turn_test
