// The host's side of a late join: it sends the confirmed world and the inputs since, and when the client has
// caught up, gives it a tick to start on. Before the start, a client that lacks the starting world gets just
// that.
#pragma once

#include "host/match/host_checkers.hpp"
#include "host/match/host_commands.hpp"
#include "host/match/input_authority.hpp"

namespace retick::detail {

class HostLateJoin {
public:
    HostLateJoin(const Match& match, ClientTable& clients, InputAuthority& authority, HostCheckers& checkers,
                 HostCommandSender& commands) noexcept
        : match_(match), clients_(clients), authority_(authority), checkers_(checkers), commands_(commands) {}

    static Outcome on(ClientRecord& client, const message::RequestState& request);
    /// Starts sending the confirmed world to the clients that have asked for it.
    void send_states(Time now);
    /// Drops a client whose download is too slow to finish while the host still keeps the inputs that follow
    /// it.
    void drop_hopeless_download(Time now);
    Outcome on(ClientRecord& client, const message::CaughtUp& caught_up);

private:
    const Match& match_;
    ClientTable& clients_;
    InputAuthority& authority_;
    HostCheckers& checkers_;
    HostCommandSender& commands_;
    std::optional<Time> last_serialised_at_;
    std::optional<Time> last_speed_check_;
};

} // namespace retick::detail
