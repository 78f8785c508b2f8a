// A new host takes in the other clients of the last one as they arrive.
#pragma once

#include "host/lobby/handshake.hpp"
#include "host/match/host_match.hpp"

namespace retick::detail {

/// A host that was lost may only have had a hitch.
struct LastHost {
    PeerInfo info;
    Time plays_until{};   ///< Its players stay in the match so long.
    Time awaited_until{}; ///< It can come back as a client so long.
};

class HostTakeover {
public:
    /// The match's log ends where the new host's rulings begin. Each other client of the last host is awaited
    /// from now on.
    HostTakeover(const Membership& members, const CurrentMatch& match, ClientTable& clients,
                 HostRoster& roster, HostHandshake& handshake, HostMatch& hosted, Time players_awaited_until,
                 std::optional<LastHost> last_host);

    /// Puts a new connection in the place of a client that is awaited.
    Outcome on(ClientRecord& client, const message::Follow& follow);
    /// Whether every client of the last host has come over or is gone.
    [[nodiscard]] bool is_complete() const noexcept;
    /// Whether the last host is no longer awaited either.
    [[nodiscard]] bool is_over(Time now) const noexcept;
    /// Lets the match go on without the inputs of clients that take too long.
    void update(Time now);

private:
    ClientRecord& await(const PeerInfo& info, bool is_playing);
    /// Null unless `follow` is from the last host, and its slots are still its own.
    [[nodiscard]] ClientRecord* readmit_last_host(const ClientRecord& client, const message::Follow& follow);
    [[nodiscard]] bool is_playing_at_cut(PlayerSet players) const;
    [[nodiscard]] bool has_this_match(const message::Follow& follow) const noexcept;
    Outcome check_log(const message::Follow& follow) const;
    void continue_match(ClientRecord& client, const message::NewHost& answer);

    const Membership& members_;
    const CurrentMatch& match_;
    ClientTable& clients_;
    HostRoster& roster_;
    HostHandshake& handshake_;
    HostMatch& hosted_;
    Tick cut_; ///< The first tick that this host rules on.
    Time players_awaited_until_;
    std::optional<LastHost> last_host_;
};

} // namespace retick::detail
