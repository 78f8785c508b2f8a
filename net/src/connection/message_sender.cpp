#include "connection/message_sender.hpp"

#include <utility>

namespace retick::detail {

void MessageSender::send(const Message& message) {
    WireWriter out;
    encode(message, out);
    send(kind_of(message).channel, out.written());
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
