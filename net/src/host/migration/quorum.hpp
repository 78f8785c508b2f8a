// Whether enough successors stand behind the host, and which ticks they have.
#pragma once

#include "host/migration/successors.hpp"

namespace retick::detail {

/// An election needs more than half of the successors, and a tick needs half of them, so one client is always
/// in both.
class Quorum {
public:
    Quorum(const LocalPeer& local, const ClientTable& clients, SuccessorList& successors) noexcept
        : local_(local), clients_(clients), successors_(successors) {}

    /// Votes may be stale by the time that they are counted, so a new host has no quorum until enough of the
    /// last host's successors have answered it.
    void on_takeover(std::vector<PeerId> electors, bool is_handover);
    void on_answer(PeerId client);
    /// A successor has gone on with another host.
    void on_rival(message::RosterEntry host) { rival_ = std::move(host); }
    [[nodiscard]] const std::optional<message::RosterEntry>& rival() const noexcept { return rival_; }

    /// Fails if this peer cannot go on as the host: as `host_replaced` if the rival does.
    Outcome check();
    /// The first tick that the next host is not sure to have.
    [[nodiscard]] Tick acknowledged(const Match& match);

private:
    [[nodiscard]] std::size_t needed_acknowledgements() const noexcept;
    [[nodiscard]] std::size_t count_heard_after(Time time, bool only_successors) const;

    const LocalPeer& local_;
    const ClientTable& clients_;
    SuccessorList& successors_;
    std::optional<message::RosterEntry> rival_;
    std::vector<PeerId> electors_; ///< Those that have yet to answer.
    std::size_t missing_answers_ = 0;
    std::vector<Tick> acknowledged_; ///< Kept only for its memory.
};

} // namespace retick::detail
