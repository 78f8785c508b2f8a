// The end of the host's session: it stays until each client has what it needs, or its time is up.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

class HostShutdown {
public:
    /// The host has confirmed the end tick. Each client goes when its last checksum agrees.
    [[nodiscard]] static HostShutdown at_end_tick(const SessionContext& session);
    /// The game has called `leave`. Each client goes when it has the inputs that the host has now.
    [[nodiscard]] static HostShutdown on_leave(const SessionContext& session);

    [[nodiscard]] bool is_leaving() const noexcept { return inputs_end_.has_value(); }

    /// Disconnects the clients that may go. Returns the session's ending once all are gone.
    [[nodiscard]] std::optional<Ending> update(const SessionContext& session, ClientTable& clients) const;

private:
    HostShutdown(Time deadline, std::optional<Tick> inputs_end) noexcept
        : deadline_(deadline), inputs_end_(inputs_end) {}

    [[nodiscard]] bool has_last_inputs(const ClientRecord& client) const;

    Time deadline_;
    std::optional<Tick> inputs_end_; ///< The log's first incomplete tick when the game called `leave`.
};

} // namespace retick::detail
