// The host's work on one match, from the lobby to its last checksum.
#pragma once

#include "host/match/host_commands.hpp"
#include "host/match/input_deadline.hpp"
#include "host/match/late_join.hpp"
#include "host/match/window_check.hpp"
#include "match/members/membership.hpp"

namespace retick::detail {

/// It is the one part of a host that changes the match's pause, its end and its limit on confirming.
class HostMatch {
public:
    /// Takes up the match at its confirmed tick.
    HostMatch(const LocalPeer& local, const Membership& members, Match& match, ClientTable& clients,
              Reports& reports);

    [[nodiscard]] MatchPhase phase() const noexcept;
    /// Whether the first tick's time has come, and its inputs.
    [[nodiscard]] bool is_running() const noexcept { return running_since_.has_value(); }
    /// Whether it is over, and no client has anything left to check.
    [[nodiscard]] bool is_finished_everywhere() const noexcept;
    /// Whether the host has finished the match, and cannot set the next without this client.
    [[nodiscard]] bool is_lobby_held_up_by(const ClientRecord& client) const noexcept;
    /// It is long unless the client has been heard in this match while that was running.
    [[nodiscard]] Time allowed_silence(const ClientRecord& client) const noexcept;
    /// The tick of the pause that the game has asked for, even if that has yet to be announced.
    [[nodiscard]] std::optional<Tick> paused_on() const noexcept;
    /// Whether the host has given any that is not confirmed yet. In a pause: any of its players' that has no
    /// tick yet.
    [[nodiscard]] bool has_undelivered_commands() const noexcept;

    /// The clients that are in the lobby are the players of the first tick.
    void start();
    /// For a match that another host had started.
    void continue_started();
    /// Ends the match on the first tick that no client can have confirmed yet.
    void end_for_leaving();
    void set_paused(bool paused, PeerId asked_by) noexcept {
        should_pause_ = paused;
        pause_asked_by_ = asked_by;
    }
    /// The next host is sure to have the ticks before `acknowledged`.
    void on_quorum(Tick acknowledged) noexcept { match_.confirm_limit().raise_to(acknowledged); }
    void report_finish() { match_.report_finish(); }

    [[nodiscard]] InputAuthority& authority() noexcept { return authority_; }
    [[nodiscard]] HostCommandSender& commands() noexcept { return commands_; }
    [[nodiscard]] HostLateJoin& late_join() noexcept { return late_join_; }
    [[nodiscard]] HostCheckers& checkers() noexcept { return checkers_; }
    Outcome on(ClientRecord& client, const message::Finished& finished) const;

    // A frame calls these in order.
    void simulate(Time elapsed);
    /// Fails if the client is to go, for a good reason or a bad one.
    Outcome update_client(ClientRecord& client, Time elapsed);
    /// Whether there is anything new to send.
    [[nodiscard]] bool take_progress();
    void trim_history();

private:
    void meet_deadline(Time elapsed);
    void advance(Time elapsed);
    void update_pause();
    void check_window();
    void end_early(const message::EndTick& end);
    [[nodiscard]] bool may_let_go(const ClientRecord& leaver) const;
    void limit_entries(ClientRecord& client) const;

    const LocalPeer& local_;
    const Membership& members_;
    Match& match_;
    ClientTable& clients_;
    NoticeQueue& notices_;
    HostCheckers checkers_;
    InputAuthority authority_;
    InputDeadline deadline_;
    HostCommandSender commands_;
    HostLateJoin late_join_;
    WindowCheck window_check_;

    std::optional<Time> starts_at_; ///< Set once the players of the first tick are fixed.
    std::optional<Time> over_since_;
    std::optional<Time> running_since_;
    bool should_pause_;
    PeerId pause_asked_by_{};

    Tick inputs_sent_before_; ///< The first incomplete tick after the last frame.
};

} // namespace retick::detail
