#include "snapshot/files/helpers.hpp"
#include "support/components.hpp"

#include <retick/core/systems.hpp>
#include <retick/net/sync_test.hpp>

#include <set>

namespace sync_test_test {

using namespace retick;
using namespace files;
using sample::Input;
using support::Health;
using support::Score;
using Context = StepContext<Input>;

constexpr Entity target{1, 1};

World start_world() {
    World world{support::Scene{}.schema};
    world.create();
    world.create(Health{});
    return world;
}

TEST(SyncTest, ADeterministicGamePassesAndEndsOnTheOfflineHash) {
    const sample::Game game;
    SyncTest test{{game.world(), game.simulation()}};
    for (int i = 0; i < 100; ++i) {
        ASSERT_TRUE(succeeds(test.step(sample::inputs_at(test.world().tick()))));
    }
    EXPECT_EQ(hash(test.world()), hash(played(game, 100)));
    EXPECT_FALSE(test.fault());
}

TEST(SyncTest, AsksForEachInputOnceAndSimulatesEachTickAgainToTheDepth) {
    int asked = 0;
    int steps = 0;
    const auto step = [&](World& world, const Context& context) {
        ++steps;
        world.singleton<Score>().points += context.input({2}).push + context.joined().size() * 1000;
    };
    const auto input = [&](PlayerId player, Tick tick) {
        ++asked;
        return Input{static_cast<std::int8_t>(player.index * tick.value)};
    };
    SyncTest test{{start_world(), step, input}, {.players = 3, .rollback_depth = 4, .made_up_inputs = false}};
    ASSERT_TRUE(succeeds(test.run(10)));
    EXPECT_EQ(asked, 30);
    EXPECT_EQ(steps, 10 + (1 + 2 + 3) + 7 * 4);
    EXPECT_EQ(test.world().singleton<Score>().points, 3000 + 2 * 45);
}

TEST(SyncTest, TakesSixtyFourPlayers) {
    const auto step = [](World& world, const Context& context) {
        for (const PlayerId player : context.players()) {
            world.singleton<Score>().points += context.input(player).push;
        }
    };
    const auto input = [](PlayerId player, Tick) { return Input{static_cast<std::int8_t>(player.index)}; };
    SyncTest test{{start_world(), step, input}, {.players = max_player_slots}};
    ASSERT_TRUE(succeeds(test.run(10)));
    EXPECT_EQ(test.world().singleton<Score>().points, 10 * (63 * 64 / 2));
}

TEST(SyncTest, NamesTheTickFieldAndSystemOfStateKeptOutsideTheWorld) {
    static int hits;
    hits = 0;
    Systems<Context> systems;
    systems.add("score", [](World& world, const Context&) { ++world.singleton<Score>().points; });
    systems.add("damage", [](World& world, const Context& context) {
        if (context.tick() == Tick{411}) {
            world.get<Health>(target).points -= 10 * ++hits;
        }
    });
    systems.add("level", [](World& world, const Context&) { ++world.singleton<Score>().level; });
    SyncTest test{
        {start_world(), [&](World& world, const Context& context) { systems.run(world, context); }}};

    const Result<> result = test.run(1000);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().message,
              "tick 412: entity 1, Health.points: 90 on the first run, 80 after a rollback\n"
              "The worlds first differ after the system \"damage\".");
    EXPECT_EQ(test.fault()->tick, Tick{412});
    EXPECT_EQ(test.fault()->system, "damage");
    EXPECT_EQ(test.fault()->diff.differences.at(0).component, "Health");
    EXPECT_TRUE(fails(test.run(1), ErrorCode::mismatch, "tick 412"));
    EXPECT_EQ(hits, 2);
}

TEST(SyncTest, CatchesWhatOnlyADeepRollbackShows) {
    Tick latest;
    const auto step = [&](World& world, const Context& context) {
        latest = std::max(latest, context.tick());
        world.singleton<Score>().points += latest - context.tick() > 2 ? 1 : 0;
    };
    EXPECT_TRUE(succeeds(SyncTest{{start_world(), step}, {.rollback_depth = 3}}.run(20)));
    latest = {};
    EXPECT_TRUE(fails(SyncTest{{start_world(), step}, {.rollback_depth = 4}}.run(20), ErrorCode::mismatch,
                      "tick 1: Score.points: 0 on the first run, 1 after a rollback"));
}

TEST(SyncTest, CatchesAStepThatReadsOldScratchMemory) {
    const auto step = [](World& world, const StepContext<Input, None, std::vector<int>>& context) {
        context.scratch().push_back(1);
        world.singleton<Score>().points = std::ssize(context.scratch());
    };
    EXPECT_TRUE(fails(SyncTest{{start_world(), step}}.run(5), ErrorCode::mismatch, "tick 1: Score.points"));
}

TEST(SyncTest, CatchesAWriteThroughAReferenceKeptFromAnEarlierTick) {
    Health* kept = nullptr;
    const auto step = [&](World& world, const Context& context) {
        if (context.tick() == Tick{0}) {
            kept = &world.get<Health>(target);
        } else if (context.tick() == Tick{30}) {
            --kept->points;
        }
    };
    EXPECT_TRUE(fails(SyncTest{{start_world(), step}}.run(50), ErrorCode::mismatch,
                      "tick 31: entity 1, Health.points: 99 in the world, 100 in a copy"));
}

