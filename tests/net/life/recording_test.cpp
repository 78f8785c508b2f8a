// A session's recordings and instant replays.
#include "net/support/migrating_match.hpp"
#include "support/folder.hpp"

#include <retick/snapshot/replay.hpp>

#include <gmock/gmock.h>

namespace recording_test {

using namespace rig;
using Kind = Notice::Kind;

Result<World> verify(const auto& source, const Rules& rules, const MatchSettings& match) {
    return verify_replay(source, test_game::make_world(rules), test_game::make_simulation(rules),
                         {.tick_rate = match.tick_rate, .end_tick = match.end_tick});
}

TEST(Recording, GivesEachMatchAFileAtItsOwnRateAndReplacesNone) {
    const support::Folder folder;
    const std::array<MatchSettings, 3> matches{{{.tick_rate = 30, .end_tick = Tick{90}, .game = to_bytes(7)},
                                                {.tick_rate = 120, .end_tick = Tick{20}},
                                                {.end_tick = Tick{5}}}};
    const std::array<Rules, 3> rules{{{}, {.analog_inputs = true}, {.rocks = 2}}};
    const LocalOptions local{.game_version = "1.4", .record = {folder / "match.replay"}};
    std::vector<Hash> results;
    {
        Rig rig{bad_network, rules[0]};
        rig.host({.match = matches[0], .local = {.game_version = "1.4"}, .lobby = true});
        Node& client = rig.admit(rig.join({.local = local}));
        for (std::size_t i = 0; i < 2; ++i) {
            rig.rules = rules.at(i);
            ASSERT_TRUE(rig.set_match(matches.at(i)) && rig[0]->start());
            ASSERT_TRUE(rig.run_until([&] { return rig[0].notices_of(Kind::finished).size() > i; }));
            EXPECT_EQ(client.notices_of(Kind::recorded).size(), i + 1);
            results.push_back(hash(client->world()));
        }
        EXPECT_EQ(client->recording()->path, folder / "match.2.replay");
    }
    Rig next{good_network, rules[2]};
    next.host({.match = matches[2], .local = local});
    next.join({.local = {.game_version = "1.4"}});
    ASSERT_TRUE(next.finishes());
    results.push_back(hash(next[0]->world()));

    for (std::size_t i = 0; const char* name : {"match.replay", "match.2.replay", "match.3.replay"}) {
        const Result<World> last = verify(std::filesystem::path{folder / name}, rules.at(i), matches.at(i));
        ASSERT_TRUE(last) << last.error().message;
        EXPECT_EQ(hash(*last), results.at(i++));
    }
    EXPECT_EQ(*read_game_info(folder / "match.replay"), (GameInfo{"1.4", to_bytes(7)}));
}

TEST(Recording, OfAHostThatWasReplacedHasNoGap) {
    MigratingMatch match{3, at_80_ms, 1, {.local = {.record = {.to_memory = true}}}};
    match[0].next_frame += 2s;
    ASSERT_TRUE(match.finishes());
    EXPECT_FALSE(match[0]->is_host());
    const Result<World> last = verify(match[0]->recording()->bytes, match.rules, match[0]->settings());
    ASSERT_TRUE(last) << last.error().message;
    EXPECT_EQ(hash(*last), hash(match[1]->world()));
}

TEST(Recording, ThatFailsIsReportedAndTheMatchGoesOn) {
    Rig rig{good_network};
    auto other = rig.network.listen(1);
    EXPECT_THAT(
        Session::host(other, test_game::make_game({}), {.local = {.record = {"no such folder/match"}}})
            .error()
            .message,
        testing::HasSubstr("does not exist"));
    if (!std::filesystem::exists("/dev/full")) {
        GTEST_SKIP() << "this system has no full disk";
    }
    rig.host({.match = {.players = 1, .end_tick = Tick{100}}, .local = {.record = {"/dev/full"}}});
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(rig[0].notices_of(Kind::recorded).size(), 1U);
    EXPECT_EQ(rig[0]->recording()->status.error().code, ErrorCode::io);
}

/// Plays it out beside the match. Each world and each event is that of the confirmed tick.
void watch(Rig& rig, Node& node, InstantReplay& replay) {
    std::map<Tick, std::pair<Hash, std::size_t>> seen;
    std::map<Tick, std::size_t> events;
    for (int frame = 0; !replay.at_end() && frame < 1000; ++frame) {
        replay.update(rig.network.now());
        seen[replay.world().tick()].first = hash(replay.world());
        for (const GameEvent& event : replay.events()) {
            ++events[event.tick];
        }
        rig.run_for(16ms);
    }
    ASSERT_TRUE(replay.at_end());
    World world = test_game::make_world(rig.rules);
    Simulation simulation = test_game::make_simulation(rig.rules);
    for (EventList raised; world.tick() < replay.world().tick(); raised.clear()) {
        const Tick tick = world.tick();
        simulation.step(world, node.confirmed.at(tick).inputs, {.events = &raised});
        EXPECT_EQ(events[tick], tick >= seen.begin()->first ? raised.size() : 0);
        EXPECT_TRUE(!seen.contains(tick + 1) || seen[tick + 1].first == hash(world));
    }
}

TEST(InstantReplay, PlaysUpToTheNewestTickWhileTheMatchGoesOn) {
    for (const std::int64_t at : {1, 100, 333, 700}) {
        Rig rig{bad_network};
        rig.fill({.end_tick = Tick{1200}}, {.keep_past = 5s});
        EXPECT_EQ(rig[1]->instant_replay(3s).error().code, ErrorCode::not_found);
        ASSERT_TRUE(rig.run_to(rig[1], at));
        const Tick newest = rig[1]->world().tick();
        InstantReplay replay = *rig[1]->instant_replay(3s);
        EXPECT_LE(replay.world().tick(), std::max(newest - 180, Tick{}));
        EXPECT_GT(replay.world().tick(), newest - 180 - 19);
        EXPECT_LE(rig[1]->instant_replay(1h)->world().tick(),
                  std::max(rig[1]->confirmed_world().tick() - 300, Tick{}));
        watch(rig, rig[1], replay);
        EXPECT_EQ(replay.world().tick(), newest);
        EXPECT_TRUE(rig.finishes());
    }
}

TEST(InstantReplay, EndsWithWhatWasConfirmedIfTheSessionGoes) {
    Rig rig{at_80_ms};
    rig.fill({}, {.keep_past = 1s});
    ASSERT_TRUE(rig.run_to(rig[1], 100));
    const Tick confirmed = rig[1]->confirmed_world().tick();
    ASSERT_GT(rig[1]->world().tick(), confirmed);
    InstantReplay replay = *rig[1]->instant_replay(1s);
    rig[1].session.reset();
    watch(rig, rig[1], replay);
    EXPECT_EQ(replay.world().tick(), confirmed);
}

} // namespace recording_test
