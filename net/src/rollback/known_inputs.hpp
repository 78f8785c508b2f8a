// What a peer can simulate on without predicting: the host's log, and its own inputs that the host has not
// ruled on yet. Only the log is ever confirmed.
#pragma once

#include "rollback/input_log.hpp"

#include <algorithm>

namespace retick::detail {

struct KnownInputs {
    const InputLog& log;
    const InputLog* pending = nullptr; ///< The host has none.

    /// The first tick that is not known for this slot.
    [[nodiscard]] Tick end(PlayerId slot) const {
        const Tick ruled = log.end(slot);
        const bool continues =
            pending != nullptr && pending->slots().contains(slot) && ruled >= pending->origin();
        return continues ? std::max(ruled, pending->end(slot)) : ruled;
    }

    [[nodiscard]] Tick first_incomplete_tick() const {
        Tick first = end({});
        for (const PlayerId slot : log.slots()) {
            first = std::min(first, end(slot));
        }
        return first;
    }

    /// `tick` is before the slot's `end`.
    [[nodiscard]] InputEntry at(PlayerId slot, Tick tick) const {
        return tick < log.end(slot) ? log.at(slot, tick) : pending->at(slot, tick);
    }

    /// That entry's commands, with the large ones whole. `buffer` may hold them.
    [[nodiscard]] std::span<const std::byte> whole_commands(PlayerId slot, Tick tick,
                                                            std::vector<std::byte>& buffer) const {
        return log.partial_command(slot).commands_on(
            tick, [&](Tick each) { return at(slot, each).commands; }, buffer);
    }
};

} // namespace retick::detail
