#include "connection/connection.hpp"

#include <utility>

namespace retick::detail {
namespace {

void count_message(Traffic& traffic, std::size_t size) {
    ++traffic.messages;
    traffic.bytes += size;
}

} // namespace

void Link::send(const Message& message) {
    WireWriter out;
    encode(message, out);
    send(channel_of(message), out.written());
}

void Link::send(Channel channel, std::span<const std::byte> bytes) {
    if (is_connected_) {
        transport_->send(connection_, channel, bytes);
        count_message(sent_, bytes.size());
        count_message(totals_->sent, bytes.size());
    }
}

void Link::disconnect() {
    if (std::exchange(is_connected_, false)) {
        transport_->disconnect(connection_);
    }
}

void Link::count_received(std::size_t size) noexcept {
    count_message(received_, size);
    count_message(totals_->received, size);
}

std::optional<message::News::Kind> Link::check_interruption(Time now, Time after) noexcept {
    const bool is_silent = silence(now) >= after;
    if (std::exchange(is_interrupted_, is_silent) == is_silent) {
        return std::nullopt;
    }
    return is_silent ? message::News::Kind::interrupted : message::News::Kind::resumed;
}

void Link::describe(PeerStats& stats) const noexcept {
    stats.interrupted = is_interrupted_;
    stats.sent = sent_;
    stats.received = received_;
}

} // namespace retick::detail
