// The match survives its host.
#include "net/support/migrating_match.hpp"
#include "net/support/watched_players.hpp"

#include <gmock/gmock.h>

namespace host_migration_test {

using namespace rig;
using Kind = Notice::Kind;
using Match = MigratingMatch;
using testing::HasSubstr;

void record_slowest(const std::string& name, Time time) {
    testing::Test::RecordProperty(name + "_milliseconds", std::to_string(time / 1ms));
}

HostOptions in_mode(std::uint64_t seed) {
    const bool is_lockstep = seed % 2 == 0;
    return {.match = {.prediction_window = is_lockstep ? 0 : 8,
                      .input_delay = is_lockstep ? 8 : 2,
                      .replace_late_inputs = seed % 4 < 2,
                      .adaptive_delay = seed % 3 == 0},
            .local_players = seed % 5 == 0 ? 0 : 1};
}

TEST(HostMigration, AVoterWhoseLogComesTooLateStillJoinsTheWinner) {
    Match match{4};
    bool has_dropped = false;
    for (const std::size_t voter : {2U, 3U}) {
        match[voter].tap.edit = [&](const Packet& packet) {
            const bool is_log_end = packet.channel == Channel::control && packet.bytes.at(0) == std::byte{34};
            return !is_log_end || std::exchange(has_dropped, true);
        };
    }
    match[1].tap.wire.set_conditions(at_80_ms, outage);
    match.run_for(200ms);
    match[0].crash();
    match.run_for(100ms);
    match[1].tap.wire.set_conditions(at_80_ms);
    ASSERT_TRUE(match.finishes({&match[0]}));
    EXPECT_TRUE(has_dropped);
}

/// As a page does when it is closed.
TEST(HostMigration, ALoneClientTakesOverFromAHostThatHasOneUpdateLeftAfterLeave) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Match match{
            2, {.latency = std::chrono::milliseconds{10 * seed}}, seed, {.match = in_mode(seed).match}};
        ASSERT_TRUE(seed % 6 != 5 || match[0]->set_paused(true));
        match.run_for(std::chrono::milliseconds{20 * seed});
        match[0]->leave();
        match[0].after_update = [&] { match[0].next_frame = Time::max(); };
        ASSERT_TRUE(match.run_until([&] { return match[1]->is_host(); }, 3s));
        void(match[1]->set_paused(false));
        EXPECT_TRUE(match.finishes({&match[0]}));
    }
}

TEST(HostMigration, AfterACrashTheOthersPlayOnWithinThreeSeconds) {
    for (const auto& [name, conditions] : {std::pair{"clean", at_80_ms}, {"lossy", bad_network}}) {
        Time slowest{};
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            SCOPED_TRACE(seed);
            Match match{3 + static_cast<int>(seed % 4), conditions, seed, in_mode(seed)};
            match[0].crash();
            slowest = std::max(slowest, match.time_to_play_on(match[0]));
            match.expect_only_lost({&match[0]});
            EXPECT_TRUE(match[1]->is_host());
            EXPECT_EQ(match[2].notices_of(Kind::host_changed).at(0).peer, PeerId{1});
            EXPECT_EQ(match[2]->peers()[0].peer, PeerId{1});
        }
        record_slowest(name, slowest);
        EXPECT_LT(slowest, 3s);
    }
}

TEST(HostMigration, AHostThatLeavesHandsOverWithinHalfASecond) {
    Time slowest{};
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Match match{2 + static_cast<int>(seed % 4), at_80_ms, seed, in_mode(seed)};
        match[0].after_update = {};
        match.run_for(500ms);
        match[0]->leave();
        const Time began = match.network.now();
        ASSERT_TRUE(match.run_until([&] {
            return std::ranges::all_of(match.nodes, [&](const Node& node) {
                return &node == &match[0] || node->host_peer() == PeerId{1};
            });
        }));
        slowest = std::max(slowest, match.network.now() - began);
        match.expect_only_lost({&match[0]});
        EXPECT_EQ(match[0].reason(), EndReason::left);
    }
    record_slowest("handover", slowest);
    EXPECT_LT(slowest, 500ms);
}

