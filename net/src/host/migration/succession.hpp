// The host's part in being replaceable: it keeps the successors and the voters up to date, and steps down
// when it has no quorum.
#pragma once

#include "host/lobby/host_roster.hpp"
#include "host/migration/successors.hpp"
#include "match/current_match.hpp"

namespace retick::detail {

/// There is one only with `HostRules::migrate_host`.
class Succession {
public:
    /// For the first host, which is the only voter.
    Succession(const LocalPeer& local, const Membership& members, const CurrentMatch& match,
               ClientTable& clients, HostRoster& roster);
    /// For a host that these voters have elected.
    void on_takeover(PeerId last_host, std::vector<PeerId> voters);

    static Outcome on(ClientRecord& client, const message::VotersReceived& received,
                      const Membership& members);
    void on(const ClientRecord& client, const message::Resign& /*resign*/) {
        quorum_.on_resigned(client.id());
    }
    /// Closes the connection. The client stays until it times out, since this host is likely to follow it.
    void on(ClientRecord& client, const message::Moved& moved);

    /// Is called once a frame while the match may still need another host. Fails if this one must step down,
    /// which it does when it has not heard enough voters for `patience`.
    Outcome update(MatchPhase phase, Time patience);

    /// The first tick that the next host is not sure to have.
    [[nodiscard]] Tick acknowledged() const { return quorum_.acknowledged(*match_); }
    /// A host that hears too few of the voters may be the one at fault, so it must blame nobody for silence.
    [[nodiscard]] bool hears_quorum(Time patience) const { return quorum_.is_reachable(patience / 2); }
    /// After `leave`: whether the others can elect a host that has all the confirmed ticks.
    [[nodiscard]] bool can_hand_over() const;

private:
    void announce_voters(std::vector<PeerId> voters);

    const LocalPeer& local_;
    const Membership& members_;
    const CurrentMatch& match_;
    ClientTable& clients_;
    HostRoster& roster_;
    Quorum quorum_;
    SuccessorList successors_;
    bool are_voters_settled_ = true;
    std::optional<message::RosterEntry> rival_; ///< The host that a client has moved to.
    PeerId rival_named_by_{};
};

} // namespace retick::detail
