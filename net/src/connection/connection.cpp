#include "connection/connection.hpp"

#include <utility>

namespace retick::detail {

Connection::Connection(Transport& transport, ConnectionId id, Side remote, SessionStats& totals,
                       Time now) noexcept
    : remote_(remote), sender_(transport, id, totals.sent), total_received_(totals.received),
      last_received_(now) {}

Outcome Connection::read(const TransportEvent& event, Time now, PlayerSet remote_players) {
    message_.reset();
    const std::size_t size = event.message.size();
    count_message(received_, size);
    count_message(total_received_, size);
    if (size > max_message_size) {
        return over_limit(name_of(remote_) + " sent a message that is too large: " + std::to_string(size) +
                          " bytes, and the limit is " + std::to_string(max_message_size));
    }
    if (!is_receiving_) {
        return {};
    }
    if (event.channel == Channel::input) {
        return inputs_ ? read_input_packet(event.message, now, remote_players) : Outcome{};
    }

    Result<Message> decoded = decode(event.message);
    if (!decoded) {
        return protocol_error(name_of(remote_) + " sent a malformed message: " + decoded.error().message);
    }
    message_ = std::move(*decoded);
    reset_silence(now);
    return {};
}

Outcome Connection::read_input_packet(std::span<const std::byte> packet, Time now, PlayerSet remote_players) {
    ByteReader in{packet, remote_ == Side::host ? "an input packet from the host"
                                                : "an input packet from the client"};
    const PacketHeader header = read_header(in);
    if (!in.ok()) {
        return protocol_error(in.finish().error().message);
    }
    if (header.tag != inputs_->tag()) {
        return {}; // it belongs to another match
    }
    reset_silence(now);
    return inputs_->receive(header, in, now, remote_players);
}

void Connection::open_input_channel(std::uint16_t tag, Time round_trip, MatchRunner& match, int tick_rate) {
    inputs_.emplace(remote_, tag, round_trip, match, tick_rate);
}

void Connection::send_streams(Time now, bool has_progressed, PlayerSet slots) {
    inputs_->send(now, has_progressed, slots, sender_);
    transfer_.upload.send_chunks();
}

void Connection::stop_receiving() {
    is_receiving_ = false;
    transfer_.upload.cancel();
    transfer_.download.cancel();
}

std::optional<message::PeerEvent::Type> Connection::check_interruption(Time now, Time threshold) noexcept {
    const bool is_silent = silence(now) >= threshold;
    if (std::exchange(is_interrupted_, is_silent) == is_silent) {
        return std::nullopt;
    }
    return is_silent ? message::PeerEvent::Type::interrupted : message::PeerEvent::Type::resumed;
}

void Connection::fill_stats(PeerStats& stats, Time now) const noexcept {
    stats.interrupted = is_interrupted_;
    stats.sent = sender_.sent();
    stats.received = received_;
    inputs_->fill_stats(stats, now);
}

} // namespace retick::detail