TEST(HostMigration, AHostThatLeavesLosesNoneOfItsOwnCommands) {
    Match match{3};
    match.send_host_command(match[0], 50);
    match.send_command(match[0], PlayerId{0}, 50);
    match[0]->leave();
    match.expect_only_lost({&match[0]});
    EXPECT_EQ(match.commands_confirmed(match[0]), match[0].commands_sent.at(PlayerId{0}) + 1);
}

TEST(HostMigration, SurvivesASecondLossAtAnyMomentOfTheFirst) {
    Time slowest{};
    for (int later = 0; later <= 1800; later += 45) {
        for (const std::size_t second : {1U, 2U}) {
            SCOPED_TRACE(std::to_string(later) + " ms later, peer " + std::to_string(second));
            Match match{
                4, at_80_ms, std::uint64_t(later), {.match = {.replace_late_inputs = later % 2 == 0}}};
            match[0].crash();
            match.run_for(std::chrono::milliseconds{later});
            match[second].crash();
            slowest = std::max(slowest, second == 1 ? match.time_to_play_on(match[1]) : Time{});
            match.expect_only_lost({&match[0], &match[second]});
        }
    }
    record_slowest("second_loss", slowest);
    EXPECT_LT(slowest, 3s);
}

TEST(HostMigration, AFreezeOfAnyLengthLeavesOneMatch) {
    for (int freeze = 800; freeze <= 1500; freeze += 20) {
        SCOPED_TRACE(freeze);
        Match match{4, at_80_ms, std::uint64_t(freeze)};
        match[3].tap.wire.set_conditions({.latency = 120ms});
        match.run_for(500ms);
        match[0].next_frame += std::chrono::milliseconds{freeze};
        match.run_for(6s);
        match[0].reason() == EndReason::host_replaced ? match.expect_only_lost({&match[0]})
                                                      : match.expect_only_lost({});
    }
}

TEST(HostMigration, APeerWhoseOwnLinkDiedIsToldSoAndHostsNothing) {
    for (const std::size_t victim : {0U, 1U, 2U}) {
        for (const bool can_hear : {false, true}) {
            SCOPED_TRACE(victim);
            Match match{3, at_80_ms, 1, {.match = {.replace_late_inputs = true}}};
            Node& cut = match[victim];
            cut.tap.wire.set_conditions(outage, can_hear ? at_80_ms : outage);
            match.expect_only_lost({&cut});
            EXPECT_TRUE(cut.notices_of(Kind::host_changed).empty());
            if (!can_hear) {
                EXPECT_EQ(cut.reason(), EndReason::cut_off);
                EXPECT_THAT(cut.message(), HasSubstr("own connection"));
            }
        }
    }
}

TEST(HostMigration, NeedsASecondPeerToTellALostHostFromALostLink) {
    Match alone{2};
    alone[0].crash();
    ASSERT_TRUE(alone.run_out());
    EXPECT_EQ(alone[1].reason(), EndReason::timed_out);

    Match watched{2};
    ASSERT_TRUE(watched.run_to(watched.join({.local_players = 0}), 200));
    watched[0].crash();
    watched.expect_only_lost({&watched[0]});
}

TEST(HostMigration, AHostThatComesBackFromAnOutageDoesNotPlayOnBesideItsSuccessor) {
    for (int length = 1500; length <= 2900; length += 100) {
        for (const int players : {2, 4}) {
            SCOPED_TRACE(std::to_string(length) + " ms, " + std::to_string(players) + " players");
            Match match{players, at_80_ms, std::uint64_t(length), {.match = {.replace_late_inputs = true}}};
            ASSERT_TRUE(match.run_to(match.join({.local_players = 0}), 200));
            match[0].tap.wire.set_conditions(outage);
            match.run_for(500ms);
            ASSERT_TRUE(match[1]->send_message("this arrives late, and proves nothing"));
            match.run_for(std::chrono::milliseconds{length - 500});
            match[0].tap.wire.set_conditions(at_80_ms);
            match.expect_only_lost({});
            EXPECT_FALSE(match[0]->is_host());
        }
    }
}

TEST(HostMigration, AShortOutageOfOneClientChangesNothing) {
    Match match{3};
    match[1].tap.wire.set_conditions(outage);
    match.run_for(2500ms);
    match[1].tap.wire.set_conditions(at_80_ms);
    match.expect_only_lost({});
    EXPECT_TRUE(match[0]->is_host());
}

