// A client's side of the handshake, from `Hello` to `JoinAccepted`.
#pragma once

#include "connection/connection.hpp"
#include "session/session_context.hpp"

#include <retick/net/session.hpp>

namespace retick::detail {

class ClientHandshake {
public:
    /// Has either the game or the function that makes it. `session` must outlive the handshake.
    ClientHandshake(SessionContext& session, JoinOptions options, std::optional<Game> game,
                    GameFactory make_game);

    /// Fails when no host has answered within `connect_timeout`.
    Outcome wait_for_host(Time elapsed);
    void send_hello(Connection& host);
    /// Takes the host's settings, makes the game if need be, and asks to join.
    Outcome on(const message::MatchInfo& info, Connection& host);
    /// Checks that the answer fits the request.
    Outcome on(const message::JoinAccepted& accepted);

    /// Whether the game was made since the last call. That may have taken long.
    [[nodiscard]] bool take_made_game() noexcept { return std::exchange(has_made_game_, false); }
    /// Null before the game is made, and after it is taken.
    [[nodiscard]] const World* starting_world() const noexcept { return game_ ? &game_->world : nullptr; }
    [[nodiscard]] Game take_game() { return *std::exchange(game_, std::nullopt); }
    /// The shorter of the two exchanges, since either may have waited for a resend or for the game to be
    /// made.
    [[nodiscard]] Time round_trip() const noexcept { return round_trip_; }

private:
    Outcome make_game();

    SessionContext& session_;
    JoinOptions options_;
    std::optional<Game> game_;
    GameFactory make_game_;
    bool has_made_game_ = false;
    Time waited_for_host_{};
    Time last_sent_at_{};
    Time round_trip_{};
};

} // namespace retick::detail
