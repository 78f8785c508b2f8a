// What a session has accepted from the game arrives, whoever leaves and whenever the host changes.
#include "net/support/migrating_match.hpp"

#include <gmock/gmock.h>

namespace nothing_lost_test {

using namespace rig;

void pause(MigratingMatch& match) {
    for (Node& node : match.nodes) {
        node.after_update = {};
    }
    ASSERT_TRUE(match[0]->set_paused(true));
    match.run_for(1s);
}

void unpause_under_the_next_host(MigratingMatch& match) {
    ASSERT_TRUE(match.run_until([&] { return match[1]->is_host() && match[1]->set_paused(false); }));
}

TEST(NothingLost, OfAHostThatLeavesInAPause) {
    for (const int players : {2, 3, 4}) {
        for (const std::size_t size : {50U, 9000U}) {
            SCOPED_TRACE(std::to_string(players) + " players, " + std::to_string(size) + " bytes");
            MigratingMatch match{players};
            pause(match);
            match.send_command(match[0], PlayerId{0}, size);
            match.send_host_command(match[0], size);
            const std::optional<Tick> paused_on = match[0]->paused_on();
            match[0]->leave();
            match.run_for(2s);
            EXPECT_EQ(match[1]->confirmed_world().tick(), paused_on);
            unpause_under_the_next_host(match);
            match.expect_only_lost({&match[0]});
            EXPECT_EQ(match.commands_confirmed(match[0]), match[0].commands_sent.at(PlayerId{0}) + 1);
        }
    }
}

TEST(NothingLost, OfAHostThatLeavesItsLobby) {
    Rig rig{at_80_ms};
    Node& host =
        rig.host({.match = {.players = 3, .end_tick = Tick{50}}, .lobby = true, .migrate_host = true});
    rig.admit(rig.join());
    rig.admit(rig.join());
    rig.send_host_command(host, 50);
    rig.send_host_command(host, 5000);
    host->leave();
    ASSERT_TRUE(rig.run_until([&] { return rig[1]->is_host() && rig[1]->start(); }));
    ASSERT_TRUE(rig.run_to(rig[2], 50));
    EXPECT_EQ(rig.commands_confirmed(host), 2U);
}

TEST(NothingLost, OfAClientThatLeavesInAPauseWhichOutlastsTheHost) {
    for (const bool crashes : {false, true}) {
        MigratingMatch match{4};
        pause(match);
        match.send_command(match[3], PlayerId{3}, 3000);
        match[3]->leave();
        match.run_for(1s);
        ASSERT_EQ(match[3].reason(), EndReason::left);
        crashes ? match[0].crash() : match[0]->leave();
        unpause_under_the_next_host(match);
        match.expect_only_lost({&match[0], &match[3]});
        EXPECT_EQ(match.commands_confirmed(match[3]), match[3].commands_sent.at(PlayerId{3}));
    }
}

TEST(NothingLost, OfAClientThatLeavesJustBeforeTheHostCrashes) {
    for (int later = 0; later <= 400; later += 20) {
        SCOPED_TRACE(later);
        MigratingMatch match{5, at_80_ms, std::uint64_t(later)};
        match[4].after_update = {};
        match.send_command(match[4], PlayerId{4}, 50);
        match[4]->leave();
        match.run_for(std::chrono::milliseconds{later});
        match[0].crash();
        match.expect_only_lost({&match[0], &match[4]});
        EXPECT_EQ(match.commands_confirmed(match[4]), match[4].commands_sent.at(PlayerId{4}));
    }
}

TEST(NothingLost, OfALateJoinerThatLeavesBeforeItsFirstInput) {
    MigratingMatch match{3, at_80_ms, 1, {.start_with = 2}};
    Node& late = match.admit(match.join());
    match.send_command(late, PlayerId{2}, 50);
    late->leave();
    ASSERT_TRUE(match.finishes({&late}));
    EXPECT_EQ(match.commands_confirmed(late), 1U);
}

std::vector<std::string> lines_from(const Node& sender, const Node& receiver) {
    std::vector<std::string> lines;
    for (const Letter& letter : receiver.letters) {
        if (letter.from == sender->local_peer()) {
            lines.push_back(letter.text.value());
        }
    }
    return lines;
}

TEST(NothingLost, OfTheChatBetweenThoseWhoPlayOn) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        MigratingMatch match{4, seed % 4 < 2 ? at_80_ms : bad_network, seed};
        std::vector<std::string> said;
        for (int line = 0; line < 25; ++line) {
            if (line == 4) {
                match[3].next_frame += 1700ms; // it comes late to the new host
            } else if (line == 5) {
                seed % 2 == 0 ? match[0].crash() : match[0]->leave();
            }
            said.push_back(std::to_string(line));
            ASSERT_TRUE(match[1]->send_message(said.back()));
            ASSERT_TRUE(
                match[2]->send_message(said.back(), line % 2 == 0 ? std::nullopt : std::optional{PeerId{3}}));
            ASSERT_TRUE(match[3]->send_message(said.back()));
            match.run_for(200ms);
        }
        ASSERT_TRUE(match.finishes({&match[0]}));
        for (const auto& [from, to] : {std::pair{1U, 2U}, {1U, 3U}, {2U, 3U}, {3U, 1U}, {3U, 2U}}) {
            EXPECT_EQ(lines_from(match[from], match[to]), said) << from << " to " << to;
        }
        EXPECT_EQ(lines_from(match[2], match[1]).size(), 13U);
    }
}

TEST(NothingLost, ButANewcomerIsNotSentWhatWasSaidBeforeIt) {
    MigratingMatch match{3};
    ASSERT_TRUE(match[2]->send_message("before"));
    match.run_for(200ms);
    const Node& watcher = match.admit(match.join({.local_players = 0}));
    match.run_for(1s);
    match[0].crash();
    ASSERT_TRUE(match.finishes({&match[0]}));
    EXPECT_THAT(watcher.letters, testing::IsEmpty());
    EXPECT_EQ(match[1].letters.size(), 1U);
}

} // namespace nothing_lost_test
