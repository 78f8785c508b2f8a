// What a session asks of its role, which is that of the host or of a client.
#pragma once

#include "protocol/outcome.hpp"

#include <retick/net/session_options.hpp>

#include <vector>

namespace retick::detail {

/// The references that a role is given must outlive it. So must those that it hands to its own parts.
class SessionRole {
public:
    SessionRole() = default;
    SessionRole(const SessionRole&) = delete;
    SessionRole& operator=(const SessionRole&) = delete;
    virtual ~SessionRole() = default;

    // An update calls these three in order. An outcome that fails ends the session.
    virtual void begin_frame(Time elapsed) = 0;
    virtual Outcome on_event(const TransportEvent& event) = 0;
    virtual Outcome run_frame(Time elapsed) = 0;

    virtual void on_confirmed(const ConfirmedStep& step) = 0;
    /// Sends `Disconnect` on every connection, and closes it.
    virtual void disconnect_all(const Ending& ending) = 0;

    /// The state for as long as the session has not ended.
    [[nodiscard]] virtual SessionState live_state() const noexcept = 0;
    /// The number of the match that a peer can be ready for, or `whichever_match`. It is 0 while one runs.
    [[nodiscard]] virtual std::uint64_t upcoming_match() const noexcept = 0;
    virtual void list_peers(std::vector<PeerStats>& peers) const = 0;
};

} // namespace retick::detail
