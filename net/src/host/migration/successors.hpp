// The host's choice of the clients that would elect the next host.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

/// A successor that was lost may be electing another host by the old list. So it still counts, until `Quorum`
/// has heard enough of the others.
class SuccessorList {
public:
    SuccessorList(const LocalPeer& local, ClientTable& clients) noexcept : local_(local), clients_(clients) {}

    /// Is called once a frame.
    void choose(MatchPhase phase);
    void on_leave(const ClientRecord& client, const Ending& why);

    /// In the order in which they stand.
    [[nodiscard]] const std::vector<PeerId>& chosen() const noexcept { return chosen_; }
    [[nodiscard]] std::size_t lost() const noexcept { return lost_; }
    [[nodiscard]] Time last_loss() const noexcept { return last_loss_; }
    /// Whether none is left, and each said that it leaves, so that none wants to play on.
    [[nodiscard]] bool have_all_left() const noexcept { return are_all_lost_leaving_ && chosen_.empty(); }
    void forget_losses() noexcept { lost_ = 0; }

private:
    void count_loss(bool is_leaving) noexcept;

    const LocalPeer& local_;
    ClientTable& clients_;
    std::vector<PeerId> chosen_;
    std::size_t lost_ = 0;
    bool are_all_lost_leaving_ = false;
    Time last_loss_{};
};

} // namespace retick::detail
