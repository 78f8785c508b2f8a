// Prediction and rollback, without a network.
#include "match/current_match.hpp"
#include "net/support/match_harness.hpp"
#include "rollback/rollback_sim.hpp"

namespace rollback_sim_test {

using namespace rig;
using namespace retick::detail;
using test_game::Input;

TEST(RollbackSim, SimulatesAgainOnlyFromTheFirstMisprediction) {
    EventTracker events;
    RollbackSim sim{
        test_game::make_world({}), test_game::make_simulation({}), {}, events, {.on_confirmed = [](auto&) {
        }}};
    InputLog log{PlayerSet::from_mask(1), type_info_of<Input>, Tick{}};
    log.push({}, EntryKind::sampled, to_bytes(Input{1}));
    for (int i = 0; i < 6; ++i) {
        sim.step({log});
    }
    log.push({}, EntryKind::sampled, to_bytes(Input{1}));
    EXPECT_EQ(sim.rollback_if_mispredicted({log}), 0);
    log.push({}, EntryKind::sampled, to_bytes(Input{1}));
    log.push({}, EntryKind::sampled, to_bytes(Input{10}));
    EXPECT_EQ(sim.rollback_if_mispredicted({log}), 3);
    EXPECT_EQ(sim.confirmed(), Tick{4});
    EXPECT_EQ(sim.world().get<test_game::Pawn>(Entity{1, 1}).x, 33U);
    EXPECT_EQ(sim.confirmed_world().get<test_game::Pawn>(Entity{1, 1}).x, 13U);
}

TEST(RollbackSim, RollsBackToAndConfirmsTicksWhoseWorldsItDidNotKeep) {
    InputLog log{PlayerSet::from_mask(1), type_info_of<Input>, Tick{}};
    log.push({}, EntryKind::sampled, to_bytes(Input{1}));
    World offline = test_game::make_world({});
    Simulation simulation = test_game::make_simulation({});
    const auto follow = [&](const ConfirmedStep& step) {
        EXPECT_EQ(hash(step.before), hash(offline));
        simulation.step(offline, step.inputs);
        EXPECT_EQ(hash(step.after), hash(offline));
    };
    EventTracker events;
    RollbackSim sim{test_game::make_world({}),
                    test_game::make_simulation({}),
                    {},
                    events,
                    {.prediction_window = 2, .on_confirmed = follow}};
    for (int i = 0; i < 60; ++i) {
        sim.step({log});
    }
    sim.rewind_to(Tick{45});
    EXPECT_EQ(sim.world().get<test_game::Pawn>(Entity{1, 1}).x, 45U);
    while (log.end({}) < Tick{45}) {
        log.push({}, EntryKind::sampled, to_bytes(log.end({}) < Tick{25} ? Input{1} : Input{2}));
    }
    EXPECT_EQ(sim.rollback_if_mispredicted({log}), 20);
    EXPECT_EQ(offline.tick(), Tick{45});
    EXPECT_EQ(hash(sim.world()), hash(offline));
    EXPECT_EQ(sim.previous_world().tick(), Tick{44});
    EXPECT_EQ(sim.world().get<test_game::Pawn>(Entity{1, 1}).x, 65U);
}

/// As a late joiner does whose new host has confirmed less than the last.
TEST(CurrentMatch, ThatIsJoinedAgainOnAnEarlierTickDeliversNoEventTwice) {
    const LocalOptions options;
    Reports reports;
    CurrentMatch match{options, reports, [](const ConfirmedStep&) {}};
    const auto shots_in = [&](std::uint64_t number, int ticks) {
        match.prepare_next({.players = 1}, {});
        match.create(test_game::make_game({}), {}, number, false);
        for (int i = 0; i < ticks; ++i) {
            match->runner().log().push({}, EntryKind::sampled, to_bytes(Input{.fire = true}));
            match->runner().sim().step({match->log()});
        }
        reports.events.publish();
        return reports.events.delivered(EventStage::confirmed).size();
    };
    EXPECT_EQ(shots_in(1, 10), 10U);
    EXPECT_EQ(shots_in(1, 14), 4U);
    EXPECT_EQ(shots_in(2, 14), 14U);
}

} // namespace rollback_sim_test
