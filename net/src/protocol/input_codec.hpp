// The body of an input packet: for each slot, either the entries that the other end has not acknowledged, or
// how far this end's own log goes. Both ends of a connection run the same code.
#pragma once

#include "protocol/names.hpp"
#include "protocol/outcome.hpp"
#include "protocol/wire_io.hpp"
#include "rollback/input_log.hpp"

#include <array>

namespace retick::detail {

using SlotTicks = std::array<Tick, max_players>;

/// What the other end may write into the log.
struct Authority {
    Side side = Side::client; ///< The host may write any slot, and mark it absent.
    PlayerSet slots;          ///< A client may give inputs for these.
    Tick limit;               ///< A client may not send entries from here on. The host's are skipped.
};

class InputCodec {
public:
    /// `origin` is that of the client's log.
    explicit InputCodec(Tick origin);

    /// For each slot, the first tick that the other end is not known to have.
    [[nodiscard]] const SlotTicks& acknowledged() const noexcept { return acknowledged_; }
    [[nodiscard]] Tick least_acknowledged(PlayerSet slots, Tick at_most) const;
    void acknowledge(PlayerId slot, Tick end);

    /// Writes entries of `slots` from `next` and before `limit`, the oldest first, and moves `next` past
    /// them. Ticks are coded relative to `base`. Returns whether any were left over because the packet was
    /// full.
    bool write(const InputLog& log, PlayerSet slots, Tick limit, Tick base, SlotTicks& next,
               WireWriter& out) const;

    /// Adds the entries that continue the log. Old, repeated and overtaken packets are harmless.
    Outcome read(ByteReader& in, Tick base, const Authority& sender, InputLog& log);

private:
    Tick origin_;
    SlotTicks acknowledged_;
};

} // namespace retick::detail
