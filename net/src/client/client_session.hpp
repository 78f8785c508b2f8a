// A peer that joins a host, to play or to watch. It trusts the host no more than the host trusts it.
#pragma once

#include "client/handshake.hpp"
#include "client/pacing.hpp"
#include "desync/client_checker.hpp"
#include "session/session_base.hpp"

namespace retick::detail {

class ClientSession final : public SessionBase {
public:
    /// Has either the game or the function that makes it.
    ClientSession(Transport& transport, std::optional<Game> game, GameFactory make_game,
                  const JoinOptions& options);

    [[nodiscard]] const World* starting_world() const noexcept override {
        return handshake_.starting_world();
    }
    [[nodiscard]] std::optional<RejoinToken> token() const noexcept override { return token_; }
    [[nodiscard]] int input_delay() const noexcept override {
        return pacing_ ? pacing_->input_delay() : context_.input_delay();
    }
    [[nodiscard]] JoinProgress join_progress() const noexcept override;
    [[nodiscard]] Ending leave_reason() const override;

private:
    /// The client's whole state machine. It moves only forwards, and skips the path that it does not take.
    enum class Stage : std::uint8_t {
        awaiting_connection,
        awaiting_match_info,
        awaiting_acceptance,
        // Before the match has started:
        awaiting_start,
        starting, ///< It waits for the moment that `Start` named, and for the first inputs.
        // After it has:
        downloading,
        catching_up,
        awaiting_first_input_tick,
        // Both paths go on here.
        playing,
        finishing, ///< The end tick is confirmed, and the last checksum is under way.
        leaving,   ///< It has sent `Leave`.
        draining,  ///< The host has left, and its last inputs are being simulated.
    };

    [[nodiscard]] SessionState live_state() const noexcept override;
    [[nodiscard]] const char* situation() const noexcept;

    void begin_frame(Time elapsed) override;
    void on_event(const TransportEvent& event) override;
    void run_frame(Time elapsed) override;
    void on_confirmed(const ConfirmedStep& step) override { checker_->on_confirmed(step); }
    void disconnect_all(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override;

    Outcome receive(const TransportEvent& event);
    Outcome on(const message::MatchInfo& info);
    Outcome on(const message::JoinAccepted& accepted);
    Outcome on(const message::Start& start);
    Outcome on(const message::FirstInputTick& first);
    Outcome on(const message::PeerEvent& event);
    Outcome on(const message::InputTiming& timing);
    Outcome on(const message::WindowTooShort& report);
    Outcome on(const message::Disconnect& disconnect);
    template <class Body>
    Outcome on(const Body& body);

    Outcome check_connection(Time elapsed);
    void lose_host(const Ending& why);
    void start_giving_inputs(Tick first);
    void simulate(Time elapsed);
    void send();
    Outcome trim_history();
    void begin_leaving();
    void drain();

    Stage stage_ = Stage::awaiting_connection;
    ClientHandshake handshake_;
    std::optional<Connection> host_;
    std::optional<ClientPacing> pacing_;         ///< From its admission on.
    std::optional<ClientDesyncChecker> checker_; ///< From when it has the host's state.

    PlayerSet host_players_;
    InputLog* pending_ = nullptr; ///< Its own inputs, from when it gives any.
    std::optional<RejoinToken> token_;
    Time leave_deadline_{}; ///< While `leaving`.
    Ending host_ending_;    ///< While `draining`.
};

} // namespace retick::detail