TEST(SyncTest, ReportsADifferenceThatArisesAfterTheLastSystem) {
    Systems<Context> systems;
    systems.add("idle", [](World&, const Context&) {});
    int extra = 0;
    const auto step = [&](World& world, const Context& context) {
        auto& score = world.singleton<Score>();
        systems.run(world, context);
        score.points += context.tick() < Tick{20} ? 1 : ++extra;
    };
    SyncTest test{{start_world(), step}};
    EXPECT_TRUE(succeeds(test.run(20)));
    EXPECT_TRUE(fails(test.run(1), ErrorCode::mismatch, "only after the last system"));
}

void add_input_to_score(World& world, const Context& context) {
    world.singleton<Score>().points += context.input({0}).push;
}

std::int64_t score_after_three_ticks(const Game& game) {
    SyncTest test{game, {.players = 1}};
    EXPECT_TRUE(succeeds(test.run(3)));
    return test.world().singleton<Score>().points;
}

TEST(Game, EachCopyHasItsOwnInputFunction) {
    const auto count = [calls = std::int8_t{0}](PlayerId, Tick) mutable { return Input{++calls}; };
    const Game game{start_world(), add_input_to_score, count};
    EXPECT_EQ(score_after_three_ticks(game), 1 + 2 + 3);
    EXPECT_EQ(score_after_three_ticks(game), 1 + 2 + 3);
}

TEST(Game, CopiesShareAMoveOnlyInputFunction) {
    const Game game{start_world(), add_input_to_score,
                    [calls = std::make_unique<std::int8_t>()](PlayerId, Tick) { return Input{++*calls}; },
                    [guess = std::make_unique<Input>()](PlayerId, const Input&, int) { return *guess; }};
    EXPECT_EQ(score_after_three_ticks(game), 1 + 2 + 3);
    EXPECT_EQ(score_after_three_ticks(game), 4 + 5 + 6);
}

struct Heal {
    Entity unit;
    std::int32_t points = 0;
};
RETICK_STRUCT(Heal, unit, points);

/// A game of commands alone, which passes each to `apply`.
Game healing(void (*apply)(World&, Heal)) {
    return {start_world(), [apply](World& world, const StepContext<None>& context) {
                for (const PlayerId player : context.players()) {
                    for (const Command command : context.commands(player)) {
                        if (const auto heal = command.as<Heal>()) {
                            apply(world, *heal);
                        }
                    }
                }
            }};
}

TEST(SyncTest, MadeUpCommandsHaveEveryKindOfHandleAndNumberAndDoNotReachItsWorld) {
    static std::set<std::int32_t> points;
    static std::set<std::pair<bool, bool>> units; // alive, and with Health
    SyncTest test{healing([](World& world, Heal heal) {
        points.insert(heal.points);
        units.emplace(world.alive(heal.unit), world.has<Health>(heal.unit));
        if (Health* health = world.try_get<Health>(heal.unit)) {
            health->points = heal.points;
        }
    })};
    ASSERT_TRUE(succeeds(test.run(1000)));
    EXPECT_THAT(points, testing::IsSupersetOf({INT32_MIN, -1, 0, 1, INT32_MAX}));
    EXPECT_EQ(units.size(), 3U);
    World untouched = start_world();
    untouched.set_tick(Tick{1000});
    EXPECT_EQ(hash(test.world()), hash(untouched));
}

TEST(SyncTest, CatchesStateOutsideTheWorldThatOnlyACommandReaches) {
    static int healed;
    SyncTest test{healing([](World& world, Heal) { world.singleton<Score>().points = ++healed; })};
    const Result<> result = test.run(100);
    EXPECT_TRUE(fails(result, ErrorCode::mismatch, "Score.points"));
    EXPECT_TRUE(fails(result, ErrorCode::mismatch, "Heal{unit: "));
}

TEST(SyncTestDeathTest, FindsAnUncheckedHandleInACommandAndSaysWhatItSent) {
    const Game game =
        healing([](World& world, Heal heal) { world.get<Health>(heal.unit).points = heal.points; });
    EXPECT_DEATH((void)SyncTest{game}.run(100), "get.*\n.*inputs that it made up.*Heal\\{unit: .*, points: ");
}

TEST(SyncTestDeathTest, MisuseGivesTheValues) {
    const auto step = [](World&, const StepContext<None>&) {};
    const Game game{start_world(), step};
    EXPECT_DEATH(SyncTest(game, {.players = 65}), "players is 65, but must be from 0 to 64");
    EXPECT_DEATH(SyncTest(game, {.rollback_depth = 0}), "rollback_depth is 0, but must be at least 1");
    EXPECT_DEATH(SyncTest(game, {.tick_rate = -1}), "tick_rate is -1, but must be at least 1");
    EXPECT_DEATH(SyncTest({start_world(), step, [](PlayerId, Tick) { return 7; }}),
                 "returns i32, but the step function takes retick::None");
}

} // namespace sync_test_test
