// The owner of the limit on confirming, which keeps a confirmed tick final through a host migration.
#pragma once

#include "rollback/rollback_sim.hpp"

#include <algorithm>

namespace retick::detail {

/// `RollbackSim` confirms a tick once it has simulated it on the host's entries for every slot, and nothing
/// else confirms. If the host can migrate, a tick must also be before this limit, which passes it only when
/// the next host is sure to have it.
/// With `resync` a client has a limit too: see `MatchRunner::limit_for_clients`. Otherwise there is none.
class ConfirmLimit {
public:
    ConfirmLimit(RollbackSim& sim, bool is_needed) noexcept : sim_(sim) {
        sim.confirm_limit_ = is_needed ? std::optional{sim.tick()} : std::nullopt;
    }

    /// On the host, `safe` is what its `Quorum` has acknowledged. On a client it is the host's limit, which
    /// the host's packets carry. Nothing else moves the limit, and it never falls.
    void raise_to(Tick safe) noexcept {
        if (std::optional<Tick>& limit = sim_.confirm_limit_) {
            limit = std::max(*limit, safe);
        }
    }

private:
    RollbackSim& sim_;
};

} // namespace retick::detail
