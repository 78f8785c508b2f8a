// Who is there before the start, what they say about themselves, and the host's choice of match and moment.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace lobby_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

std::string names_seen_by(const Node& node) {
    std::string text;
    for (const PeerInfo& peer : node->roster()) {
        text += peer.profile.name + ":" + std::to_string(peer.players.mask()) + " ";
    }
    return text;
}

TEST(Lobby, EveryPeerSeesWhoIsThere) {
    Rig rig{bad_network};
    rig.host({.match = {.players = 3}, .local_players = 0, .local = {.profile = {"server"}}, .lobby = true});
    rig.admit(rig.join({.local_players = 2, .local = {.profile = {"couch", to_bytes(std::uint8_t{7})}}}));
    Node& leaver = rig.admit(rig.join({.local = {.profile = {"brief"}}}));
    rig.admit(rig.join({.local_players = 0, .local = {.profile = {"watcher"}}}));
    rig.run_for(2s);
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(names_seen_by(node), "server:0 couch:3 brief:4 watcher:0 ");
        EXPECT_EQ(from_bytes<std::uint8_t>(node->roster()[1].profile.data), 7);
        EXPECT_EQ(node->state(), SessionState::waiting);
    }
    leaver->leave();
    rig.run_for(2s);
    for (const std::size_t peer : {0U, 1U, 3U}) {
        EXPECT_EQ(names_seen_by(rig[peer]), "server:0 couch:3 watcher:0 ");
    }
}

TEST(Lobby, AProfileThatChangesEveryFrameEndsOnItsLatestEverywhere) {
    Rig rig{bad_network};
    rig.host({.lobby = true});
    Node& client = rig.join();
    int changes = 0;
    for (Node& node : rig.nodes) {
        node.after_update = [&] {
            EXPECT_TRUE(
                node->set_profile({std::to_string(++changes), std::vector<std::byte>(max_peer_data_size)}));
        };
    }
    rig.run_for(20s);
    for (Node& node : rig.nodes) {
        node.after_update = {};
        ASSERT_TRUE(node->set_profile({"ready"}));
    }
    rig.run_for(2s);
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(names_seen_by(node), "ready:1 ready:2 ");
        EXPECT_GT(node.notices_of(Kind::profile_changed).size(), 20U);
        EXPECT_LT(node.notices_of(Kind::profile_changed).size(), 200U);
    }
    EXPECT_FALSE(client.is_over());
}

TEST(Lobby, ANameStaysTextAndHasALimit) {
    Rig rig{good_network};
    Node& host = rig.host({.local = {.profile = {"\x1b[2J"}}, .lobby = true});
    Node& client = rig.admit(rig.join(
        {.local = {
             .profile = {"Zo\xC3\xAB\n\xFF\xC2\x9B\xE2\x80\xAE"}}})); // NOLINT(misc-misleading-bidirectional)
    EXPECT_EQ(names_seen_by(host), "?[2J:1 Zo\xC3\xAB" + std::string(4, '?') + ":2 ");
    EXPECT_EQ(names_seen_by(client), names_seen_by(host));
    EXPECT_THAT(client->set_profile({std::string(65, 'a')}).error().message,
                HasSubstr("name is 65, and must be from 0 to 64"));
    EXPECT_THAT(client->set_profile({.data = std::vector<std::byte>(257)}).error().message,
                HasSubstr("data is 257"));
}

TEST(Lobby, TheMatchStartsWhenTheHostSaysSoWithThoseWhoAreThere) {
    Rig rig{bad_network};
    Node& host = rig.host({.match = {.players = 3, .end_tick = Tick{60}}, .lobby = true});
    Node& client = rig.admit(rig.join());
    rig.send_command(client, PlayerId{1}, 8);
    rig.run_for(20s);
    EXPECT_EQ(host->state(), SessionState::waiting);
    EXPECT_THAT(client->start().error().message, HasSubstr("only the host"));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_to(client, 60));
    EXPECT_EQ(client.confirmed.at(Tick{}).inputs.players(), PlayerSet::from_mask(0b011));
    EXPECT_FALSE(client.confirmed.at(Tick{}).inputs.commands(PlayerId{1}).empty());
    EXPECT_FALSE(host->start());
    EXPECT_TRUE(rig.agrees());
}

TEST(Lobby, OnlyTheLastOfManySettingsIsPlayed) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Rig rig{bad_network, {}, seed};
        Node& host = rig.host({.match = {.players = 3}, .lobby = true});
        rig.admit(rig.join());
        rig.join();
        for (int rocks = 1; rocks <= 8; ++rocks) {
            rig.run_for(40ms);
            ASSERT_TRUE(rig.set_match({.players = 3, .tick_rate = 20 + rocks, .end_tick = Tick{10}}));
        }
        rig.admit(rig[2]);
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_to(rig[1], 10) && rig.run_to(rig[2], 10));
        EXPECT_EQ(rig[1]->settings().tick_rate, 28);
        EXPECT_EQ(rig[1].notices_of(Kind::started).size(), 1U);
        EXPECT_EQ(host.confirmed.at(Tick{}).inputs.players().size(), 3);
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(Lobby, FewerSlotsMoveThePlayersWhoNoLongerFitOrAreRefused) {
    Rig rig{good_network};
    Node& host =
        rig.host({.match = {.players = 6}, .lobby = true, .wanted_slots = PlayerSet::from_mask(0b010000)});
    Node& stays = rig.admit(rig.join({.wanted_slots = PlayerSet::from_mask(0b000010)}));
    Node& moves = rig.admit(rig.join({.wanted_slots = PlayerSet::from_mask(0b100000)}));
    EXPECT_THAT(rig.set_match({.players = 2}).error().message,
                HasSubstr("players is 2, but 3 are in the lobby"));
    ASSERT_TRUE(rig.set_match({.players = 3}));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_to(moves, 30));
    EXPECT_EQ(host->local_players(), PlayerSet::from_mask(0b001));
    EXPECT_EQ(stays->local_players(), PlayerSet::from_mask(0b010));
    EXPECT_EQ(moves->local_players(), PlayerSet::from_mask(0b100));
    EXPECT_EQ(names_seen_by(stays), ":1 :2 :4 ");
    EXPECT_TRUE(rig.agrees());
}

TEST(Lobby, IsNeededToChangeTheMatch) {
    Rig rig;
    rig.host({});
    EXPECT_THAT(rig.set_match({}).error().message, HasSubstr("HostOptions::lobby"));
}

TEST(Lobby, AClientThatIsHeardButNeverAnswersTheNewSettingsIsDropped) {
    Rig rig{good_network};
    Node& host =
        rig.host({.match = {.players = 3}, .local = {.timeout = 1s, .lobby_timeout = 1s}, .lobby = true});
    Node& honest = rig.admit(rig.join());
    Node& mute = rig.admit(rig.join());
    mute.after_update = [&] { void(mute->send_message("still here")); };
    mute.tap.edit = [](const Packet& packet) { return packet.bytes.at(0) != std::byte{3}; }; // JoinRequest
    ASSERT_TRUE(rig.set_match({.players = 3}));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_to(honest, 10));
    EXPECT_THAT(host.notices_of(Kind::peer_left).at(0).message, HasSubstr("got no further with loading"));
    EXPECT_LT(rig.network.now(), 4s);
}

} // namespace lobby_test
