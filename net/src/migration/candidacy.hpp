// A client collects the others' votes, and with enough of them takes over.
#pragma once

#include "migration/host_search.hpp"
#include "migration/takeover.hpp"

#include <list>

namespace retick::detail {

class Candidacy {
public:
    /// `session` must outlive this.
    explicit Candidacy(SessionContext& session) noexcept : session_(session) {}

    /// For every connection that this client did not make itself.
    void on_event(const TransportEvent& event);
    [[nodiscard]] bool has_votes() const noexcept;

    /// Holds the votes or declines them, and closes the connections that give none.
    void update(Stance stance, Time host_last_heard);
    /// With the votes of most successors and the longest of their logs, makes that log this peer's, and hands
    /// on its connections. `own` is what this peer would say to another.
    [[nodiscard]] std::optional<Takeover> try_to_take_over(const message::Follow& own, bool is_handover);
    /// Closes all its connections.
    void stop();

private:
    struct Voter {
        Voter(SessionContext& session, ConnectionId id) noexcept
            : connection(session.transport, id, Side::client, session.stats, session.now),
              since(session.now) {}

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
    [[nodiscard]] bool take_longest_log(const message::Follow& own);
    void take_latest_pause(const message::Follow& own, Tick cut);

    SessionContext& session_;
    std::list<Voter> voters_;
};

} // namespace retick::detail
