// The body of an input packet: for each slot, either the entries that the other end has not acknowledged, or
// how far this end's own log goes. Both ends of a connection run the same code.
#pragma once

#include "protocol/wire_io.hpp"
#include "protocol/outcome.hpp"
#include "rollback/input_log.hpp"

#include <array>

namespace retick::detail {

using SlotTicks = std::array<Tick, max_players>;

/// What the other end may write into the log.
struct Authority {
    bool is_host = false; ///< The host may write any slot, and empty it.
    PlayerSet slots;      ///< A joiner may give inputs for these.
    Tick limit;           ///< Entries from here on are a joiner's fault. The host's are left for later.
};

class InputExchange {
public:
    /// `origin` is that of the joiner's log.
    explicit InputExchange(Tick origin);

    /// For each slot, the first tick that the other end is not known to have.
    [[nodiscard]] const SlotTicks& acknowledged() const noexcept { return acknowledged_; }
    [[nodiscard]] Tick least_acknowledged(PlayerSet slots, Tick at_most) const;
    void acknowledge(PlayerId slot, Tick end);

    /// Writes entries of `slots` from `next` and before `limit`, the oldest first, and moves `next` past
    /// them. Ticks are coded relative to `base`. Returns whether any were left over for want of room.
    bool write(const InputLog& log, PlayerSet slots, Tick limit, Tick base, SlotTicks& next,
               WireWriter& out) const;

    /// Adds the entries that continue the log. Old, repeated and overtaken packets are harmless.
    Fault read(WireReader& in, Tick base, const Authority& sender, InputLog& log);

private:
    Tick origin_;
    SlotTicks acknowledged_;
};

} // namespace retick::detail
