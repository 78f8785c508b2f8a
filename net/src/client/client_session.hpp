// A peer that joins a host, to play or to watch. joiner.cpp runs the match, and joiner_messages.cpp takes
// what the host sends.
#pragma once

#include "connection/input_channel.hpp"
#include "desync/client_checker.hpp"
#include "session/session_base.hpp"

#include <retick/net/session.hpp>

namespace retick::detail {

class Joiner final : public Peer {
public:
    /// Has either the game or the means to make it.
    Joiner(Transport& transport, std::optional<Game> game, GameFactory make_game, const JoinOptions& options);

    [[nodiscard]] const World* starting_world() const noexcept override {
        return game_ ? &game_->world : nullptr;
    }
    [[nodiscard]] std::optional<RejoinToken> token() const noexcept override { return token_; }
    [[nodiscard]] JoinProgress join_progress() const noexcept override;
    [[nodiscard]] Ending farewell() const override;

private:
    /// What the joiner waits for. One who joins before the start goes from `start` to `nothing`.
    enum class Awaiting { connection, offer, welcome, start, state, own_progress, grant, nothing };

    // The match.
    void run(Time elapsed) override;
    void on_confirmed(const World& world) override;
    void hang_up(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override;
    Fault check_connection();
    void begin_leaving();
    void play_out();
    void advance(Time elapsed);
    [[nodiscard]] Drive drive();
    [[nodiscard]] std::int64_t spectator_buffer() const noexcept;
    Fault forget_the_past();
    void lose_host(const Ending& why);

    // The messages.
    void begin_frame(Time elapsed) override;
    void on_event(const TransportEvent& event) override;
    Fault receive(const TransportEvent& event);
    Fault make_game();
    Fault load_state();
    void begin_witness();
    void take_slots(Tick first);

    Fault on(const message::Offer& offer);
    Fault on(const message::Welcome& welcome);
    Fault on(const message::Start& start);
    Fault on(const message::Grant& grant);
    Fault on(const message::News& news);
    Fault on(const message::Bye& bye);

    JoinOptions join_;
    std::optional<Game> game_; ///< Until the host's settings make a match of it.
    GameFactory make_game_;
    bool has_just_made_game_ = false;

    Awaiting awaiting_ = Awaiting::connection;
    std::optional<Link> link_;
    std::optional<InputLine> line_;
    StateTransfer transfer_;
    std::optional<Witness> witness_;
    std::optional<RemoteClock> stream_clock_; ///< What a spectator steers by.

    PlayerSet host_players_;
    PlayerSet granted_; ///< The slots whose inputs it sends.
    std::optional<RejoinToken> token_;
    Time waited_{};   ///< For a connection.
    Time asked_at_{}; ///< When the last message of the handshake went out.
    Time round_trip_{};
    Time starts_at_{};
    std::optional<Time> leaving_deadline_;
    std::optional<Ending> host_farewell_; ///< The session ends with it once the last inputs are simulated.
};

} // namespace retick::detail
