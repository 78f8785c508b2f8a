// A client collects the others' votes, and with enough of them takes over.
#pragma once

#include "client/election/host_search.hpp"
#include "match/takeover.hpp"

#include <list>
#include <map>

namespace retick::detail {

class Candidacy {
public:
    Candidacy(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
              const CurrentMatch& match) noexcept
        : local_(local), endpoint_(endpoint), members_(members), match_(match) {}

    /// For every connection that this client did not make itself.
    void on_event(const TransportEvent& event);
    [[nodiscard]] bool has_votes() const noexcept;

    /// Holds the votes or declines them, and closes the connections that give none. This client has not
    /// voted for `own_epoch` or a later one.
    void update(Stance stance, Time host_last_heard, std::uint64_t own_epoch);
    /// With the votes of most voters and the longest of their logs, hands on that log and its
    /// connections. `own` is what this peer would say to another.
    [[nodiscard]] std::optional<Takeover> try_to_take_over(const message::Follow& own, bool is_handover);
    /// After that has failed: a voter with a longer log that this client is too far behind to take.
    [[nodiscard]] std::optional<message::RosterEntry> better_candidate(const message::Follow& own);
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
        std::optional<LogTail> log;   ///< From when it is asked for it.
        bool has_voted_again = false; ///< So it has sent the newcomers that it knows.
        bool is_gone = false;
    };

    template <class Body>
    Outcome handle(Voter& voter, const Body& body);
    Outcome on(Voter& voter, const message::Follow& vote);
    Outcome on(const Voter& voter, const message::RosterEntry& entry);
    [[nodiscard]] bool is_member(const message::Follow& vote) const;
    void make_room();
    static void decline(Voter& voter);
    static void close(Voter& voter);
    [[nodiscard]] PeerId last_known_id() const noexcept {
        return std::max(members_.roster().last_id(), newcomers_.last_id);
    }
    /// Whether its vote is for this epoch, and it has nothing more to tell.
    [[nodiscard]] bool counts(const Voter& voter) const noexcept;
    [[nodiscard]] bool has_this_match(const Voter& voter) const noexcept;
    [[nodiscard]] const message::Voters& latest_voters(const message::Follow& own) const;
    /// Among those that join on to this client's. Null if its own is the longest.
    [[nodiscard]] Voter* holder_of_longest_log(const message::Follow& own);
    [[nodiscard]] bool has_majority(const message::Follow& own, const message::Follow& longest) const;
    /// Nothing until the holder has sent it.
    [[nodiscard]] std::optional<InputLog> fetch_log(Voter& holder, Tick from);
    [[nodiscard]] message::Pause latest_pause(const message::Follow& own, Tick cut) const;

    const LocalPeer& local_;
    Endpoint endpoint_;
    const Membership& members_;
    const CurrentMatch& match_;
    std::list<Voter> voters_;
    std::uint64_t epoch_ = 0; ///< The one that it stands for.
    std::map<PeerId, std::uint64_t>
        last_serials_; ///< So that a vote which arrives after a later one is never used.
    Newcomers newcomers_;
};

} // namespace retick::detail
