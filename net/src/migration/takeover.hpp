// A client becomes the host, and takes in the others as they arrive.
#pragma once

#include "host/handshake.hpp"
#include "host/host_match.hpp"

namespace retick::detail {

/// What an election hands to the new host.
struct Takeover {
    struct Arrival {
        ConnectionId connection{};
        std::optional<message::Follow> follow;
    };

    std::vector<Arrival> arrivals;
    Tick cut; ///< The first tick that the longest log lacks for any slot.
    bool has_started = false;
    bool is_handover = false; ///< The last host left in order.
    Time host_last_heard{};
    Admission admission{};
};

class HostTakeover {
public:
    /// The session's log ends where the new host's rulings begin. Each other client of the last host is
    /// awaited from now on. The references but the last must outlive this.
    HostTakeover(SessionContext& session, ClientTable& clients, HostHandshake& handshake, HostMatch& match,
                 const Takeover& takeover);

    /// Puts a new connection in the place of a client that is awaited.
    Outcome on(ClientRecord& client, const message::Follow& follow);
    /// A voter that loses patience hangs up and dials again, so one that has not shown that it has the answer
    /// is awaited once more. Returns whether this is such a one.
    [[nodiscard]] static bool await_again(ClientRecord& client);
    /// Whether every client of the last host has come over or is gone.
    [[nodiscard]] bool is_complete() const noexcept;
    /// Lets the match go on without the players of clients that take too long.
    void update();

private:
    void await(const PeerInfo& info);
    [[nodiscard]] bool is_playing_at_cut(PlayerSet players) const;
    [[nodiscard]] bool has_this_match(const message::Follow& follow) const noexcept;
    Outcome check_log(const message::Follow& follow) const;
    void continue_match(ClientRecord& client, const message::NewHost& answer);

    SessionContext& session_;
    ClientTable& clients_;
    HostHandshake& handshake_;
    HostMatch& match_;
    Tick cut_; ///< The first tick that this host rules on.
    Time players_awaited_until_;
};

} // namespace retick::detail
