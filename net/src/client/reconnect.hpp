// A client whose connection breaks or falls silent dials its host again, and goes on where it was.
#pragma once

#include "client/redial.hpp"
#include "connection/connection.hpp"
#include "match/local_peer.hpp"
#include "match/members/membership.hpp"

namespace retick::detail {

/// To the rest of the session, a connection that was replaced has only been slow.
class Reconnect {
public:
    Reconnect(const LocalPeer& local, Transport& transport, const Membership& members,
              const TransportHistory& history) noexcept
        : local_(local), transport_(transport), members_(members), history_(history) {}

    /// It takes a token, and a transport that can dial.
    [[nodiscard]] bool is_possible() const noexcept;

    /// The host says whether it hears this client. A change of address may cut one direction only.
    void set_heard(bool is_heard) noexcept;
    /// Dials while the connection is closed or silent, and hangs up when it works again.
    void update(const Connection& host);
    /// Sees each event first. Returns whether it has dealt with it.
    [[nodiscard]] bool take(const TransportEvent& event, Connection& host);
    /// Whether the host's messages may still arrive on this one.
    [[nodiscard]] bool is_last_connection(ConnectionId connection) const noexcept {
        return last_ == connection;
    }
    /// Closes its connections.
    void stop();

private:
    [[nodiscard]] Time patience_with(const Connection& host) const noexcept;
    void close(std::optional<ConnectionId>& connection);

    const LocalPeer& local_;
    Transport& transport_;
    const Membership& members_;
    const TransportHistory& history_;
    std::optional<ConnectionId> dialled_;
    /// It may only have been slow, and the host may be gone before it reads the new one. So it is read until
    /// that one has answered.
    std::optional<ConnectionId> last_;
    std::optional<MessageCounts> resend_from_; ///< Until then.
    std::optional<Time> unheard_since_;
    std::optional<Time> last_attempt_;
    std::uint64_t attempts_ = 0;
};

} // namespace retick::detail
