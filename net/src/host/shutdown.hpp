// The end of the host's session: it stays until each client has what it needs, or its time is up.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

class HostShutdown {
public:
    /// The host has confirmed the end tick. Each client goes when its last checksum agrees.
    [[nodiscard]] static HostShutdown at_end_tick() noexcept { return HostShutdown{std::nullopt, false}; }
    /// The game has called `leave`. A client that is playing has until `deadline` to reach the end tick.
    [[nodiscard]] static HostShutdown on_leave(Time deadline, bool hands_over) noexcept {
        return HostShutdown{deadline, hands_over};
    }

    [[nodiscard]] bool is_leaving() const noexcept { return leave_deadline_.has_value(); }

    [[nodiscard]] Ending goodbye() const;

    /// Disconnects the clients that may go. Returns whether all are gone.
    [[nodiscard]] bool update(ClientTable& clients, Time now) const;

private:
    HostShutdown(std::optional<Time> leave_deadline, bool hands_over) noexcept
        : leave_deadline_(leave_deadline), hands_over_(hands_over) {}

    std::optional<Time> leave_deadline_;
    bool hands_over_;
};

} // namespace retick::detail
