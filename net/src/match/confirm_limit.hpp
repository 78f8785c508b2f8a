// The owner of the limit on confirming, which keeps a confirmed tick final through a host migration.
#pragma once

#include "rollback/rollback_sim.hpp"

#include <algorithm>

namespace retick::detail {

/// `RollbackSim` confirms a tick once it has simulated it on the host's entries for every slot, and nothing
/// else confirms. If the host can migrate, a tick must also be before this limit, which passes it only when
/// the next host is sure to have it. Otherwise there is no limit, and these functions set none.
class ConfirmLimit {
public:
    ConfirmLimit(RollbackSim& sim, bool can_migrate) noexcept : sim_(sim) {
        sim.confirm_limit_ = can_migrate ? std::optional{sim.tick()} : std::nullopt;
    }

    /// On the host: its `Quorum` has the ticks before `acknowledged`. A host that is leaving needs more
    /// successors than before, so it takes back what it has allowed and not yet confirmed.
    void on_quorum(Tick acknowledged, bool is_leaving) noexcept {
        if (std::optional<Tick>& limit = sim_.confirm_limit_) {
            limit = std::max(is_leaving ? sim_.confirmed() : *limit, acknowledged);
        }
    }
    /// On a host that ends the match by leaving: there will be no next host.
    void on_last_host(Tick end) noexcept {
        if (std::optional<Tick>& limit = sim_.confirm_limit_) {
            limit = end;
        }
    }

    /// On a client: the host's packets carry the host's limit.
    void on_hosts_limit(Tick hosts) noexcept {
        if (std::optional<Tick>& limit = sim_.confirm_limit_) {
            limit = std::max(*limit, hosts);
        }
    }
    /// On a client whose host has left with nobody to take over: what the host sent is final.
    void on_host_gone() noexcept { sim_.confirm_limit_.reset(); }

private:
    RollbackSim& sim_;
};

} // namespace retick::detail
