// The host's side of consensus: which ticks and which change of voters enough of the voters have.
#pragma once

#include "host/clients/client_table.hpp"
#include "match/members/membership.hpp"

namespace retick::detail {

/// An election needs more than half of the voters, and the host needs half, so one voter is always in both.
/// The voters change one at a time, and until a change is confirmed the host needs half of the old set too.
///
/// A peer that will never vote again cannot be part of an election, so it counts as having everything. That
/// is the host itself, the host before it, and a client that has resigned.
class Quorum {
public:
    Quorum(const LocalPeer& local, const Membership& members, const ClientTable& clients) noexcept
        : local_(local), members_(members), clients_(clients) {}

    /// Another set of voters, one change away, may be left over from an earlier host. So a new host needs
    /// more than half of its voters until they have acknowledged that they are its own.
    void on_takeover(PeerId last_host);
    void on_resigned(PeerId client);

    [[nodiscard]] const std::vector<PeerId>& voters() const noexcept { return members_.voters().peers; }
    /// Is called once a frame. Returns whether the last change is confirmed, so that the next may begin.
    [[nodiscard]] bool confirm_change();
    /// Returns the voters with `peer` added or removed, for the caller to announce.
    [[nodiscard]] std::vector<PeerId> begin_change(PeerId peer);
    /// Whether enough of those would be heard.
    [[nodiscard]] bool would_confirm_change(PeerId peer) const;

    /// The first tick that the next host is not sure to have.
    [[nodiscard]] Tick acknowledged(const Match& match) const;

    /// Whether it is the host, or a client that has not fallen silent.
    [[nodiscard]] bool is_heard(PeerId peer) const;
    /// Whether enough voters are there, and have been heard within this time.
    [[nodiscard]] bool is_reachable(Time within) const;

private:
    [[nodiscard]] bool has_everything(PeerId peer) const;
    [[nodiscard]] std::size_t needed_of(std::size_t voters) const noexcept;
    template <class Predicate>
    [[nodiscard]] bool holds_for_enough(Predicate holds) const;

    const LocalPeer& local_;
    const Membership& members_;
    const ClientTable& clients_;
    std::vector<PeerId> previous_voters_; ///< Empty unless a change is unconfirmed.
    std::vector<PeerId> retired_;
    bool are_voters_inherited_ = false;
};

} // namespace retick::detail
