#include "connection/message_sender.hpp"

#include <utility>

namespace retick::detail {

void MessageSender::send(const Message& message) {
    WireWriter out;
    encode(message, out);
    streams_.on_sent(kind_of(message).channel, out.written());
    send(kind_of(message).channel, out.written());
}

void MessageSender::send_uncounted(Channel channel, const Message& message) {
    WireWriter out;
    encode(message, out);
    send(channel, out.written());
}

void MessageSender::continue_on(ConnectionId connection) noexcept {
    connection_ = connection;
    is_connected_ = true;
}

void MessageSender::resend_kept() {
    streams_.for_each_kept(
        [this](Channel channel, std::span<const std::byte> bytes) { send(channel, bytes); });
}

void MessageSender::send(Channel channel, std::span<const std::byte> bytes) {
    if (is_connected_) {
        transport_.send(*connection_, channel, bytes);
        count_message(sent_, bytes.size());
        count_message(total_, bytes.size());
    }
}

void MessageSender::disconnect() {
    if (std::exchange(is_connected_, false)) {
        transport_.disconnect(*connection_);
    }
}

} // namespace retick::detail
