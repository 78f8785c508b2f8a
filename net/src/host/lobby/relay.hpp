// The host passes on the peers' messages and profiles.
#pragma once

#include "host/lobby/host_roster.hpp"

namespace retick::detail {

class Relay {
public:
    Relay(const Membership& members, UserMessages& messages, ClientTable& clients,
          HostRoster& roster) noexcept
        : members_(members), messages_(messages), clients_(clients), roster_(roster) {}

    Outcome on(ClientRecord& sender, const message::SetProfile& set);
    Outcome on(ClientRecord& sender, const message::UserMessage& user);
    /// Sends the host's own messages, and its profile if that has changed.
    void send_own(const PeerProfile& profile);

private:
    void route(const ClientRecord* sender, message::UserMessage user);

    const Membership& members_;
    UserMessages& messages_;
    ClientTable& clients_;
    HostRoster& roster_;
};

} // namespace retick::detail
