// A peer that joins a host, to play or to watch. It trusts the host no more than the host trusts it.
#pragma once

#include "client/handshake.hpp"
#include "client/pacing.hpp"
#include "client/redial.hpp"
#include "desync/client_checker.hpp"
#include "migration/election.hpp"
#include "session/session_role.hpp"

namespace retick::detail {

/// What it does when the host migrates is in client_migration.cpp.
class ClientSession final : public SessionRole {
public:
    /// Has either the game or the function that makes it.
    ClientSession(SessionContext& context, std::optional<Game> game, GameFactory make_game,
                  const JoinOptions& options);

    [[nodiscard]] const World* starting_world() const noexcept { return handshake_.starting_world(); }
    [[nodiscard]] int input_delay() const noexcept {
        return pacing_ ? pacing_->input_delay() : context_.input_delay();
    }
    [[nodiscard]] JoinProgress join_progress() const noexcept;
    /// If this client has been elected. It is then of no further use.
    [[nodiscard]] std::optional<Takeover> take_takeover();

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

    [[nodiscard]] Ending leave_reason() const override;
    [[nodiscard]] SessionState live_state() const noexcept override;
    [[nodiscard]] const char* situation() const noexcept;
    [[nodiscard]] bool is_admitted() const noexcept { return context_.id != PeerId::none; }

    void begin_frame(Time elapsed) override;
    void on_event(const TransportEvent& event) override;
    void run_frame(Time elapsed) override;
    void on_confirmed(const ConfirmedStep& step) override { checker_->on_confirmed(step); }
    void disconnect_all(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override;

    void on_connected(ConnectionId connection);
    Outcome receive(const TransportEvent& event);
    Outcome on(const message::MatchInfo& info);
    Outcome on(const message::JoinAccepted& accepted);
    Outcome on(const message::Start& start);
    Outcome on(const message::FirstInputTick& first);
    Outcome on(const message::PeerEvent& event);
    Outcome on(const message::RosterEntry& entry);
    Outcome on(const message::InputTiming& timing);
    Outcome on(const message::WindowTooShort& report);
    Outcome on(const message::Disconnect& disconnect);
    template <class Body>
    Outcome on(const Body& body);

    Outcome check_connection(Time elapsed);
    void lose_host(const Ending& why);
    void start_giving_inputs(Tick first);
    void simulate(Time elapsed);
    Outcome check_match();
    void send_messages();
    void send_inputs();
    Outcome trim_history();
    void leave_if_ready();
    void drain();
    void forget_match();

    [[nodiscard]] bool may_migrate() const noexcept;
    [[nodiscard]] bool needs_host() const noexcept;
    [[nodiscard]] message::Follow own_vote() const;
    Outcome adopt(Adoption adoption);
    Outcome continue_match(const message::NewHost& answer);

    Stage stage_ = Stage::awaiting_connection;
    ClientHandshake handshake_;
    Redial redial_;
    std::unique_ptr<Connection> host_;
    std::optional<ClientPacing> pacing_;         ///< While it has a match.
    std::optional<ClientDesyncChecker> checker_; ///< From when it has the host's state.
    Election election_;

    InputLog* pending_ = nullptr; ///< Its own inputs, from when it gives any.
    Time leave_deadline_{};       ///< While `leaving`.
    Stage stage_before_leaving_{};
    Ending host_ending_; ///< While `draining`.
};

} // namespace retick::detail
