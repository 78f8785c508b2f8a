// What a host and a joiner have in common: the frame's order of work, and all that Session reads.
#pragma once

#include "protocol/outcome.hpp"
#include "rollback/match_runner.hpp"
#include "session/notice_queue.hpp"

#include <retick/net/transport.hpp>

#include <vector>

namespace retick::detail {

class Peer {
public:
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer() = default;

    void update(Time now);
    /// Ends the session at once, and tells the others without waiting for them.
    void abandon(const Ending& ending);

    [[nodiscard]] SessionState state() const noexcept { return state_; }
    [[nodiscard]] const Ending* ending() const noexcept { return ending_ ? &*ending_ : nullptr; }
    [[nodiscard]] const Journal& journal() const noexcept { return journal_; }
    [[nodiscard]] const MatchSettings& settings() const noexcept { return settings_; }
    [[nodiscard]] const LocalOptions& options() const noexcept { return options_; }
    /// Null until a joiner is admitted. Before that it may have a `starting_world`.
    [[nodiscard]] const Match* match() const noexcept { return match_ ? &*match_ : nullptr; }
    [[nodiscard]] PeerId id() const noexcept { return id_; }
    [[nodiscard]] PlayerSet players() const noexcept { return players_; }
    [[nodiscard]] std::span<const PeerStats> peers() const noexcept { return peer_stats_; }

    // The game may call these from inside its own functions, so they only leave a note for the update.
    Result<> send_command(PlayerId player, std::span<const std::byte> command);
    [[nodiscard]] int input_delay() const noexcept {
        return options_.input_delay.value_or(settings_.input_delay);
    }
    Result<> set_input_delay(int ticks);
    void leave() noexcept { asked_to_leave_at_ = asked_to_leave_at_.value_or(now_); }
    virtual Result<> kick(PeerId peer, std::string_view reason);

    [[nodiscard]] virtual const World* starting_world() const noexcept { return nullptr; }
    [[nodiscard]] virtual std::optional<RejoinToken> token() const noexcept { return std::nullopt; }
    [[nodiscard]] virtual JoinProgress join_progress() const noexcept { return {}; }
    /// What the others are told when this peer leaves.
    [[nodiscard]] virtual Ending farewell() const = 0;

protected:
    Peer(Transport& transport, LocalOptions options, MatchSettings settings, SessionState state);

    virtual void begin_frame(Time elapsed) = 0;
    virtual void on_event(const TransportEvent& event) = 0;
    /// Does all that follows receiving.
    virtual void run(Time elapsed) = 0;
    virtual void on_confirmed(const World& world) = 0;
    /// Says goodbye on every connection, and closes it.
    virtual void hang_up(const Ending& ending) = 0;
    virtual void list_peers(std::vector<PeerStats>& peers) const = 0;

    void set_up(Game game);
    void begin_running();
    /// Advances the match, and counts the frame.
    void play(Time elapsed, const Drive& drive);
    /// After `leave`, a peer plays on until its commands have gone into inputs, or the timeout has passed.
    [[nodiscard]] bool is_ready_to_leave();
    [[nodiscard]] Ending finish() const;
    void end(Ending ending);

    Transport& transport_;
    LocalOptions options_;
    MatchSettings settings_;
    SessionState state_;
    Time now_{};
    Journal journal_;
    std::optional<Match> match_;
    PeerId id_ = PeerId::none;
    PlayerSet players_;
    /// The message being handled. It is no local, as the library's frames are not unwound if the game throws.
    std::optional<Message> message_;

private:
    void exchange(Time elapsed);
    void require_transport() const;

    std::weak_ptr<char> transport_lifetime_;
    std::optional<Time> asked_to_leave_at_;
    std::optional<Ending> ending_;
    std::vector<PeerStats> peer_stats_;
    bool has_updated_ = false;
    bool is_updating_ = false;
};

} // namespace retick::detail
