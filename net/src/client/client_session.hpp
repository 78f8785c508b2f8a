// A peer that joins a host, to play or to watch. It trusts the host no more than the host trusts it.
#pragma once

#include "client/client_checker.hpp"
#include "client/election/election.hpp"
#include "client/handshake.hpp"
#include "client/pacing.hpp"
#include "client/reconnect.hpp"
#include "match/session_role.hpp"
#include "match/user_messages.hpp"

namespace retick::detail {

/// It copies the host's decisions into the `Membership` and the `Match`: see client_messages.cpp. What it
/// does when the host migrates is in client_migration.cpp.
class ClientSession final : public SessionRole {
public:
    ClientSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members, CurrentMatch& match,
                  UserMessages& messages, Reports& reports, TransportHistory& history, JoinPlan plan);
    /// For a host that has been replaced. It dials the new one.
    ClientSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members, CurrentMatch& match,
                  UserMessages& messages, Reports& reports, TransportHistory& history, JoinPlan plan,
                  const Deposition& deposition);

    [[nodiscard]] const World* starting_world() const noexcept { return handshake_.starting_world(); }
    /// The input delay that its link needs, or 0.
    [[nodiscard]] int adaptive_delay() const noexcept { return pacing_ ? pacing_->input_delay() : 0; }
    [[nodiscard]] JoinProgress join_progress() const noexcept;
    /// If this client has been elected. It is then of no further use.
    [[nodiscard]] std::optional<Takeover> take_takeover();
    [[nodiscard]] JoinPlan take_plan() { return handshake_.take_plan(); }

private:
    /// The client's whole state machine. It moves only forwards, and skips the path that it does not take,
    /// until a new match takes it back to `awaiting_acceptance`.
    enum class Stage : std::uint8_t {
        awaiting_connection,
        awaiting_match_info,
        awaiting_acceptance,
        // Before the match has started:
        loading_world,
        awaiting_start,
        starting, ///< It waits for the moment that `Start` named, and for the first inputs.
        // After it has:
        downloading,
        catching_up,
        awaiting_first_input_tick,
        // Both paths go on here.
        playing,
        finishing, ///< The end tick is confirmed, and the last checksum is under way.
        finished,  ///< It waits in the lobby for the next match.
        leaving,   ///< It has sent `Leave`.
        draining,  ///< The host has left, and its last inputs are being simulated.
    };

    [[nodiscard]] SessionState live_state() const noexcept override;
    [[nodiscard]] std::uint64_t upcoming_match() const noexcept override;
    /// Whether no match runs, so that the host may be loading.
    [[nodiscard]] bool is_between_matches() const noexcept;
    [[nodiscard]] const char* situation() const noexcept;
    [[nodiscard]] bool is_admitted() const noexcept { return members_.is_admitted(); }

    void begin_frame(Time elapsed) override;
    Outcome on_event(const TransportEvent& event) override;
    Outcome run_frame(Time elapsed) override;
    void on_confirmed(const ConfirmedStep& step) override { checker_->on_confirmed(step); }
    void disconnect_all(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override;

    void on_connected(ConnectionId connection);
    Outcome on_closed();
    Outcome receive(const TransportEvent& event);
    Outcome on(const message::MatchInfo& info);
    Outcome on(const message::JoinAccepted& accepted);
    Outcome on(const message::Start& start);
    Outcome on(const message::FirstInputTick& first);
    Outcome on(const message::PeerEvent& event);
    Outcome on(const message::RosterEntry& entry);
    Outcome on(const message::Successors& successors);
    Outcome on(const message::Voters& voters);
    Outcome on(const message::PartingInput& entry);
    Outcome on(const message::PartingCommands& parting);
    Outcome on(const message::SlotState& state);
    Outcome on(const message::InputTiming& timing);
    Outcome on(const message::WindowTooShort& report);
    Outcome on(const message::Disconnect& disconnect);
    template <class Body>
    Outcome on(const Body& body);

    Outcome check_connection(Time elapsed);
    [[nodiscard]] Ending ending_without_host(const Ending& why) const;
    void start_pacing();
    void start_checking(Tick from);
    void start_giving_inputs(Tick first);
    void simulate(Time elapsed);
    Outcome check_match();
    void send_messages();
    void acknowledge_voters();
    void send_inputs();
    Outcome trim_history();
    Outcome leave_if_ready();
    Outcome drain();
    void forget_match();

    [[nodiscard]] bool may_migrate() const noexcept;
    [[nodiscard]] bool needs_host() const noexcept;
    [[nodiscard]] message::Follow own_vote() const;
    Outcome run_election();
    Outcome adopt(Adoption adoption);
    Outcome continue_match(const message::NewHost& answer);

    const LocalPeer& local_;
    Endpoint endpoint_;
    Membership& members_;
    CurrentMatch& match_;
    UserMessages& messages_;
    Reports& reports_;

    Stage stage_ = Stage::awaiting_connection;
    ClientHandshake handshake_;
    Redial redial_;
    Reconnect reconnect_;
    bool has_host_said_goodbye_ = false;
    std::unique_ptr<Connection> host_;
    std::optional<ClientPacing> pacing_;         ///< While it has a match.
    std::optional<ClientDesyncChecker> checker_; ///< From when it has the host's state.
    Election election_;
    std::optional<Time> election_due_; ///< Unless the host is heard before.

    LogPosition acknowledged_; ///< The furthest that it has told a host that it has. It outlasts the log.
    std::uint64_t voters_acknowledged_ = 0; ///< The serial that the present host was last sent.
    // In case it becomes the host.
    std::vector<message::PartingInput> parting_inputs_;
    CommandQueue parting_commands_;

    InputLog* pending_ = nullptr; ///< Its own inputs, from when it gives any.
    Time leave_deadline_{};       ///< While `leaving`.
    Stage stage_before_leaving_{};
    Ending host_ending_; ///< While `draining`.
};

} // namespace retick::detail
