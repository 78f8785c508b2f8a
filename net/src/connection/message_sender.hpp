// The sending side of one connection.
#pragma once

#include "protocol/messages.hpp"

#include <retick/net/session_reports.hpp>
#include <retick/net/transport.hpp>

namespace retick::detail {

inline void count_message(Traffic& traffic, std::size_t size) noexcept {
    ++traffic.messages;
    traffic.bytes += size;
}

class MessageSender {
public:
    /// `transport` and `total`, the session's count of what it has sent, must outlive the sender. With no
    /// connection it sends nothing.
    MessageSender(Transport& transport, std::optional<ConnectionId> connection, Traffic& total) noexcept
        : transport_(transport), connection_(connection), total_(total),
          is_connected_(connection.has_value()) {}

    [[nodiscard]] std::optional<ConnectionId> connection() const noexcept { return connection_; }
    [[nodiscard]] Traffic sent() const noexcept { return sent_; }
    [[nodiscard]] bool is_relayed() const {
        return is_connected_ && transport_.connection_info(*connection_).relayed;
    }

    /// After `disconnect`, these three do nothing.
    void send(const Message& message);
    void send(Channel channel, std::span<const std::byte> bytes);
    void disconnect();

private:
    Transport& transport_;
    std::optional<ConnectionId> connection_;
    Traffic& total_;
    Traffic sent_;
    bool is_connected_;
};

} // namespace retick::detail
