// Only the host has the starting world, as when it resumes a save.
#include "net/support/match_harness.hpp"

#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

namespace send_world_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

Game game_with_a_blank_world(const Rules& rules) {
    Game game = test_game::make_game(rules);
    game.world = World{game.world.schema()};
    return game;
}

TEST(SendWorld, GivesTheHostsWorldToWhoeverLacksItInTheLobbyOrLate) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Rules rules{.rocks = 3000, .start = Tick{777}};
        Rig rig{bad_network, rules, seed};
        Node& host =
            rig.host({.match = {.players = 4, .end_tick = Tick{1100}}, .start_with = 3, .send_world = true});
        Node& early = rig.join({.local = {.track_entities = true}}, game_with_a_blank_world(rules));
        std::ptrdiff_t entities = 0;
        early.after_update = [&] {
            entities +=
                std::ssize(early->entity_changes().appeared) - std::ssize(early->entity_changes().vanished);
        };
        Node& same = rig.join();
        ASSERT_TRUE(rig.run_to(host, 30));
        Node& late = rig.join({}, game_with_a_blank_world(rules));
        ASSERT_TRUE(rig.finishes());
        EXPECT_EQ(host.confirmed.at(rules.start).inputs.players().size(), 3);
        EXPECT_EQ(early.confirmed.begin()->first, rules.start);
        EXPECT_EQ(entities, std::ssize(early->world()));
        EXPECT_GT(late->join_progress().total_bytes, 48'000U);
        EXPECT_EQ(same->join_progress().total_bytes, 0U);
    }
}

TEST(SendWorld, DoesNotWaitForASpectator) {
    const Rules rules{.rocks = 20'000};
    Rig rig{good_network, rules};
    Node& host = rig.host({.match = {.end_tick = Tick{300}}, .send_world = true});
    Node& watcher = rig.admit(rig.join({.local_players = 0}, game_with_a_blank_world(rules)));
    rig.join();
    ASSERT_TRUE(rig.run_to(host, 1));
    EXPECT_LT(watcher->state(), SessionState::running);
    EXPECT_TRUE(rig.finishes());
}

TEST(SendWorld, StartsAgainWhenTheMatchChangesHalfway) {
    for (int wait = 0; wait < 900; wait += 60) {
        Rig rig{bad_network, {.rocks = 2000}, std::uint64_t(wait)};
        Node& host = rig.host({.send_world = true, .lobby = true});
        Node& client = rig.admit(rig.join({}, game_with_a_blank_world(rig.rules)));
        rig.run_for(std::chrono::milliseconds{wait});
        rig.rules.rocks = 1990;
        ASSERT_TRUE(rig.set_match({}) && host->start());
        ASSERT_TRUE(rig.run_to(client, 10)) << client.message();
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(SendWorld, IsOffByDefaultAndNeverExcusesAnotherSchema) {
    Rig plain{good_network};
    plain.host({});
    EXPECT_EQ(plain.admit(plain.join({}, game_with_a_blank_world({}))).reason(), EndReason::wrong_world);

    Rig rig{good_network};
    rig.host({.send_world = true});
    Game other = test_game::make_game({});
    other.world = World{SchemaBuilder{}.components<test_game::Rock>().build({})};
    EXPECT_EQ(rig.admit(rig.join({}, other)).reason(), EndReason::wrong_schema);
}

struct Resume : testing::Test {
    Resume() {
        Rig first{good_network};
        first.fill({.players = 3, .end_tick = Tick{100}});
        EXPECT_TRUE(first.finishes());
        EXPECT_TRUE(world_from_bytes(*world_to_bytes(first[1]->confirmed_world()), saved.world));
    }

    static std::size_t pawns_in(const World& world) {
        std::size_t count = 0;
        for (std::uint32_t index = 0; index < 500; ++index) {
            for (std::uint32_t generation = 1; generation < 100; ++generation) {
                count += world.has<test_game::Pawn>({index, generation}) ? 1U : 0U;
            }
        }
        return count;
    }

    Game saved = test_game::make_game({});
    const MatchSettings match{.players = 3, .end_tick = Tick{200}, .resumed_players = PlayerSet::first(3)};
};

TEST_F(Resume, EndsAsIfTheMatchHadNeverStopped) {
    Rig whole{good_network};
    whole.fill({.players = 3, .end_tick = Tick{200}});
    ASSERT_TRUE(whole.finishes());

    Rig rig{bad_network};
    rig.host({.match = match, .send_world = true, .wanted_slots = PlayerSet::from_mask(0b010)}, saved);
    rig.join({.wanted_slots = PlayerSet::from_mask(0b100)});
    rig.join({.wanted_slots = PlayerSet::from_mask(0b001)});
    ASSERT_TRUE(rig.run_out());
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node.reason(), EndReason::finished);
        EXPECT_EQ(hash(node->world()), hash(whole[0]->world()));
        EXPECT_TRUE(node.notices_of(Kind::players_joined).empty());
    }
}

TEST_F(Resume, LetsTheStepSeeThoseWhoDidNotComeBackLeave) {
    Rig rig{good_network};
    MatchSettings roomier = match;
    roomier.players = 4;
    Node& host = rig.host({.match = roomier, .start_with = 3, .send_world = true}, saved);
    rig.join({.wanted_slots = PlayerSet::from_mask(0b0100)});
    rig.join({.wanted_slots = PlayerSet::from_mask(0b1000)});
    ASSERT_TRUE(rig.run_until([&] { return host->state() == SessionState::running; }));
    rig.join({.local_players = 0});
    ASSERT_TRUE(rig.run_out());
    const TickInputs& first = rig[1].confirmed.at(Tick{100}).inputs;
    EXPECT_EQ(first.players(PlayerStatus::present), PlayerSet::from_mask(0b0101));
    EXPECT_EQ(first.players(PlayerStatus::left), PlayerSet::from_mask(0b0010));
    EXPECT_EQ(first.players(PlayerStatus::joined), PlayerSet::from_mask(0b1000));
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node.reason(), EndReason::finished);
        EXPECT_EQ(pawns_in(node->world()), 3U);
    }
}

TEST_F(Resume, RefusesPlayersOutsideTheMatch) {
    SimulatedNetwork network{1};
    auto wire = network.listen();
    EXPECT_THAT(
        Session::host(wire, saved, {.match = {.resumed_players = PlayerSet::first(3)}}).error().message,
        HasSubstr("resumed_players has player 2, in a match of 2"));
}

} // namespace send_world_test
