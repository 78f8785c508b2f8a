// Brings a client that has desynced back to the host's state.
#pragma once

#include "rollback/match_runner.hpp"

namespace retick::detail {

/// Simulates the host's world of the desync up to the client's confirmed tick, a few steps in each update.
/// The wrong world stays in play meanwhile, so that this client's inputs keep coming and nobody waits.
class Resync {
public:
    explicit Resync(World host_world) : world_(std::move(host_world)) {}

    /// Returns whether the host's world has reached the confirmed tick.
    [[nodiscard]] bool catch_up(MatchRunner& match);
    /// Puts the host's world, which has caught up, in place of the confirmed one.
    void apply(MatchRunner& match) const { match.sim().correct(world_); }

private:
    World world_;
};

} // namespace retick::detail
