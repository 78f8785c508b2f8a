// Messages between peers, which are no part of the match.
#include "net/support/migrating_match.hpp"

#include <gmock/gmock.h>

namespace peer_messages_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

struct Vote {
    std::uint8_t map = 0;
};
RETICK_STRUCT(Vote, map);

TEST(PeerMessages, ReachOneOrAllOnceAndInOrderInEveryState) {
    Rig rig{bad_network, {.rocks = 3000}};
    Node& host = rig.host({.match = {.players = 2}, .local_players = 0, .lobby = true});
    Node& player = rig.join();
    ASSERT_TRUE(player->send_message("while connecting"));
    rig.admit(player);
    Node& watcher = rig.admit(rig.join({.local_players = 0}));
    ASSERT_TRUE(watcher->send_message("in the lobby"));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_to(watcher, 60));
    Node& late = rig.admit(rig.join());
    ASSERT_EQ(late->state(), SessionState::downloading);
    ASSERT_TRUE(late->send_message("while downloading", watcher->local_peer()));
    ASSERT_TRUE(host->send_message("to the late one", late->local_peer()));
    rig.run_for(2s);
    ASSERT_TRUE(host->set_paused(true));
    ASSERT_TRUE(player->send_message("to the host", PeerId::host));
    ASSERT_TRUE(player->send_message("goodbye"));
    player->leave();
    rig.run_for(3s);

    using testing::ElementsAre;
    const Letter goodbye{PeerId{1}, false, "goodbye"};
    const Letter in_the_lobby{PeerId{2}, false, "in the lobby"};
    EXPECT_THAT(host.letters, ElementsAre(Letter{PeerId{1}, false, "while connecting"}, in_the_lobby,
                                          Letter{PeerId{1}, true, "to the host"}, goodbye));
    EXPECT_THAT(player.letters, ElementsAre(in_the_lobby));
    EXPECT_THAT(watcher.letters, ElementsAre(Letter{PeerId{3}, true, "while downloading"}, goodbye));
    EXPECT_THAT(late.letters, ElementsAre(Letter{PeerId::host, true, "to the late one"}, goodbye));
}

TEST(PeerMessages, AreTextAStructOrBytesAndNeverTakenForAnother) {
    Rig rig{good_network};
    rig.host({.lobby = true});
    Node& client = rig.admit(rig.join());
    const std::vector<std::byte> bytes{std::byte{0x1B}, std::byte{0xFF}};
    ASSERT_TRUE(client->send_message(std::string{"\x1b[2J\xC3\xA9\n%s"}));
    ASSERT_TRUE(client->send_message(Vote{3}));
    ASSERT_TRUE(client->send_message(bytes));
    ASSERT_TRUE(rig.run_until([&] { return !rig[0]->messages().empty(); }));
    const std::span<const PeerMessage> got = rig[0]->messages();
    ASSERT_EQ(got.size(), 3U);
    EXPECT_EQ(got[0].text, "?[2J\xC3\xA9?%s");
    EXPECT_FALSE(got[0].as<Vote>());
    EXPECT_EQ(got[1].as<Vote>().value().map, 3);
    EXPECT_FALSE(got[1].text);
    EXPECT_TRUE(std::ranges::equal(got[2].bytes(), bytes));
}

TEST(PeerMessages, PastALimitOrToNobodyAreRefused) {
    Rig rig{good_network};
    rig.host({.lobby = true});
    Node& client = rig.admit(rig.join());
    EXPECT_THAT(client->send_message(std::string(769, 'a')).error().message, HasSubstr("at most 768 bytes"));
    EXPECT_EQ(client->send_message("", PeerId{7}).error().code, ErrorCode::not_found);
    EXPECT_EQ(client->send_message("", client->local_peer()).error().code, ErrorCode::not_found);
    for (int i = 0; i < 5; ++i) {
        ASSERT_TRUE(client->send_message(std::string(768, 'a')));
    }
    EXPECT_THAT(client->send_message("one more").error().message, HasSubstr("the limit is 10 a second"));
    rig.run_for(150ms);
    EXPECT_TRUE(client->send_message("one more"));
}

TEST(PeerMessages, SentAsFastAsAllowedSurviveAnOutageAndAFastClock) {
    Rig rig{good_network};
    rig.fill({});
    Node& client = rig[1];
    client.clock_rate = 1.05;
    std::size_t sent = 0;
    client.after_update = [&] {
        sent += client->send_message("spam") ? 1U : 0U;
        void(client->set_profile({std::to_string(sent)}));
    };
    rig.run_for(30s);
    client.tap.wire.set_conditions(outage);
    rig.run_for(3s);
    client.tap.wire.set_conditions(good_network);
    rig.run_for(10s);
    client.after_update = {};
    rig.run_for(2s);
    EXPECT_FALSE(client.is_over()) << client.message();
    EXPECT_EQ(rig[0].letters.size(), sent);
    EXPECT_NEAR(static_cast<double>(sent), 20 + 43 * 10.5, 5);
}

TEST(PeerMessages, ToAndFromHostsThatAreReplacedArriveOnceAndInOrder) {
    for (const bool freezes : {false, true}) {
        MigratingMatch match{4};
        std::array<std::vector<std::string>, 4> said;
        for (int round = 0; round < 32; ++round) {
            Node& host = *match.present_host();
            if (round % 16 == 2 && freezes) {
                host.next_frame += 2s;
            } else if (round % 16 == 2) {
                host.tap.wire.set_partition(1);
            }
            for (std::size_t i = 0; i < said.size(); ++i) {
                round % 16 == 10 ? match[i].tap.wire.set_partition(0) : void();
                ASSERT_TRUE(match[i]->send_message(said.at(i).emplace_back(
                    std::to_string(100 * i + std::size_t(round)) + "@" + std::to_string(i))));
            }
            match.run_for(250ms);
        }
        match.run_for(500ms);
        EXPECT_EQ(match[3].notices_of(Kind::host_changed).size(), 2U);
        for (std::size_t i = 0; i < said.size(); ++i) {
            std::array<std::vector<std::string>, 4> heard;
            for (const Letter& letter : match[i].letters) {
                heard.at(std::size_t(letter.text->back() - '0')).push_back(*letter.text);
            }
            heard.at(i) = said.at(i);
            EXPECT_EQ(heard, said) << i << (freezes ? " with freezes" : " with partitions");
        }
    }
}

TEST(PeerMessages, AFloodDropsItsSenderAndTheOthersPlayOn) {
    Rig rig{good_network};
    ASSERT_TRUE(rig.run_to(rig.fill({.players = 3, .end_tick = Tick{200}}), 40));
    Node& flooder = rig[1];
    flooder.tap.edit = [&](const Packet& packet) {
        for (int copies = 0; packet.channel == Channel::control && copies < 1000; ++copies) {
            flooder.tap.inject(packet);
        }
        return true;
    };
    ASSERT_TRUE(flooder->send_message("spam"));
    ASSERT_TRUE(rig.finishes({&flooder}));
    EXPECT_EQ(rig[0].notices_of(Kind::peer_left).at(0).reason, EndReason::over_limit);
    EXPECT_LT(rig[2].letters.size(), 120U);
}

} // namespace peer_messages_test
