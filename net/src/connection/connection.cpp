#include "connection/connection.hpp"

#include <utility>

namespace retick::detail {

Connection::Connection(const Endpoint& endpoint, std::optional<ConnectionId> id, Side remote,
                       Time now) noexcept
    : remote_(remote), sender_(endpoint.transport, id, endpoint.sent), total_received_(endpoint.received),
      last_received_(now) {}

Outcome Connection::read(const TransportEvent& event, Time now) {
    message_.reset();
    host_commands_.clear_arrived();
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
        if (!inputs_) {
            return {};
        }
        if (is_command_packet(event.message)) {
            return read_command_packet(event.message);
        }
        return is_transfer_packet(event.message) ? read_transfer_packet(event.message)
                                                 : read_input_packet(event.message, now);
    }

    Result<Message> decoded = decode(event.message);
    if (!decoded) {
        return protocol_error(name_of(remote_) + " sent a malformed message: " + decoded.error().message);
    }
    reset_silence(now);
    return read_reliable(event.channel, std::move(*decoded));
}

Outcome Connection::read_reliable(Channel channel, Message message) {
    if (const auto* const receipt = std::get_if<message::Received>(&message)) {
        const std::uint64_t total = receipt->counts[0] + receipt->counts[1];
        const bool is_new =
            std::exchange(receipts_total_, total) < total && streams().acknowledge(receipt->counts);
        return is_new || remote_ == Side::host ? Outcome{}
                                               : unexpected(*receipt, "no such messages are unacknowledged");
    }
    if ((std::holds_alternative<message::Resume>(message) && std::exchange(awaits_second_resume_, false)) ||
        !streams().on_received(channel)) {
        return {};
    }
    if (const std::optional<MessageCounts> counts = streams().take_receipt()) {
        sender_.send_uncounted(Channel::control, message::Received{*counts});
    }
    if (const auto* const part = std::get_if<message::HostCommands>(&message)) {
        return host_commands_.on(*part);
    }
    message_ = std::move(message);
    return {};
}

void Connection::resume_on(ConnectionId connection, message::Resume& resume) {
    resume.received = streams().received();
    resume.resent_from = streams().first_kept();
    sender_.continue_on(connection);
    // Either channel may overtake the other.
    sender_.send_uncounted(Channel::control, resume);
    sender_.send_uncounted(Channel::transfer, resume);
    sender_.resend_kept();
}

bool Connection::take_over(Connection& fresh, const message::Resume& resume, Time now) {
    if (!streams().resume(resume)) {
        return false;
    }
    fresh.sender_.release();
    disconnect();
    sender_.continue_on(*fresh.id());
    sender_.resend_kept();
    awaits_second_resume_ = true;
    reset_silence(now);
    return true;
}

Outcome Connection::read_input_packet(std::span<const std::byte> packet, Time now) {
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
    return inputs_->receive(header, in, now);
}

Outcome Connection::read_command_packet(std::span<const std::byte> bytes) {
    const Result<CommandPacket> packet = decode_command_packet(bytes);
    return packet ? host_commands_.on(*packet, remote_) : protocol_error(packet.error().message);
}

Outcome Connection::read_transfer_packet(std::span<const std::byte> bytes) {
    const Result<TransferPacket> packet = decode_transfer_packet(bytes);
    if (!packet) {
        return protocol_error(packet.error().message);
    }
    if (packet->tag != inputs_->tag()) {
        return {};
    }
    if (const auto* chunk = std::get_if<StateChunk>(&packet->body)) {
        return transfer_->download.on(packet->transfer, *chunk);
    }
    return transfer_->upload.on(packet->transfer, std::get<ChunkAck>(packet->body));
}

void Connection::open(std::uint16_t tag, Time round_trip, bool remote_reads_zstd, const MatchRunner& match,
                      int tick_rate) {
    close();
    inputs_.emplace(remote_, tag, round_trip, match, tick_rate);
    host_commands_.open(tag);
    transfer_.emplace(sender_, tag, remote_reads_zstd);
}

void Connection::close() noexcept {
    has_cancelled_upload_ = has_cancelled_upload_ || (transfer_ && transfer_->upload.is_active());
    last_round_trip_ = round_trip();
    inputs_.reset();
    transfer_.reset();
}

Outcome Connection::on(const message::StateReceived& received) {
    if (!transfer_) {
        return unexpected(received, "the handshake is under way");
    }
    const bool is_late = has_cancelled_upload_ && received.tag != inputs_->tag();
    return is_late ? Outcome{} : transfer_->upload.on(received);
}

void Connection::send_inputs(Time now, const SendPolicy& policy) {
    inputs_->send(now, policy, sender_);
    transfer_->download.send_ack();
}

std::uint64_t Connection::transfer_progress() const noexcept {
    return transfer_ ? transfer_->upload.chunks_acknowledged() + transfer_->download.chunks_received() : 0;
}

void Connection::stop_receiving() {
    is_receiving_ = false;
    if (transfer_) {
        transfer_->upload.cancel();
        transfer_->download.cancel();
    }
}

std::optional<message::PeerEvent::Type> Connection::check_interruption(Time now, Time threshold) noexcept {
    const bool is_silent = silence(now) >= threshold;
    last_interrupted_ = is_silent ? now : last_interrupted_;
    if (std::exchange(is_interrupted_, is_silent) == is_silent) {
        return std::nullopt;
    }
    return is_silent ? message::PeerEvent::Type::interrupted : message::PeerEvent::Type::resumed;
}

void Connection::fill_stats(PeerStats& stats, Time now) const noexcept {
    stats.interrupted = is_interrupted_;
    stats.sent = sender_.sent();
    stats.relayed = sender_.is_relayed();
    stats.received = received_;
    if (inputs_) {
        inputs_->fill_stats(stats, now);
    }
}

} // namespace retick::detail
