// What a Session holds: its data, its role, and the order of work in an update.
#pragma once

#include "client/client_session.hpp"
#include "host/host_session.hpp"
#include "session/replacement_log.hpp"

namespace retick::detail {

class SessionImpl {
public:
    SessionImpl(Transport& transport, Game game, const HostOptions& options);
    /// Has either the game or the function that makes it.
    SessionImpl(Transport& transport, std::optional<Game> game, GameFactory make_game,
                const JoinOptions& options);

    void update(Time now);
    /// Ends the session at once, and tells the others without waiting for them.
    void abort(const Ending& ending);

    [[nodiscard]] SessionState state() const noexcept {
        return context_.ending ? SessionState::ended : role_->live_state();
    }
    [[nodiscard]] const SessionRole& role() const noexcept { return *role_; }
    [[nodiscard]] std::span<const PeerStats> peers() const noexcept { return peer_stats_; }

    // The game may call a session from inside its own functions, so what it changes through these takes
    // effect only in the course of an update.
    [[nodiscard]] SessionContext& context() noexcept { return context_; }
    /// One of the two is null.
    [[nodiscard]] HostSession* host() noexcept { return host_ ? &*host_ : nullptr; }
    [[nodiscard]] const ClientSession* client() const noexcept { return client_ ? &*client_ : nullptr; }

private:
    SessionImpl(Transport& transport, const LocalOptions& options, const MatchSettings& settings);

    void receive_and_run(Time elapsed);
    void take_over_if_elected();
    void report_confirmed(const ConfirmedStep& step);
    void require_transport() const;

    SessionContext context_;
    std::optional<HostSession> host_;
    std::optional<ClientSession> client_;
    SessionRole* role_ = nullptr; ///< Whichever of the two there is.

    std::weak_ptr<TransportHistory> transport_lifetime_;
    std::vector<PeerStats> peer_stats_;
    ReplacementLog replacements_;
    bool has_updated_ = false;
    bool is_updating_ = false;
};

} // namespace retick::detail
