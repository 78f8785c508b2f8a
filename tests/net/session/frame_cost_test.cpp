// What a frame runs: whole steps, culled steps and saves.
#include "net/support/match_harness.hpp"

#include <retick/core/frame_times.hpp>
#include <retick/net/sync_test.hpp>

#include <gmock/gmock.h>

namespace frame_cost_test {

using namespace rig;

constexpr NetworkConditions at_125_ms{.latency = 62'500us};

struct Walker {
    std::int32_t steps = 0;
};
RETICK_COMPONENT(Walker, steps);
struct Footstep {
    std::uint32_t walker = 0;
    std::int32_t steps = 0;
};
RETICK_STRUCT(Footstep, walker, steps);

/// Two walkers, of which the first is culled, so that a prediction has a victory that is false. `whole`
/// counts the steps in which it walked, by tick.
Game walkers(std::map<Tick, int>& whole, bool stands_still) {
    SchemaBuilder builder;
    const auto seen = builder.filter<Walker>(without<Culled>);
    World world{builder.build()};
    const Entity far = world.create(Walker{});
    world.create(Walker{});
    const auto step = [seen, far, &whole](World& stepped,
                                          const StepContext<test_game::AnalogInput>& context) {
        if (stepped.count(seen) == 1) {
            context.finish();
        }
        stepped.each(seen, [&](Entity entity, Walker& walker) {
            walker.steps += 1 + context.input({}).x;
            whole[context.tick()] += entity == far ? 1 : 0;
            context.emit(Footstep{entity.index * 0x0101'0101U, walker.steps});
        });
    };
    const auto input = [stands_still](PlayerId, Tick tick) {
        return test_game::AnalogInput{static_cast<std::int16_t>(stands_still ? 0 : tick.value)};
    };
    return {.world = world, .step = step, .input = input, .cull = [far](World& predicted, PlayerSet) {
                predicted.add<Culled>(far);
            }};
}

struct Match {
    Match(const std::function<Game(std::size_t)>& game_of, HostOptions options) {
        options.match.players = 3;
        options.match.end_tick = Tick{600};
        options.match.adaptive_delay = false;
        ends.push_back(network.listen());
        sessions.push_back(*Session::host(ends.back(), game_of(0), options));
        for (int players = options.local_players; players < 3; ++players) {
            ends.push_back(network.connect());
            sessions.push_back(*Session::join(ends.back(), game_of(sessions.size())));
        }
    }

    /// Profiles one peer's frames in the middle of the match.
    FrameTimes play(std::size_t watched, const std::function<void(const Session&)>& each_frame = {}) {
        FrameTimes times;
        FrameTimes others;
        while (sessions[watched].ending() == nullptr && network.now() < 60s) {
            network.advance(16'667us);
            for (Session& session : sessions) {
                const bool is_watched =
                    &session == &sessions[watched] && network.now() > 3s && network.now() < 9s;
                const ProfileScope scope{is_watched ? times : others};
                session.update(network.now());
            }
            each_frame ? each_frame(sessions[watched]) : void();
        }
        EXPECT_EQ(sessions[watched].ending()->reason, EndReason::finished);
        return times;
    }

    SimulatedNetwork network{1, at_125_ms};
    std::deque<SimulatedTransport> ends;
    std::deque<Session> sessions;
};

double per_frame(const FrameTimes& times, Zone zone) {
    return static_cast<double>(times.calls(zone)) / static_cast<double>(times.calls(Zone::update));
}

TEST(Culling, EachTickIsSimulatedWholeOnceAndItsEventsComeWhenItIsConfirmed) {
    for (const auto& [stands_still, migrates] : {std::pair{true, false}, {false, false}, {false, true}}) {
        std::array<std::map<Tick, int>, 3> whole;
        Match match{[&, still = stands_still](std::size_t peer) { return walkers(whole.at(peer), still); },
                    {.migrate_host = migrates}};
        std::array<int, 2> raised{};
        int culled_frames = 0;
        match.play(2, [&](const Session& session) {
            const Entity far{0, 1};
            culled_frames += session.world().has<Culled>(far) ? 1 : 0;
            EXPECT_FALSE(session.confirmed_world().has<Culled>(far));
            EXPECT_TRUE(session.events(EventStage::cancelled).empty());
            for (const GameEvent& event : session.events()) {
                ++raised.at(event.as<Footstep>()->walker & 1U);
            }
        });
        EXPECT_GT(culled_frames, 500);
        EXPECT_LT(match.network.now(), 11'500ms);
        EXPECT_THAT(raised, testing::Each(600));
        EXPECT_THAT(whole[2],
                    testing::AllOf(testing::SizeIs(600), testing::Each(testing::Pair(testing::_, 1))));
        EXPECT_EQ(match.sessions[2].world().get<Walker>({1, 1}).steps, stands_still ? 600 : 600 + 599 * 300);
    }
}

TEST(Culling, NoWrongFunctionOrPredictedStepReachesAConfirmedTick) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Rig rig{bad_network,
                {.change_every = seed % 2 == 0 ? 0 : 3,
                 .finish_from = Tick{200},
                 .has_fleet = true,
                 .culls = seed % 3 != 0,
                 .asks_if_predicted = seed % 3 != 1},
                seed};
        rig.fill({.players = 3, .end_tick = Tick{400}, .replace_late_inputs = seed > 2});
        EXPECT_TRUE(rig.finishes()) << seed;
        EXPECT_GT(rig[2]->stats().rollbacks, 20U);
    }
}

TEST(Saves, AreMadeOfPredictedTicksOnlyWhilePredictionsComeTrue) {
    Match wrong{[](std::size_t) { return test_game::make_game({.analog_inputs = true}); }, {}};
    const FrameTimes busy = wrong.play(2, [](const Session& session) {
        EXPECT_EQ(session.previous_world().tick(), std::max(session.world().tick() - 1, Tick{}));
    });
    EXPECT_GT(per_frame(busy, Zone::step), 6);
    EXPECT_LT(per_frame(busy, Zone::save), 2.05);
    EXPECT_LT(per_frame(busy, Zone::restore), 1.05);

    Match right{[](std::size_t) { return test_game::make_game({.change_every = 0}); }, {}};
    const FrameTimes calm = right.play(2);
    EXPECT_NEAR(per_frame(calm, Zone::step), 1, 0.02);
    EXPECT_NEAR(per_frame(calm, Zone::save), 1, 0.02);
    EXPECT_EQ(calm.calls(Zone::restore), 0U);
}

TEST(DedicatedHost, RunsOneStepATick) {
    for (const bool migrates : {false, true}) {
        std::array<std::map<Tick, int>, 4> whole;
        Match match{[&](std::size_t peer) { return walkers(whole.at(peer), false); },
                    {.local_players = 0, .migrate_host = migrates}};
        match.play(0);
        EXPECT_THAT(whole[0],
                    testing::AllOf(testing::SizeIs(600), testing::Each(testing::Pair(testing::_, 1))));
        EXPECT_EQ(match.sessions[0].stats().rollbacks, 0U);
        EXPECT_EQ(match.sessions[1].stats().stalled_frames, 0U);
    }
}

TEST(SyncTestOfCulling, PassesAWrongFunctionButFindsWhatItLeavesOutsideTheWorld) {
    EXPECT_TRUE(
        SyncTest{test_game::make_game({.has_fleet = true, .culls = true, .asks_if_predicted = true})}.run(
            100));

    for (const bool leaks_from_cull : {false, true}) {
        SchemaBuilder builder;
        builder.singletons<Walker>();
        int leaked = 0;
        Game game{World{builder.build()}, [&](World& world, const StepContext<None>& context) {
                      leaked += !leaks_from_cull && context.is_predicted() ? 1 : 0;
                      world.singleton<Walker>().steps += leaked;
                  }};
        if (leaks_from_cull) {
            game.cull = [&](World&, PlayerSet) { ++leaked; };
        }
        EXPECT_EQ(SyncTest{game}.run(10).error().code, ErrorCode::mismatch);
    }
}

} // namespace frame_cost_test
