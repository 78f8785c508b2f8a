// The host's changes to the roster, the slots, the successors and the voters, and their announcement to the
// clients.
#pragma once

#include "host/clients/client_table.hpp"
#include "match/members/membership.hpp"
#include "match/members/saved_seats.hpp"

namespace retick::detail {

/// On the host, no other part keeps a `Membership` that it can change.
class HostRoster {
public:
    HostRoster(const LocalPeer& local, Membership& members, ClientTable& clients,
               NoticeQueue& notices) noexcept
        : local_(local), members_(members), clients_(clients), notices_(notices) {}

    /// Gives the client its seat, and sends it the roster.
    void add(ClientRecord& client, Seat seat, PeerProfile profile, PeerAddress address);
    /// Only takes the slots, and tells the others.
    void announce(const Seat& seat, PeerProfile profile, PeerAddress address);
    /// A client of the last host has arrived, and the host now has its whole token.
    void on_arrival(const ClientRecord& client);
    /// The slots of a client that has played and was lost are held for its token.
    void remove(const ClientRecord& client, const Ending& why, bool has_played);
    void set_profile(PeerId peer, const PeerProfile& profile, bool is_ready);
    void set_address(PeerId peer, PeerAddress address);
    void clear_ready();
    /// Tells everyone if the client has fallen silent, or is heard again.
    void check_interruption(ClientRecord& client);
    void send_to(ClientRecord& client) const;

    /// For a new match with so many slots. A peer gets those that are saved under its name. Otherwise it
    /// keeps its own, if the match has them all and they are nobody else's.
    void reseat(int slots, const SavedSeats& saved);

    /// Also tells the clients what has changed of the match's slots, which the next host would need.
    void set_successors(const std::vector<PeerId>& successors, int slots);
    void set_voters(message::Voters voters);
    /// Sends the clients that are left to the host that the others have elected.
    void give_way_to(const message::RosterEntry& new_host);

private:
    void set_entry(const message::RosterEntry& entry);
    [[nodiscard]] std::map<PeerId, PlayerSet> plan_seats(int slots, const SavedSeats& saved) const;
    void send_slots(ClientRecord& client, PlayerSet slots) const;

    const LocalPeer& local_;
    Membership& members_;
    ClientTable& clients_;
    NoticeQueue& notices_;
    SlotTable slots_sent_;
};

} // namespace retick::detail
