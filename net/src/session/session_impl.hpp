// What a Session holds: the parts that outlast a role, the role, and the order of work in an update.
#pragma once

#include "client/client_session.hpp"
#include "host/host_session.hpp"
#include "session/clock_check.hpp"
#include "session/recent_past.hpp"
#include "session/recorder.hpp"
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
        return ending_ ? SessionState::ended : role_->live_state();
    }
    [[nodiscard]] const Ending* ending() const noexcept { return ending_ ? &*ending_ : nullptr; }
    [[nodiscard]] const Reports& reports() const noexcept { return reports_; }
    [[nodiscard]] const Membership& members() const noexcept { return members_; }
    [[nodiscard]] const CurrentMatch& match() const noexcept { return match_; }
    [[nodiscard]] std::span<const PeerStats> peers() const noexcept { return peer_stats_; }
    [[nodiscard]] const Recording* recording() const noexcept { return recorder_.latest(); }
    Result<InstantReplay> instant_replay(Time length);
    [[nodiscard]] const DebugDrawing& debug_drawing();

    // These two are for the host. They keep the game, for a rematch and for when this peer is a client again.
    Result<> set_match(Game game, const MatchSettings& settings);
    Result<> start();
    Result<> set_ready(bool ready);

    // The game may call a session from inside its own functions, so what it changes through these takes
    // effect only in the course of an update.
    [[nodiscard]] LocalPeer& local() noexcept { return local_; }
    [[nodiscard]] UserMessages& messages() noexcept { return messages_; }
    /// The match must be there.
    [[nodiscard]] CommandQueue& waiting_commands(PlayerId player) noexcept {
        return match_->runner().local_input().waiting_commands()[player.index];
    }
    /// One of the two is null.
    [[nodiscard]] HostSession* host() noexcept { return host_ ? &*host_ : nullptr; }
    [[nodiscard]] const ClientSession* client() const noexcept { return client_ ? &*client_ : nullptr; }

private:
    SessionImpl(Transport& transport, const LocalOptions& options);

    void receive_and_run(Time elapsed);
    void take_over_if_elected();
    /// Makes a client of a host that has been replaced, if it has players to take back.
    [[nodiscard]] bool follow_new_host(const Ending& why);
    void name_players();
    void set_ready_for(std::uint64_t match) noexcept;
    void end_if_failed(const Outcome& outcome);
    void set_hosting(bool is_host) const;
    void report_confirmed(const ConfirmedStep& step);
    void require_transport() const;

    LocalPeer local_;
    Reports reports_;
    Endpoint endpoint_;
    Membership members_{reports_.notices};
    UserMessages messages_;
    CurrentMatch match_;
    std::optional<Ending> ending_;
    Recorder recorder_{local_.options(), match_, reports_.notices};
    std::optional<RecentPast> past_;
    std::uint64_t match_of_past_ = 0;
    JoinPlan plan_; ///< While this peer is a host with a lobby, or one that can be replaced.

    std::optional<HostSession> host_;
    std::optional<ClientSession> client_;
    SessionRole* role_ = nullptr; ///< Whichever of the two there is.

    std::weak_ptr<TransportHistory> transport_lifetime_;
    std::vector<PeerStats> peer_stats_;
    ReplacementLog replacements_;
    ClockCheck clock_check_;
    bool is_updating_ = false;
};

} // namespace retick::detail
