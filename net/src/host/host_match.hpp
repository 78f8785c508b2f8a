// The host's work on one match, from the lobby to its last checksum.
#pragma once

#include "host/host_commands.hpp"
#include "host/input_deadline.hpp"
#include "host/late_join.hpp"
#include "host/window_check.hpp"

namespace retick::detail {

class HostMatch {
public:
    /// Takes up the session's match at its confirmed tick. The references must outlive this.
    HostMatch(SessionContext& session, ClientTable& clients);

    [[nodiscard]] MatchPhase phase() const noexcept;
    /// Whether the first tick's time has come, and its inputs.
    [[nodiscard]] bool is_running() const noexcept { return is_running_; }
    /// Whether it is over, and no client has anything left to check.
    [[nodiscard]] bool is_finished_everywhere() const noexcept;

    /// The clients that are in the lobby are the players of the first tick.
    void start();
    /// For a match that another host had started.
    void continue_started();
    /// Ends the match on the first tick that no client can have confirmed yet.
    void end_for_leaving();
    void set_paused(bool paused) noexcept { should_pause_ = paused; }

    [[nodiscard]] InputAuthority& authority() noexcept { return authority_; }
    [[nodiscard]] HostCommandSender& commands() noexcept { return commands_; }
    [[nodiscard]] HostLateJoin& late_join() noexcept { return late_join_; }
    [[nodiscard]] const HostPast& past() const noexcept { return past_; }
    Outcome on(ClientRecord& client, const message::Finished& finished) const;

    // A frame calls these in order.
    void simulate(Time elapsed);
    /// Fails if the client is to go, for a good reason or a bad one.
    Outcome update_client(ClientRecord& client, Time elapsed);
    /// Whether there is anything new to send.
    [[nodiscard]] bool take_progress();
    void trim_history();

    void on_confirmed(const ConfirmedStep& step);

private:
    void meet_deadline(Time elapsed);
    void advance(Time elapsed);
    void end_on(Tick tick);
    void add_checksum_if_due(const World& confirmed);
    void limit_entries(ClientRecord& client) const;

    SessionContext& session_;
    ClientTable& clients_;
    HostPast past_;
    InputAuthority authority_;
    InputDeadline deadline_;
    HostLateJoin late_join_;
    HostCommandSender commands_;
    WindowCheck window_check_;

    std::optional<Time> starts_at_; ///< Set once the players of the first tick are fixed.
    std::optional<Time> over_since_;
    bool is_running_ = false;
    bool should_pause_;

    Tick inputs_sent_before_; ///< The first incomplete tick after the last frame.
};

} // namespace retick::detail
