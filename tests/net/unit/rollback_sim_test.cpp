// Prediction and rollback, without a network.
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

} // namespace rollback_sim_test
