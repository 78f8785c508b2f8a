// What a session does to a History beyond its public calls.
#pragma once

#include <retick/snapshot/history.hpp>

namespace retick::detail {

struct HistoryAccess {
    /// Prepares to save the tick `next` without losing the ticks from `first_needed` on. The history grows if
    /// it must. The save then reuses the newest world that is not needed, which differs the least.
    static void make_room(History& history, Tick first_needed, Tick next);
};

} // namespace retick::detail
