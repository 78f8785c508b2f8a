// The peer that orders the inputs. This class has the order of work in a frame. What it does with each
// message is in host_messages.cpp, and between matches in host_lobby.cpp.
#pragma once

#include "host/lobby/handshake.hpp"
#include "host/lobby/relay.hpp"
#include "host/match/host_match.hpp"
#include "host/migration/succession.hpp"
#include "host/migration/takeover.hpp"
#include "host/shutdown.hpp"
#include "host/uplink.hpp"
#include "match/session_role.hpp"

namespace retick::detail {

class HostSession final : public SessionRole {
public:
    HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members, CurrentMatch& match,
                UserMessages& messages, Reports& reports, Game game, const HostOptions& options);
    /// For a client that has been elected.
    HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members, CurrentMatch& match,
                UserMessages& messages, Reports& reports, Takeover takeover);

    // The game's requests, which the next update carries out.
    Result<> kick(PeerId peer, std::string_view reason) { return clients_.kick(peer, reason); }
    Result<> set_match(Game game, const MatchSettings& settings);
    Result<> start();
    Result<> set_paused(bool paused, PeerId asked_by);
    Result<> send_command(std::span<const std::byte> command);

    /// Whether the last match has finished, and no other is set.
    [[nodiscard]] bool needs_match() const noexcept;
    [[nodiscard]] bool all_ready() const noexcept;
    [[nodiscard]] std::optional<Tick> paused_on() const noexcept { return hosted_->paused_on(); }
    /// After this host has ended with `host_replaced`.
    [[nodiscard]] Deposition deposition() const;

private:
    struct NextMatch {
        Game game;
        MatchSettings settings;
    };

    HostSession(const LocalPeer& local, const Endpoint& endpoint, Membership& members, CurrentMatch& match,
                UserMessages& messages, Reports& reports, Admission admission);

    [[nodiscard]] SessionState live_state() const noexcept override;
    [[nodiscard]] std::uint64_t upcoming_match() const noexcept override;
    void begin_frame(Time elapsed) override;
    Outcome on_event(const TransportEvent& event) override;
    Outcome run_frame(Time elapsed) override;
    void on_confirmed(const ConfirmedStep& step) override;
    void disconnect_all(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override { clients_.list_peers(peers); }

    Outcome receive(ClientRecord& client, const TransportEvent& event);
    template <class Body>
    Outcome handle(ClientRecord& client, const Body& body);
    Outcome take_in(ClientRecord& client, const message::Follow& follow);
    Outcome reconnect(ClientRecord& fresh, const message::Resume& resume);
    void on_closed(ClientRecord& client);
    void on_leave(const ClientRecord& client, const Ending& why);

    [[nodiscard]] bool is_in_lobby() const noexcept;
    /// That of the match which the roster's readiness is for.
    [[nodiscard]] std::uint64_t announced_match() const noexcept;
    [[nodiscard]] Time patience_with_voters() const noexcept;
    [[nodiscard]] CommandQueue& waiting_commands() noexcept;
    void create_match(Game game, MatchSettings settings);
    void host_match();
    void change_match();
    void start_if_ready();
    Outcome update_succession();
    [[nodiscard]] bool is_delivering() const;
    void leave_if_ready();
    void update_clients(Time elapsed);
    [[nodiscard]] Ending final_ending() const;

    const LocalPeer& local_;
    const Membership& members_;
    CurrentMatch& match_; ///< To replace it. `hosted_` does everything else with it.
    Reports& reports_;

    ClientTable clients_;
    HostRoster roster_;
    Relay relay_;
    HostHandshake handshake_;
    HostUplink uplink_;
    Succession succession_;
    std::optional<HostMatch> hosted_; ///< Empty only while it is being replaced.
    std::optional<HostTakeover> takeover_;

    std::optional<NextMatch> next_match_;
    CommandQueue next_commands_; ///< The host's, since the last match finished.
    bool should_start_ = false;
    std::optional<HostShutdown> shutdown_;
    std::int64_t ticks_confirmed_ = 0; ///< Since the last frame began.
};

} // namespace retick::detail
