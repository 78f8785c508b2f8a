// A client's side of host migration: it notices that the host is gone, and votes or stands.
#pragma once

#include "client/election/candidacy.hpp"

namespace retick::detail {

/// It changes nothing of the session: the result is an `Adoption` or a `Takeover`.
class Election {
public:
    Election(const LocalPeer& local, const Endpoint& endpoint, const Membership& members,
             const CurrentMatch& match) noexcept
        : local_(local), endpoint_(endpoint), members_(members), match_(match),
          candidacy_(local, endpoint, members, match) {}

    /// Lets the transport prepare to dial the first few.
    void on_new_successors() const;

    [[nodiscard]] bool is_running() const noexcept { return search_.has_value(); }
    [[nodiscard]] bool has_voted() const noexcept { return search_ && search_->has_voted(); }

    /// Begins, if an election could succeed. One for a host that is only silent is called off when it is
    /// heard.
    bool begin_for_silent_host(const Connection& host);
    bool begin_for_closed_connection(const Connection& host, bool is_handover);

    /// For every connection but the host's. Fails if a new host has refused this client.
    Outcome on_event(const TransportEvent& event);
    /// Ends the election, if a successor has answered as the new host.
    [[nodiscard]] std::optional<Adoption> take_adoption();

    /// The host whose connection was closed has answered on another.
    void on_host_heard() noexcept { is_host_gone_ = false; }
    [[nodiscard]] bool has_votes() const noexcept { return candidacy_.has_votes(); }

    /// Fails if no host is found within `patience`. `own` is this client's vote.
    Outcome update(const Connection& host, const message::Follow& own, Time patience);
    [[nodiscard]] std::optional<Takeover> take_takeover() noexcept {
        return std::exchange(takeover_, std::nullopt);
    }
    [[nodiscard]] bool has_won() const noexcept { return takeover_.has_value(); }
    /// The client's match has changed, so its vote no longer tells the truth.
    void withdraw_vote() {
        if (has_voted()) {
            search_->stop();
        }
    }
    /// The last tick of the last match is confirmed, so every host has the same log and a vote binds nothing.
    void release_vote() {
        if (has_voted() && !is_host_gone_) {
            search_->stop();
            search_.reset();
        }
    }
    /// Closes all its connections.
    void stop();

private:
    const LocalPeer& local_;
    Endpoint endpoint_;
    const Membership& members_;
    const CurrentMatch& match_;
    Candidacy candidacy_;
    std::optional<HostSearch> search_;
    std::optional<Takeover> takeover_;
    std::uint64_t votes_cast_ = 0;
    bool is_handover_ = false; ///< The host said that it leaves.
    bool is_host_gone_ = false;
};

} // namespace retick::detail
