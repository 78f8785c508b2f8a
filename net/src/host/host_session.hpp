// The peer that orders the inputs. This class has the order of work in a frame, and hands each message to the
// part that deals with it.
#pragma once

#include "host/handshake.hpp"
#include "host/input_deadline.hpp"
#include "host/late_join.hpp"
#include "host/shutdown.hpp"
#include "host/uplink.hpp"
#include "host/window_check.hpp"
#include "session/session_base.hpp"

namespace retick::detail {

class HostSession final : public SessionBase {
public:
    HostSession(Transport& transport, Game game, const HostOptions& options);

    Result<> kick(PeerId peer, std::string_view reason) override { return clients_.kick(peer, reason); }
    [[nodiscard]] Ending leave_reason() const override;

private:
    [[nodiscard]] SessionState live_state() const noexcept override;
    void begin_frame(Time elapsed) override;
    void on_event(const TransportEvent& event) override;
    void run_frame(Time elapsed) override;
    void on_confirmed(const ConfirmedStep& step) override;
    void disconnect_all(const Ending& ending) override;
    void list_peers(std::vector<PeerStats>& peers) const override { clients_.list_peers(peers); }

    Outcome receive(ClientRecord& client, const TransportEvent& event);
    template <class Body>
    Outcome handle(ClientRecord& client, const Body& body);
    void on_leave(const ClientRecord& client, const Ending& why);

    void schedule_start();
    void meet_deadline(Time elapsed);
    void simulate(Time elapsed);
    Outcome update_client(ClientRecord& client, Time elapsed);
    void trim_history();

    int start_with_;
    SlotTable slots_;
    HostPast past_;
    ClientTable clients_;
    HostHandshake handshake_;
    InputAuthority authority_;
    InputDeadline deadline_;
    HostLateJoin late_join_;
    HostUplink uplink_;
    WindowCheck window_check_;

    std::optional<Time> starts_at_; ///< Set once the players of the first tick are fixed.
    bool is_running_ = false;
    Tick inputs_sent_before_; ///< The first incomplete tick after the last frame.
    std::optional<HostShutdown> shutdown_;
    std::int64_t ticks_confirmed_ = 0; ///< Since the last frame began.
};

} // namespace retick::detail