TEST(HostMigration, TheNewHostTakesTheLongestLogThoughItsOwnIsShort) {
    Match match{4, at_80_ms, 1, {.match = {.replace_late_inputs = true}}};
    match[1].tap.wire.set_conditions(outage);
    match.run_for(700ms);
    match[0].crash();
    match[1].tap.wire.set_conditions(at_80_ms);
    ASSERT_GT(match[2]->confirmed_world().tick() - match[1]->confirmed_world().tick(), 20);
    match.expect_only_lost({&match[0]});
    EXPECT_TRUE(match[1]->is_host());
}

TEST(HostMigration, CarriesOverTokensSpectatorsAPauseAndMessages) {
    Match match{4, at_80_ms, 1, {.local = {.timeout = 2s}}};
    Node& watcher = match.join({.local_players = 0, .local = {.profile = {"watcher"}}});
    Node& dropped = match[3];
    dropped.crash();
    ASSERT_TRUE(match.run_until([&] { return !match[1].notices_of(Kind::players_left).empty(); }));
    ASSERT_TRUE(match[0]->set_paused(true));
    match.run_for(1s);
    const std::optional<Tick> paused_on = match[0]->paused_on();
    match[0].crash();
    ASSERT_TRUE(match.run_until([&] { return match[1]->is_host(); }));
    ASSERT_TRUE(match[2]->send_message("still here"));
    match.run_for(3s);
    for (const Node* node : {&match[1], &match[2], &watcher}) {
        EXPECT_EQ((*node)->paused_on(), paused_on);
        EXPECT_EQ((*node)->confirmed_world().tick(), paused_on);
        ASSERT_EQ((*node)->roster().size(), 3U);
        EXPECT_EQ((*node)->roster()[2].profile.name, "watcher");
    }
    EXPECT_EQ(watcher.letters.at(0).text, "still here");

    const PeerAddress address = watcher->roster()[0].address;
    const Node& stranger = match.admit(match.join_at(address));
    EXPECT_EQ(stranger.reason(), EndReason::full) << "both empty slots are held";
    const Node& misled = match.admit(match.join_at(watcher->roster()[1].address));
    EXPECT_THAT(misled.message(), HasSubstr("not the host"));
    const Node& back = match.admit(match.join_at(address, {.token = dropped->rejoin_token()}));
    EXPECT_EQ(back->local_players(), dropped->local_players());
    ASSERT_TRUE(match[1]->set_paused(false));
    EXPECT_TRUE(match.finishes({&match[0], &dropped, &stranger, &misled}));
    EXPECT_EQ(watcher.fresh_starts, 1);
}

TEST(HostMigration, KeepsAClientThatWasStillJoining) {
    for (int later = 150; later <= 900; later += 50) {
        SCOPED_TRACE(later);
        Match match{4, at_80_ms, 1, {.start_with = 3}};
        Node& late = match.admit(match.join());
        match.send_command(late, PlayerId{3}, 10);
        match.run_for(std::chrono::milliseconds{later});
        match[0].crash();
        ASSERT_TRUE(match.finishes({&match[0]}));
        EXPECT_EQ(match.commands_confirmed(late), 1U);
    }
}

