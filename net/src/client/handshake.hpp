// A client's side of the handshake, from `Hello` to `JoinAccepted`. It runs again for each new match.
#pragma once

#include "connection/connection.hpp"
#include "match/current_match.hpp"
#include "match/local_peer.hpp"
#include "match/members/membership.hpp"

#include <retick/net/session.hpp>

namespace retick::detail {

/// What the game gave to `Session::join`. It has either the game or the function that makes it.
struct JoinPlan {
    JoinOptions options;
    std::optional<Game> game;
    GameFactory make_game;
};

class ClientHandshake {
public:
    ClientHandshake(const LocalPeer& local, Transport& transport, Membership& members, CurrentMatch& match,
                    JoinPlan plan);

    [[nodiscard]] const JoinOptions& options() const noexcept { return options_; }

    /// For a host that has been replaced, and so has a match and the rules already.
    void continue_after_hosting();
    /// For a client that has been elected. It leaves the game that this peer would set a match with.
    [[nodiscard]] JoinPlan take_plan();

    /// Fails when no host has answered within `connect_timeout`.
    Outcome wait_for_host(Time elapsed, bool is_transport_used);
    void send_hello(Connection& host);
    /// Drops the match that this client has, takes the host's settings, makes the game if need be, and asks
    /// to join. `follows_match` says that this host has made an offer before.
    Outcome on(const message::MatchInfo& info, Connection& host, bool follows_match);
    /// The host was lost before it answered. If it was setting up a new match in its lobby, and this client's
    /// world must be the same as the host's, makes that match, so that the client can become its host.
    void assume_acceptance();
    /// Checks that the answer fits the request, makes the match, and opens the connection for it.
    Outcome on(const message::JoinAccepted& accepted, Connection& host);
    /// Whether the starting world that this client made is not the host's.
    [[nodiscard]] bool lacks_world() const noexcept { return signature_.world != match_->signature().world; }

    /// The host's starting world has arrived. If this peer becomes the host, a rematch starts from that.
    void keep_starting_world();

    /// Whether the game was made since the last call. That may have taken long.
    [[nodiscard]] bool take_made_game() noexcept { return std::exchange(has_made_game_, false); }
    /// Null before the game is made. It may be null once the match is.
    [[nodiscard]] const World* starting_world() const noexcept { return game_ ? &game_->world : nullptr; }

private:
    [[nodiscard]] bool may_host_a_rematch_of_a_sent_world() const noexcept;
    Outcome take_rules(const message::MatchInfo& info);
    Outcome make_game();
    [[nodiscard]] Outcome check(const message::JoinAccepted& accepted) const;

    const LocalPeer& local_;
    Transport& transport_;
    Membership& members_;
    CurrentMatch& match_; ///< To replace it.
    JoinOptions options_;
    std::optional<Game> game_;
    GameFactory make_game_;
    GameSignature signature_;
    /// For a match that this client is given a second time, after a migration.
    std::unique_ptr<LocalInput::WaitingCommands> unsent_commands_;
    bool has_been_offered_ = false;
    std::optional<std::uint64_t> next_match_number_; ///< While the answer to an offer could be assumed.
    bool has_made_game_ = false;
    Time waited_for_host_{};
    Time last_sent_at_{};
    /// The shorter of the two exchanges, since either may have waited for a resend or for the game to be
    /// made.
    Time round_trip_{};
};

} // namespace retick::detail
