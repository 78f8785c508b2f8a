// Who is in the session: this peer's place in it, the roster, the slots, the successors and the voters. It
// outlasts a match and a role.
#pragma once

#include "match/members/roster.hpp"
#include "match/members/slot_table.hpp"
#include "match/reports/notice_queue.hpp"

namespace retick::detail {

/// The host decides on every change, in `HostRoster`. On a client, `ClientSession` and its handshake copy
/// what the host announces. Every other part has it as const.
class Membership {
public:
    /// `notices` must outlive this.
    explicit Membership(NoticeQueue& notices) noexcept : notices_(notices) {}

    [[nodiscard]] const HostRules& rules() const noexcept { return rules_; }
    [[nodiscard]] bool is_admitted() const noexcept { return id_ != PeerId::none; }
    [[nodiscard]] PeerId id() const noexcept { return id_; }
    [[nodiscard]] PlayerSet players() const noexcept { return players_; }
    /// A spectator has one too, to show to a new host.
    [[nodiscard]] const std::optional<RejoinToken>& token() const noexcept { return token_; }
    [[nodiscard]] PeerId host() const noexcept { return host_; }
    /// Counts the migrations.
    [[nodiscard]] std::uint64_t epoch() const noexcept { return epoch_; }
    [[nodiscard]] const Roster& roster() const noexcept { return roster_; }
    [[nodiscard]] const SlotTable& slots() const noexcept { return slots_; }
    /// The clients that may stand for the next host, as they were last announced.
    [[nodiscard]] const std::vector<PeerId>& successors() const noexcept { return successors_; }
    [[nodiscard]] const message::Voters& voters() const noexcept { return voters_; }

    // This peer's own place.
    void become_first_host(const HostRules& rules, PlayerSet players, std::optional<RejoinToken> token,
                           const PeerProfile& profile);
    void take_rules(const HostRules& rules) noexcept { rules_ = rules; }
    /// The first time, tells the game of the peers that are there already.
    void join(const message::JoinAccepted& accepted);
    void move_to(PlayerSet players) noexcept { players_ = players; }

    // The others.
    /// Tells the game if a profile has changed.
    void set_entry(const message::RosterEntry& entry);
    void remove(PeerId peer) { roster_.remove(peer); }
    /// For `interrupted` and `resumed`. It tells the game.
    void note_silence(const message::PeerEvent& event);
    [[nodiscard]] SlotTable& slots() noexcept { return slots_; }
    void set_successors(const std::vector<PeerId>& successors) { successors_ = successors; }
    void set_voters(message::Voters voters) noexcept { voters_ = std::move(voters); }

    // A change of host. The first two tell the game, and take the last host off the roster.
    /// Also removes the peers that the new host no longer has.
    void follow(PeerId host, const message::NewHost& answer, bool is_handover);
    /// If the last host was lost, its slots are held until `hold_until`.
    void take_over(std::uint64_t epoch, const Newcomers& newcomers, bool is_handover,
                   std::optional<Time> hold_until);
    /// This host has been replaced. Until it has `follow`ed the new one, it is deposed.
    void give_way_to(PeerId host);
    [[nodiscard]] bool is_deposed() const noexcept { return is_deposed_; }

private:
    void report_and_remove(PeerId peer, EndReason reason);
    void add_newcomer(const message::RosterEntry& entry);
    void replace_host(PeerId host, std::uint64_t epoch, bool is_handover);

    NoticeQueue& notices_;
    HostRules rules_;
    PeerId id_ = PeerId::none;
    PlayerSet players_;
    std::optional<RejoinToken> token_;
    PeerId host_ = PeerId::host;
    std::uint64_t epoch_ = 0;
    bool is_deposed_ = false;
    Roster roster_;
    SlotTable slots_;
    std::vector<PeerId> successors_;
    message::Voters voters_;
};

} // namespace retick::detail