TEST(HostMigration, WorksInTheLobbyAndBetweenMatches) {
    Rig rig{at_80_ms};
    rig.host({.match = {.players = 5, .end_tick = Tick{50}}, .lobby = true, .migrate_host = true});
    for (int client = 0; client < 4; ++client) {
        rig.admit(rig.join());
    }
    for (std::size_t lost = 0; lost < 2; ++lost) {
        rig.run_for(1s);
        rig[lost].crash();
        rig.run_for(12s);
        Node& host = rig[lost + 1];
        ASSERT_TRUE(host->is_host());
        ASSERT_TRUE(lost == 0 || rig.set_match({.players = 3, .end_tick = Tick{50}}));
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_until([&] { return host.notices_of(Kind::finished).size() == lost + 1; }));
        EXPECT_EQ(rig[4].notices_of(Kind::finished).size(), lost + 1);
        EXPECT_EQ(rig[4].confirmed.at(Tick{}).inputs.players().size(), 4 - int(lost));
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(HostMigration, WorksAtAnyMomentOfAChangeOfMatch) {
    for (int later = 0; later <= 200; later += 25) {
        for (const bool crashes : {true, false}) {
            SCOPED_TRACE(std::to_string(later) + (crashes ? " ms until the crash" : " ms until it leaves"));
            Rig rig{at_80_ms};
            const MatchSettings match{.players = 3, .end_tick = Tick{50}};
            rig.host({.match = match, .send_world = !crashes, .lobby = true, .migrate_host = true});
            rig.admit(rig.join());
            rig.admit(rig.join());
            rig.run_for(1s);
            ASSERT_TRUE(rig[0]->set_match(test_game::make_game({.start = Tick{crashes ? 0 : 7}}), match));
            rig.run_for(std::chrono::milliseconds{later});
            crashes ? rig[0].crash() : rig[0]->leave();
            rig.run_for(crashes ? 12s : 3s);
            ASSERT_TRUE(rig[1]->is_host() && rig[1]->start()) << rig[1].message();
            ASSERT_TRUE(rig.run_until([&] { return !rig[2].notices_of(Kind::finished).empty(); }));
            EXPECT_EQ(rig[2].confirmed.begin()->first, Tick{crashes ? 0 : 7});
            EXPECT_EQ(hash(rig[2]->world()), hash(rig[1]->world()));
        }
    }
}

TEST(HostMigration, AClientThatLeavesMeanwhileStillVotes) {
    for (int later = 0; later <= 1200; later += 150) {
        for (const int players : {3, 5}) {
            SCOPED_TRACE(std::to_string(later) + " ms later, of " + std::to_string(players));
            Match match{players};
            match[0].crash();
            match.run_for(std::chrono::milliseconds{later});
            match[1].after_update = {};
            match[1]->leave();
            EXPECT_LT(match.time_to_play_on(match[0]), 3s);
            match.expect_only_lost({&match[0], &match[1]});
            EXPECT_EQ(match[1].reason(), EndReason::left);
        }
    }
}

TEST(HostMigration, AHostWhoseClientsAllLeaveAtOncePlaysOn) {
    Match match{4};
    for (std::size_t client = 1; client < 4; ++client) {
        match[client].after_update = {};
        match[client]->leave();
    }
    match.expect_only_lost({&match[1], &match[2], &match[3]});
}

TEST(HostMigration, LosesNoPlayerOnALossyNetwork) {
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        SCOPED_TRACE(seed);
        Rig rig{{.latency = 50ms, .jitter = 10ms, .loss = 0.15}, {}, seed};
        rig.host({.match = {.players = 8, .end_tick = Tick{200}}, .migrate_host = true});
        for (int client = 0; client < 7; ++client) {
            rig.join();
        }
        ASSERT_TRUE(rig.run_to(rig[0], 30));
        rig[0].crash();
        EXPECT_TRUE(rig.finishes({&rig[0]}));
    }
}

TEST(HostMigration, DoesNotOpenAMatchThatHadAPassword) {
    HostOptions options{.start_with = 3};
    options.admit = [](const Applicant&) { return std::optional<std::string>{}; };
    Match match{4, at_80_ms, 1, options};
    match[0].crash();
    match.time_to_play_on(match[0]);
    const Node& stranger = match.admit(match.join_at(match[1]->roster()[0].address));
    EXPECT_EQ(stranger.reason(), EndReason::refused);
}

TEST(HostMigration, OneBadPeerStillCostsTheOthersNothing) {
    Match match{8, at_80_ms, 1, {.match = {.replace_late_inputs = true, .adaptive_delay = true}}};
    const WatchedPlayers others{match, 7};
    match[7].tap.wire.set_conditions({.latency = 200ms});
    match.run_for(2s);
    match[7].crash();
    match.run_for(6500ms);
    EXPECT_GE(others.speed(), 0.99);
    EXPECT_LE(others.longest_still(), 100ms);
}

TEST(HostMigration, IsRefusedOnATransportThatCannotDoIt) {
    struct Plain final : Transport {
        std::optional<TransportEvent> poll(Time /*now*/) override { return std::nullopt; }
        void send(ConnectionId /*to*/, Channel /*channel*/, std::span<const std::byte> /*message*/) override {
        }
        void flush(Time /*now*/) override {}
        void disconnect(ConnectionId /*connection*/) override {}
    } plain;
    EXPECT_THAT(Session::host(plain, test_game::make_game({}), {.migrate_host = true}).error().message,
                HasSubstr("DialSupport"));
}

} // namespace host_migration_test
