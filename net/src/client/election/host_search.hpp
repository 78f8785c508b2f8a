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

class HostSearch {
public:
    /// `round_trip` is that to the last host.
    HostSearch(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
               const CurrentMatch& match, Time round_trip);
    HostSearch(const HostSearch&) = delete;
    HostSearch& operator=(const HostSearch&) = delete;

    [[nodiscard]] Time began() const noexcept { return began_; }
    /// Whether it has voted. Until the answer it must not move, nor acknowledge anything to the last host.
    [[nodiscard]] bool has_voted() const noexcept { return voted_for_ != nullptr; }
    [[nodiscard]] bool owns(ConnectionId connection) const noexcept;

    /// Fails if a new host has refused this client for good.
    Outcome on_event(const TransportEvent& event);
    [[nodiscard]] std::optional<Adoption> take_adoption() noexcept {
        return std::exchange(adoption_, std::nullopt);
    }

    /// Dials, waits or sends `vote`. `has_votes` says that others have voted for this client.
    Stance update(const message::Follow& vote, bool has_votes);
    /// Closes all its connections.
    void stop();

private:
    struct Attempt {
        PeerId peer{};
        std::unique_ptr<Connection> connection{};
        std::optional<Time> first_tried{};
        Time dialled_at{};
        Time round_trip{};
        Time next_vote{};
        bool is_connected = false;
        bool has_refused = false;
    };

    void dial(Attempt& attempt);
    void hang_up(Attempt& attempt);
    template <class Body>
    Outcome handle(Attempt& attempt, const Body& body);

    const LocalPeer& local_;
    Endpoint endpoint_;
    const Membership& members_;
    const CurrentMatch& match_;
    Time began_;
    Time round_trip_;
    std::vector<Attempt> attempts_; ///< For each successor in order, this client too.
    Attempt* voted_for_ = nullptr;
    std::optional<LogTail> log_; ///< As the one that it voted for sends it.
    bool has_sent_log_ = false;
    std::optional<message::NewHost> answer_;
    std::optional<Ending> refusal_;
    std::optional<Adoption> adoption_;
};

} // namespace retick::detail
