// The sending side of one connection.
#pragma once

#include "connection/message_streams.hpp"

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

    [[nodiscard]] bool is_connected() const noexcept { return is_connected_; }
    [[nodiscard]] MessageStreams& streams() noexcept { return streams_; }

    /// After `disconnect`, it only keeps the message, for `continue_on`.
    void send(const Message& message);
    /// These two keep nothing.
    void send_uncounted(Channel channel, const Message& message);
    void send(Channel channel, std::span<const std::byte> bytes);
    void disconnect();

    /// Sends on another connection from now on. It does not close the last.
    void continue_on(ConnectionId connection) noexcept;
    void resend_kept();
    /// Gives the connection up without closing it.
    void release() noexcept { is_connected_ = false; }

private:
    Transport& transport_;
    std::optional<ConnectionId> connection_;
    Traffic& total_;
    Traffic sent_;
    bool is_connected_;
    MessageStreams streams_;
};

} // namespace retick::detail
