// A transport connects to its host only once, so a later session on it dials the last one's host.
#pragma once

#include "session/session_context.hpp"

namespace retick::detail {

class Redial {
public:
    /// `session` must outlive this.
    explicit Redial(SessionContext& session) noexcept
        : session_(session), address_(session.transport_history->last_host) {}

    /// Whether an earlier session has had the transport's own connection.
    [[nodiscard]] bool is_needed() const noexcept { return address_.has_value(); }
    /// Whether a new connection is the one to the host.
    [[nodiscard]] bool leads_to_host(ConnectionId connection) const noexcept {
        return !dialled_ || connection == dialled_;
    }

    /// Is called in each update that has no host.
    void dial_if_needed() {
        DialSupport* const support = session_.transport.dial_support();
        if (address_ && !dialled_ && support != nullptr) {
            support->accept_connections();
            dialled_ = support->dial(*address_);
        }
    }

    void hang_up() {
        if (const std::optional<ConnectionId> dialled = std::exchange(dialled_, std::nullopt)) {
            session_.transport.disconnect(*dialled);
        }
    }

    /// For the next session.
    void remember_host(ConnectionId connection) {
        DialSupport* const support = session_.transport.dial_support();
        session_.transport_history->last_host =
            support != nullptr ? support->address_of(connection) : PeerAddress{};
    }

private:
    SessionContext& session_;
    std::optional<PeerAddress> address_;
    std::optional<ConnectionId> dialled_;
};

} // namespace retick::detail
