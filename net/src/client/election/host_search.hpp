// A client that has lost its host votes for the first successor that answers.
#pragma once

#include "connection/log_tail.hpp"
#include "match/current_match.hpp"
#include "match/local_peer.hpp"
#include "match/members/membership.hpp"

#include <memory>

namespace retick::detail {

/// What a client thinks of becoming the host itself.
enum class Stance : std::uint8_t {
    has_host,
    undecided, ///< An earlier successor may yet answer.
    standing,
    follows_earlier,
    unable, ///< It does not have the match, or is not a successor.
};

/// A successor's answer that it has taken over.
struct Adoption {
    PeerId host{};
    std::unique_ptr<Connection> connection;
    message::NewHost answer;
    LogTail log;
    Time round_trip{};
    bool is_handover = false; ///< The last host left in order.
};

/// A vote is a promise to acknowledge nothing to a host of an earlier epoch. Only the candidate can release
/// it, by `Decline`. A candidate that has merely fallen silent may have used it.
class HostSearch {
public:
    /// `round_trip` is that to the last host. `votes_cast` counts on through all of this client's searches.
    HostSearch(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
               const CurrentMatch& match, std::uint64_t& votes_cast, Time round_trip);
    HostSearch(const HostSearch&) = delete;
    HostSearch& operator=(const HostSearch&) = delete;

    [[nodiscard]] Time began() const noexcept { return began_; }
    /// Whether a vote is outstanding. Meanwhile the client must not move, nor acknowledge anything.
    [[nodiscard]] bool has_voted() const noexcept { return promised_epoch(nullptr) != 0; }
    /// The first epoch for which it has not voted.
    [[nodiscard]] std::uint64_t next_epoch() const noexcept {
        return std::max(members_.epoch(), promised_epoch(nullptr)) + 1;
    }
    [[nodiscard]] bool owns(ConnectionId connection) const noexcept;

    /// Fails if a new host has refused this client for good.
    Outcome on_event(const TransportEvent& event);
    [[nodiscard]] std::optional<Adoption> take_adoption() noexcept {
        return std::exchange(adoption_, std::nullopt);
    }

    /// Dials, waits or sends `vote`. `has_votes` says that others have voted for this client. If the host is
    /// heard again, it only asks for the release of its votes.
    Stance update(const message::Follow& vote, bool has_votes, bool is_host_heard);
    /// This client was standing, and stands no longer.
    void stand_aside_for(const message::RosterEntry& better);
    /// Closes all its connections.
    void stop();

private:
    struct Attempt {
        PeerId peer{};
        PeerAddress address{};
        Hash token_digest{};
        std::unique_ptr<Connection> connection{};
        std::optional<Time> first_tried{};
        Time dialled_at{};
        Time round_trip{};
        Time next_vote{};
        std::uint64_t promised_epoch = 0; ///< Of the outstanding vote for it, if there is one.
        std::uint64_t last_serial = 0;
        bool is_connected = false;
        bool has_refused = false;
        bool has_stood = false; ///< It has answered a vote on its last connection.
    };

    /// The highest among the outstanding votes but that of `except`, or 0.
    [[nodiscard]] std::uint64_t promised_epoch(const Attempt* except) const noexcept;
    void send_vote(Attempt& attempt, std::uint64_t wanted_epoch);
    void on(Attempt& attempt, const message::Electing& electing);
    void dial(Attempt& attempt);
    void hang_up(Attempt& attempt);
    template <class Body>
    Outcome handle(Attempt& attempt, const Body& body);

    const LocalPeer& local_;
    Endpoint endpoint_;
    const Membership& members_;
    const CurrentMatch& match_;
    std::uint64_t& votes_cast_;
    message::Follow vote_; ///< As of the last update.
    Time began_;
    Time round_trip_;
    std::vector<Attempt> attempts_; ///< For each successor in order, this client too.
    Attempt* voted_for_ = nullptr;
    std::optional<LogTail> log_; ///< As the one that it voted for sends it.
    bool has_sent_log_ = false;
    bool has_sent_newcomers_ = false;
    std::optional<message::NewHost> answer_;
    std::optional<Ending> refusal_;
    std::optional<Adoption> adoption_;
};

} // namespace retick::detail
