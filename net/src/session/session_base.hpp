// What a host and a client have in common: the order of work in an update, and all that Session reads.
#pragma once

#include "protocol/outcome.hpp"
#include "session/replacement_log.hpp"
#include "session/session_context.hpp"

#include <retick/net/transport.hpp>

#include <vector>

namespace retick::detail {

class SessionBase {
public:
    SessionBase(const SessionBase&) = delete;
    SessionBase& operator=(const SessionBase&) = delete;
    virtual ~SessionBase() = default;

    void update(Time now);
    /// Ends the session at once, and tells the others without waiting for them.
    void abort(const Ending& ending);

    [[nodiscard]] SessionState state() const noexcept { return ending_ ? SessionState::ended : live_state(); }
    [[nodiscard]] const Ending* ending() const noexcept { return ending_ ? &*ending_ : nullptr; }
    [[nodiscard]] const SessionContext& context() const noexcept { return context_; }
    /// Null until a client is admitted. Before that it may have a `starting_world`.
    [[nodiscard]] const MatchRunner* match() const noexcept {
        return context_.match ? &*context_.match : nullptr;
    }
    [[nodiscard]] PeerId id() const noexcept { return id_; }
    [[nodiscard]] PlayerSet players() const noexcept { return players_; }
    [[nodiscard]] std::span<const PeerStats> peers() const noexcept { return peer_stats_; }

    // The game may call these from inside its own functions, so they only record a request for the update.
    Result<> send_command(PlayerId player, std::span<const std::byte> command);
    Result<> set_input_delay(int ticks);
    void leave() noexcept { asked_to_leave_at_ = asked_to_leave_at_.value_or(context_.now); }
    virtual Result<> kick(PeerId peer, std::string_view reason);

    [[nodiscard]] virtual int input_delay() const noexcept { return context_.input_delay(); }
    [[nodiscard]] virtual const World* starting_world() const noexcept { return nullptr; }
    [[nodiscard]] virtual std::optional<RejoinToken> token() const noexcept { return std::nullopt; }
    [[nodiscard]] virtual JoinProgress join_progress() const noexcept { return {}; }
    /// What the others are told when this peer leaves.
    [[nodiscard]] virtual Ending leave_reason() const = 0;

protected:
    SessionBase(Transport& transport, LocalOptions options, MatchSettings settings);

    /// The state for as long as the session has not ended.
    [[nodiscard]] virtual SessionState live_state() const noexcept = 0;

    // An update calls these three in order.
    virtual void begin_frame(Time elapsed) = 0;
    virtual void on_event(const TransportEvent& event) = 0;
    virtual void run_frame(Time elapsed) = 0;

    virtual void on_confirmed(const ConfirmedStep& step) = 0;
    /// Sends `Disconnect` on every connection, and closes it.
    virtual void disconnect_all(const Ending& ending) = 0;
    virtual void list_peers(std::vector<PeerStats>& peers) const = 0;

    void create_match(Game game, PeerId id, PlayerSet players);
    void report_start();
    /// Advances the match, and counts the frame.
    void advance_match(Time elapsed, const AdvanceParams& params);
    /// After `leave`, a peer plays on until its commands have gone into inputs, or the timeout has passed.
    [[nodiscard]] bool is_ready_to_leave();
    void end(Ending ending);

    Transport& transport_;
    SessionContext context_;

private:
    void receive_and_run(Time elapsed);
    void report_confirmed(const ConfirmedStep& step);
    void require_transport() const;

    std::weak_ptr<char> transport_lifetime_;
    PeerId id_ = PeerId::none;
    PlayerSet players_;
    std::optional<Time> asked_to_leave_at_;
    std::optional<Ending> ending_;
    std::vector<PeerStats> peer_stats_;
    ReplacementLog replacements_;
    bool has_updated_ = false;
    bool is_updating_ = false;
};

} // namespace retick::detail
