// Starts a checker for each client, and keeps what they all need of the host's confirmed ticks.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

class HostCheckers {
public:
    /// Begins at the match's confirmed tick.
    HostCheckers(const Match& match, const LocalOptions& options, ClientTable& clients, DesyncLog& desyncs);

    /// The client has, or is being sent, the state of `from`.
    void start(ClientRecord& client, Tick from);
    void on_confirmed(const ConfirmedStep& step);
    /// The end may have moved to a tick that is confirmed already.
    void add_checksum_if_due(const World& confirmed);
    /// Drops what every client has agreed with.
    void trim();

private:
    const Match& match_;
    std::size_t max_state_size_;
    ClientTable& clients_;
    DesyncLog& desyncs_;
    HostPast past_;
};

} // namespace retick::detail
