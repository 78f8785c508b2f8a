// One connection: sends messages on it, counts its traffic and notices when it falls silent.
#pragma once

#include "protocol/messages.hpp"

#include <retick/net/session_reports.hpp>
#include <retick/net/transport.hpp>

namespace retick::detail {

class Link {
public:
    /// `transport` and `totals` must outlive the link.
    Link(Transport& transport, ConnectionId connection, SessionStats& totals, Time now) noexcept
        : transport_(&transport), connection_(connection), totals_(&totals), last_heard_(now) {}

    [[nodiscard]] ConnectionId connection() const noexcept { return connection_; }

    void send(const Message& message);
    void send(Channel channel, std::span<const std::byte> bytes);
    /// Does nothing the second time.
    void disconnect();

    void count_received(std::size_t size) noexcept;
    /// For a message that was of use. Strays must not keep a connection alive.
    void hear(Time now) noexcept { last_heard_ = now; }
    [[nodiscard]] Time silence(Time now) const noexcept { return now - last_heard_; }
    /// The news, if an interruption has begun or ended since the last call.
    std::optional<message::News::Kind> check_interruption(Time now, Time after) noexcept;

    /// Fills in the traffic and whether it is interrupted.
    void describe(PeerStats& stats) const noexcept;

private:
    Transport* transport_;
    ConnectionId connection_;
    SessionStats* totals_;
    Traffic sent_;
    Traffic received_;
    Time last_heard_;
    bool is_interrupted_ = false;
    bool is_connected_ = true;
};

} // namespace retick::detail
