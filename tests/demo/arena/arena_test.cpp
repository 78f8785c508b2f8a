// The arena's rules, its grid and its bots.
#include "arena/bots.hpp"
#include "arena/events.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/hash.hpp>

#include <gmock/gmock.h>

#include <set>

namespace arena_test {

using namespace arena;
using retick::PlayerStatus;
using retick::World;

struct ArenaRun {
    ArenaRun(const Settings& settings, int players)
        : game(settings), inputs(simulation.first_inputs(players)) {}

    void run(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            simulation.step(world, inputs, {.events = &events});
            inputs.next_tick();
        }
    }

    void run_bots(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            set_bot_inputs(inputs, game.settings().seed, world.tick());
            run(1);
        }
    }

    Entity ship(std::uint8_t player) {
        Entity found;
        world.each(game.filters().ships, [&](Entity entity, const Ship& each) {
            found = each.player.index == player ? entity : found;
        });
        return found;
    }

    template <class T>
    [[nodiscard]] int count() const {
        int found = 0;
        for (const auto event : events) {
            found += event.as<T>() ? 1 : 0;
        }
        return found;
    }

    Arena game;
    World world = game.make_world();
    retick::Simulation simulation{step, game};
    retick::TickInputs inputs;
    retick::EventList events;
};

TEST(ArenaGrid, FindsWhatASearchOfEveryRockFinds) {
    retick::Random random{1};
    const auto point = [&] { return Vec2{random.between(-50, 850), random.between(-50, 550)}; };
    Grid grid;
    grid.reset({800, 500});
    std::vector<std::pair<Vec2, int>> rocks;
    for (std::uint32_t i = 0; i < 300; ++i) {
        const Vec2 at = point();
        rocks.emplace_back(at, random.between(1, largest_rock));
        grid.insert({i, 1}, at, rocks.back().second);
    }
    for (int radius = 0; radius < 200; ++radius) {
        const Vec2 at = point();
        std::multiset<std::uint32_t> found;
        std::multiset<std::uint32_t> expected;
        grid.each_touching(at, radius, [&](Entity rock) { found.insert(rock.index); });
        for (std::uint32_t i = 0; i < rocks.size(); ++i) {
            if (length(rocks[i].first - at) < radius + rocks[i].second) {
                expected.insert(i);
            }
        }
        ASSERT_EQ(found, expected);
    }
}

TEST(ArenaBots, IdleAtFirstAndThenChangeAboutEverySixthTick) {
    int changes = 0;
    for (Tick tick{0}; tick < Tick{6030}; ++tick) {
        const Input input = bot_input(5, {3}, tick);
        EXPECT_EQ(input == Input{}, tick < Tick{30});
        changes += input != bot_input(5, {3}, tick - 1) ? 1 : 0;
    }
    EXPECT_NEAR(changes, 1000, 90);
}

TEST(Bots, NoneOfSixtyFourRepeatsAnotherAtAnyLag) {
    std::set<std::vector<int>> openings;
    for (const PlayerId player : retick::PlayerSet::first(retick::max_player_slots)) {
        std::vector<int> turns;
        for (Tick tick{100}; turns.size() < 12; ++tick) {
            if (const Input input = bot_input(5, player, tick); input != bot_input(5, player, tick - 1)) {
                turns.push_back(input.turn);
            }
        }
        for (auto first = turns.begin(); first + 6 <= turns.end(); ++first) {
            EXPECT_TRUE(openings.emplace(first, first + 6).second) << player;
        }
    }
}

TEST(Arena, TheSeedAndThePlayersDecideTheMatch) {
    const auto hash = retick::hash(play_bots({.seed = 1}, 2, 200));
    EXPECT_EQ(hash, retick::hash(play_bots({.seed = 1}, 2, 200)));
    EXPECT_NE(hash, retick::hash(play_bots({.seed = 2}, 2, 200)));
    EXPECT_NE(hash, retick::hash(play_bots({.seed = 1}, 3, 200)));
}

TEST(Arena, NothingButTheWorldCarriesOverFromOneStepToTheNext) {
    ArenaRun match{{}, 4};
    for (int i = 0; i < 300; ++i) {
        match.simulation = {step, match.game};
        match.world = World{match.world};
        match.run_bots(1);
    }
    EXPECT_EQ(retick::hash(match.world), retick::hash(play_bots({}, 4, 300)));
}

