// A transport connects to its host only once, so a later session on it dials the last one's host.
#pragma once

#include <retick/net/transport.hpp>

#include <optional>
#include <utility>

namespace retick::detail {

/// What a transport's sessions leave for the next. The transport owns it.
struct TransportHistory {
    std::optional<PeerAddress> last_host; ///< Empty if the transport could not say where that was.
};

class Redial {
public:
    Redial(Transport& transport, TransportHistory& history) noexcept
        : transport_(transport), history_(history), address_(history.last_host) {}

    /// Whether an earlier session has had the transport's own connection.
    [[nodiscard]] bool is_needed() const noexcept { return address_.has_value(); }
    /// Whether a new connection is the one to the host.
    [[nodiscard]] bool leads_to_host(ConnectionId connection) const noexcept {
        return !dialled_ || connection == dialled_;
    }

    /// Is called in each update that has no host.
    void dial_if_needed() {
        DialSupport* const support = transport_.dial_support();
        if (address_ && !dialled_ && support != nullptr) {
            support->accept_connections();
            dialled_ = support->dial(*address_);
        }
    }

    void hang_up() {
        if (const std::optional<ConnectionId> dialled = std::exchange(dialled_, std::nullopt)) {
            transport_.disconnect(*dialled);
        }
    }

    /// For the next session.
    void remember_host(ConnectionId connection) {
        DialSupport* const support = transport_.dial_support();
        history_.last_host = support != nullptr ? support->address_of(connection) : PeerAddress{};
    }

private:
    Transport& transport_;
    TransportHistory& history_;
    std::optional<PeerAddress> address_;
    std::optional<ConnectionId> dialled_;
};

} // namespace retick::detail
