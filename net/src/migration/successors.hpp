// The host's part in being replaceable: it names the clients that would elect the next host, tells everyone
// what that host would need, and lets a tick be confirmed only when that host is sure to have it.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

/// An election needs more than half of the successors, and a tick needs half of them, so one client is always
/// in both. It all does nothing without `HostRules::migrate_host`.
class HostSuccessors {
public:
    /// The references must outlive this.
    HostSuccessors(SessionContext& session, ClientTable& clients) noexcept
        : session_(session), clients_(clients) {}

    /// Votes may be stale by the time that they are counted, so a new host confirms nothing until enough of
    /// the last host's successors have answered it.
    void on_takeover(bool is_handover);
    void on_answer(PeerId client);
    void on_leave(const ClientRecord& client, const Ending& why);
    /// Removes the client.
    void on(ClientRecord& client, const message::Moved& moved);

    /// Returns an ending if this peer cannot go on as the host.
    [[nodiscard]] std::optional<Ending> update(MatchPhase phase);

    /// After `leave`: whether the host has confirmed ticks that its only successor has yet to receive.
    [[nodiscard]] bool is_ahead() const noexcept { return is_ahead_; }

private:
    void count_loss(bool is_leaving) noexcept;
    void choose(MatchPhase phase);
    [[nodiscard]] int count_heard_after(Time time, bool only_successors) const;
    [[nodiscard]] std::size_t needed_acknowledgements() const noexcept;
    [[nodiscard]] std::optional<Ending> judge_losses();
    void raise_confirm_limit();
    void send_changes();
    void send_slots(ClientRecord& client, PlayerSet slots) const;

    SessionContext& session_;
    ClientTable& clients_;
    std::vector<PeerId> chosen_;     ///< In this frame. The session has those that were last sent.
    std::vector<Tick> acknowledged_; ///< Kept only for its memory.
    SlotTable slots_sent_;

    /// Successors that were lost may be electing another host, so they count until the others are heard
    /// again.
    std::size_t lost_ = 0;
    bool are_all_lost_leaving_ = false;
    Time last_loss_{};
    std::optional<message::RosterEntry> rival_; ///< The host that one of them has moved to.
    std::vector<PeerId> electors_;              ///< Those that have yet to answer.
    std::size_t missing_answers_ = 0;
    bool is_ahead_ = false;
};

} // namespace retick::detail