TEST(Arena, BotsBreakRocksWreckShipsAndScore) {
    for (const int players : {2, 16, 64}) {
        ArenaRun match{{}, players};
        for (int second = 0; second < 30; ++second) {
            match.run_bots(60);
            EXPECT_GE(match.world.count(match.game.filters().rocks), 110U);
            EXPECT_LT(match.world.size(), match.world.schema().max_entities() * 3 / 4);
        }
        EXPECT_GT(match.count<RockBroken>(), 20);
        EXPECT_GT(match.count<ShipWrecked>(), 0);
        EXPECT_GT(match.world.singleton<HighScore>().score, 200);
    }
}

TEST(Arena, AShotShipIsWreckedScoresForTheShooterAndComesBackShielded) {
    ArenaRun duel{{.entities = 0}, 2};
    duel.run(160);
    const Entity victim = duel.ship(1);
    duel.world.set(victim, Position{duel.world.get<Position>(duel.ship(0)).at + Vec2{200, 0}});
    const int score_before = duel.world.get<Ship>(duel.ship(0)).score;
    duel.inputs.set_input({0}, Input{.fire = true});
    duel.run(110);
    ASSERT_TRUE(duel.world.has<Wrecked>(victim));
    EXPECT_GE(duel.world.get<Ship>(duel.ship(0)).score, score_before + 100);
    duel.run(100);
    EXPECT_FALSE(duel.world.has<Wrecked>(victim));
    EXPECT_TRUE(duel.world.has<Shielded>(victim));
    EXPECT_EQ(duel.world.get<Health>(victim).points, full_health);
}

TEST(Arena, APlayerWhoComesBackHasItsScoreAndANewPilotHasNot) {
    ArenaRun match{{.entities = 0}, 2};
    match.run(1);
    match.world.get<Ship>(match.ship(1)).score = 70;
    for (const bool is_new : {false, true}) {
        match.inputs.set_status({1}, PlayerStatus::left);
        match.run(600);
        EXPECT_EQ(match.world.count(match.game.filters().flying_ships), 1U);
        if (is_new) {
            match.inputs.add_host_command(NewPilot{{1}});
        }
        match.inputs.set_status({1}, PlayerStatus::joined);
        match.run(1);
        EXPECT_EQ(match.world.count(match.game.filters().flying_ships), 2U);
        EXPECT_EQ(match.world.get<Ship>(match.ship(1)).score, is_new ? 0 : 70);
    }
}

TEST(Arena, BotsInEmptySlotsFlyAsPlayersWithTheirInputsWould) {
    ArenaRun match{{.bots = 3}, 3};
    for (const PlayerId player : retick::PlayerSet::first(3)) {
        match.inputs.set_status(player, PlayerStatus::absent);
    }
    match.run(600);
    EXPECT_EQ(retick::hash(match.world), retick::hash(play_bots({}, 3, 600)));
}

TEST(Arena, UnderTheFirstRulesAShipGoesWithItsPlayerEvenWhileItsBulletsFly) {
    ArenaRun match{{.keeps_scores = false}, 2};
    match.inputs.set_input({1}, Input{.turn = -128, .fire = true});
    match.run(100);
    match.inputs.set_status({1}, PlayerStatus::left);
    match.run(100);
    EXPECT_FALSE(match.ship(1));
    match.inputs.set_status({1}, PlayerStatus::joined);
    match.run(1);
    EXPECT_TRUE(match.ship(1));
    EXPECT_EQ(match.world.count(match.game.filters().ships), 2U);
}

TEST(Arena, RocksThatMeetHeadOnBounceApart) {
    ArenaRun match{{.entities = 0}, 1};
    const Entity left = match.world.create(Rock{10}, Position{{100, 100}}, Velocity{{1, 0}});
    const Entity right = match.world.create(Rock{10}, Position{{150, 100}}, Velocity{{-1, 0}});
    match.run(40);
    EXPECT_NEAR(match.world.get<Velocity>(left).per_tick.x.to_double(), -1, 1e-6);
    EXPECT_NEAR(match.world.get<Velocity>(right).per_tick.x.to_double(), 1, 1e-6);
}

TEST(Arena, HoldsAHundredThousandRocks) {
    ArenaRun match{{.entities = 100'000}, 2};
    match.run_bots(3);
    EXPECT_GE(match.world.count(match.game.filters().rocks), 99'990U);
}

} // namespace arena_test
