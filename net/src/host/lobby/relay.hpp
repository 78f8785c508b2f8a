// The host passes on the peers' messages and profiles.
#pragma once

#include "host/lobby/host_roster.hpp"

namespace retick::detail {

class Relay {
public:
    Relay(const Membership& members, UserMessages& messages, ClientTable& clients,
          HostRoster& roster) noexcept
        : members_(members), messages_(messages), clients_(clients), roster_(roster) {}

    Outcome on(ClientRecord& sender, const message::SetProfile& set, std::uint64_t upcoming_match);
    Outcome on(ClientRecord& sender, const message::UserMessage& user);
    /// Sends the host's own messages, and its profile if that has changed.
    void send_own(const LocalOptions& options, bool is_ready);

    /// On a new host: sends again what it sent through the last one, and keeps every message from now on for
    /// the clients that have yet to arrive.
    void on_takeover();
    /// `known_as` is its id under the last host.
    void on_arrival(ClientRecord& client, PeerId known_as) const;
    void on_all_arrived() noexcept { backlog_.reset(); }

private:
    struct Routed {
        message::UserMessage message;
        PeerId to;
    };

    void route(const ClientRecord* sender, message::UserMessage user);

    const Membership& members_;
    UserMessages& messages_;
    ClientTable& clients_;
    HostRoster& roster_;
    std::optional<std::vector<Routed>> backlog_;
};

} // namespace retick::detail
