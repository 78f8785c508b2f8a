// A save knows who was playing.
#include "net/support/migrating_match.hpp"

#include <retick/net/sync_test.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

namespace resume_test {

using namespace rig;
using Kind = Notice::Kind;

LocalOptions named(const char* name) {
    return {.profile = {name}};
}

/// The game from a save of three players, in the order of their slots.
Game saved_game(const std::array<const char*, 3>& names) {
    Rig rig{at_80_ms};
    rig.host({.match = {.players = 3, .end_tick = Tick{50}}, .local = named(names[0])});
    rig.admit(rig.join({.local = named(names[1])}));
    rig.admit(rig.join({.local = named(names[2])}));
    EXPECT_TRUE(rig.finishes());
    Game game = test_game::make_game({});
    EXPECT_TRUE(world_from_bytes(*world_to_bytes(rig[2]->confirmed_world()), game.world));
    EXPECT_EQ(hash(game.world), hash(rig[0]->world()));
    return game;
}

/// Who joins and who leaves on the match's first tick.
std::pair<std::uint64_t, std::uint64_t> first_changes(const Node& node) {
    const TickInputs& inputs = node.confirmed.begin()->second.inputs;
    return {inputs.players(PlayerStatus::joined).mask(), inputs.players(PlayerStatus::left).mask()};
}

TEST(SavedPlayers, NobodyJoinsTwiceWithDefaultOptions) {
    for (const bool sends : {false, true}) {
        const Game game = saved_game({"", "", ""});
        Rig rig{at_80_ms};
        rig.host({.match = {.players = 3, .end_tick = Tick{90}}, .send_world = sends}, game);
        rig.join({}, sends ? std::nullopt : std::optional{game});
        rig.join({.local = {.record = {.to_memory = true}}}, sends ? std::nullopt : std::optional{game});
        ASSERT_TRUE(rig.run_out());
        EXPECT_EQ(first_changes(rig[2]), std::pair(std::uint64_t{0}, std::uint64_t{0}));
        const Result<World> last =
            verify_replay(rig[2]->recording()->bytes, game.world, game.step, {.end_tick = Tick{90}});
        ASSERT_TRUE(last) << last.error().message;
        EXPECT_EQ(hash(*last), hash(rig[0]->world()));
    }
}

TEST(SavedPlayers, EachNameGetsItsSlotAndANewcomerAnother) {
    Rig rig{at_80_ms};
    rig.host({.match = {.players = 4}, .local = named("Cy"), .send_world = true, .lobby = true},
             saved_game({"Ann", "Bo", "Cy"}));
    EXPECT_EQ(rig[0]->local_players().mask(), 0b0100U);
    EXPECT_EQ(rig.admit(rig.join({.local = named("Dee")}))->local_players().mask(), 0b1000U);
    EXPECT_EQ(rig.admit(rig.join({.local = named("Eve")})).reason(), EndReason::full);
    EXPECT_EQ(rig.admit(rig.join({.local = named("Bo")}))->local_players().mask(), 0b0010U);
    ASSERT_TRUE(rig[0]->start());
    ASSERT_TRUE(rig.run_to(rig[1], 60));
    EXPECT_EQ(first_changes(rig[1]), std::pair(std::uint64_t{0b1000}, std::uint64_t{0b0001}));
    EXPECT_EQ(rig.admit(rig.join({.local = named("Ann")}))->local_players().mask(), 0b0001U);
}

TEST(SavedPlayers, WithoutNamesANewcomerTakesASavedSlotOnlyIfNoOtherIsFree) {
    Rig rig{at_80_ms};
    rig.host({.match = {.players = 4}, .send_world = true, .lobby = true}, saved_game({"", "", ""}));
    EXPECT_EQ(rig.admit(rig.join())->local_players().mask(), 0b1000U);
    EXPECT_EQ(rig.admit(rig.join({.wanted_slots = PlayerSet::from_mask(0b100)}))->local_players().mask(),
              0b0100U);
    EXPECT_EQ(rig.admit(rig.join())->local_players().mask(), 0b0010U);
}

TEST(SavedPlayers, InALobbyReseatsThePeersAndSurvivesAMigrationALateJoinASecondSaveAndARematch) {
    Rig rig{at_80_ms};
    const MatchSettings match{.players = 5, .end_tick = Tick{300}};
    rig.host(
        {.match = match, .local = named("Dee"), .send_world = true, .lobby = true, .migrate_host = true});
    for (const char* name : {"Cy", "Ann", "Bo"}) {
        rig.admit(rig.join({.local = named(name)}));
    }
    ASSERT_TRUE(rig[0]->set_match(saved_game({"Ann", "Bo", "Cy"}), match));
    rig.run_for(2s);
    for (const auto& [node, slots] : {std::pair{0U, 0b1000U}, {1U, 0b0100U}, {2U, 0b0001U}, {3U, 0b0010U}}) {
        EXPECT_EQ(rig[node]->local_players().mask(), slots);
    }
    rig[0]->leave();
    rig.run_for(2s);
    ASSERT_TRUE(rig[1]->start());
    ASSERT_TRUE(rig.run_to(rig[2], 60));
    EXPECT_EQ(first_changes(rig[2]), std::pair(std::uint64_t{0}, std::uint64_t{0}));
    Node& late = rig.join_at(rig[2]->roster()[0].address, {.local = named("Eve")});
    ASSERT_TRUE(rig.run_until([&] { return !rig[1].notices_of(Kind::finished).empty(); }));
    EXPECT_EQ(hash(late->world()), hash(rig[1]->world()));
    EXPECT_EQ(*world_to_bytes(late->world()), *world_to_bytes(rig[1]->world()));
    EXPECT_EQ(late->world().players().mask(), 0b1111U);

    ASSERT_TRUE(rig.set_match(rig[1]->settings()) && rig[1]->start());
    ASSERT_TRUE(rig.run_until([&] { return !rig[2].confirmed.empty(); }));
    EXPECT_EQ(first_changes(rig[2]), std::pair(std::uint64_t{0b1111}, std::uint64_t{0}));
}

TEST(SavedPlayers, ARematchUnderANewHostStartsFromTheWorldThatWasSentOrIsRefused) {
    for (const auto& [has_factory, comes_late] : {std::pair{false, false}, {true, false}, {true, true}}) {
        Rig rig{at_80_ms};
        const Game saved = saved_game({"", "", ""});
        rig.host({.match = {.players = 3, .end_tick = saved.world.tick() + 120},
                  .send_world = true,
                  .lobby = true,
                  .migrate_host = true},
                 saved);
        ASSERT_TRUE(!comes_late || rig[0]->start());
        rig.run_for(100ms);
        Node& heir =
            rig.admit(rig.join({}, has_factory ? std::nullopt : std::optional{test_game::make_game({})}));
        ASSERT_TRUE(comes_late || rig[0]->start());
        ASSERT_TRUE(rig.run_until([&] { return !heir.notices_of(Kind::finished).empty(); }));
        rig[0]->leave();
        rig.run_for(2s);
        ASSERT_TRUE(heir->is_host() && heir->set_ready(true));
        rig.run_for(100ms);
        const Result<> started = heir->start();
        ASSERT_EQ(static_cast<bool>(started), !comes_late);
        if (started) {
            ASSERT_TRUE(rig.run_until([&] { return !heir.notices_of(Kind::match_changed).empty(); }));
            EXPECT_EQ(hash(heir->confirmed_world()), hash(saved.world));
        }
    }
}

TEST(SavedPlayers, ASaveWithMorePlayersThanTheMatchIsRefused) {
    SimulatedNetwork network{1};
    auto listener = network.listen();
    EXPECT_EQ(Session::host(listener, saved_game({"", "", ""})).error().message,
              "the starting world has player 2, in a match of 2");
}

TEST(SavedPlayers, TheSyncTestDoesNotHaveTheSavedPlayersJoin) {
    const Game game = saved_game({"", "", ""});
    SyncTest test{game, {.players = 4}};
    PlayerSet joined;
    ASSERT_TRUE(test.run(
        1, [&](const World&, TickInputs& inputs) { joined = inputs.players(PlayerStatus::joined); }));
    EXPECT_EQ(joined.mask(), 0b1000U);
}

} // namespace resume_test
