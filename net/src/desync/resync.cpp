#include "desync/resync.hpp"

namespace retick::detail {

bool Resync::catch_up(MatchRunner& match) {
    RollbackSim& sim = match.sim();
    for (int steps = 0; steps < 2 * match.max_ticks_per_update() && world_.tick() < sim.confirmed();
         ++steps) {
        sim.replay_step(world_, match.log());
    }
    return world_.tick() >= sim.confirmed();
}

} // namespace retick::detail
