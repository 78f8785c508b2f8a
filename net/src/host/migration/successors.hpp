// The host's choice of the clients that may stand for the next host, and of the peers that vote.
#pragma once

#include "host/migration/quorum.hpp"

namespace retick::detail {

/// No choice here can make a confirmed tick unsafe, since `Quorum` sees to that. They decide only which
/// losses the match survives.
class SuccessorList {
public:
    explicit SuccessorList(ClientTable& clients) noexcept : clients_(clients) {}

    /// Is called once a frame.
    void choose(MatchPhase phase);
    /// In the order in which they stand.
    [[nodiscard]] const std::vector<PeerId>& chosen() const noexcept { return chosen_; }

    /// The peer to add to the voters or to remove from them next. Nothing if they are as they should be, or
    /// as near to it as those who are heard can bring them.
    [[nodiscard]] std::optional<PeerId> next_change(const Quorum& quorum, PeerId host, bool is_leaving);

private:
    void choose_voters(const Quorum& quorum, PeerId host, bool is_leaving);

    ClientTable& clients_;
    std::vector<PeerId> chosen_;
    std::vector<PeerId> wanted_voters_; ///< Kept only for its memory.
};

} // namespace retick::detail
