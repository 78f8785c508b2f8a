// A client collects the others' votes, and with enough of them takes over.
#pragma once

#include "client/election/host_search.hpp"
#include "match/takeover.hpp"

#include <list>

namespace retick::detail {

class Candidacy {
public:
    Candidacy(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
              const CurrentMatch& match) noexcept
        : local_(local), endpoint_(endpoint), members_(members), match_(match) {}

    /// For every connection that this client did not make itself.
    void on_event(const TransportEvent& event);
    [[nodiscard]] bool has_votes() const noexcept;

    /// Holds the votes or declines them, and closes the connections that give none.
    void update(Stance stance, Time host_last_heard);
    /// With the votes of most successors and the longest of their logs, hands on that log and its
    /// connections. `own` is what this peer would say to another.
    [[nodiscard]] std::optional<Takeover> try_to_take_over(const message::Follow& own, bool is_handover);
    /// Closes all its connections.
    void stop();

private:
    struct Voter {
        Voter(const Endpoint& endpoint, ConnectionId id, Time now) noexcept
            : connection(endpoint, id, Side::client, now), since(now) {}

        Connection connection;
        std::optional<message::Follow> vote;
        Time since; ///< When it connected, voted, was declined or was asked for its log.
        Time last_told{};
        std::optional<LogTail> log; ///< From when it is asked for it.
        bool is_gone = false;
    };

    template <class Body>
    Outcome handle(Voter& voter, const Body& body);
    Outcome on(Voter& voter, const message::Follow& vote);
    void make_room();
    static void close(Voter& voter);
    [[nodiscard]] bool has_majority(bool is_handover) const;
    [[nodiscard]] bool counts(const Voter& voter) const noexcept;
    [[nodiscard]] std::optional<InputLog> longest_log(const message::Follow& own);
    [[nodiscard]] message::Pause latest_pause(const message::Follow& own, Tick cut) const;

    const LocalPeer& local_;
    Endpoint endpoint_;
    const Membership& members_;
    const CurrentMatch& match_;
    std::list<Voter> voters_;
};

} // namespace retick::detail
