#include "connection/message_streams.hpp"

namespace retick::detail {
namespace {

constexpr int messages_per_receipt = 64;

} // namespace

std::span<const std::byte> MessageStreams::take_message(std::span<const std::byte>& kept) noexcept {
    const std::size_t size = std::to_integer<std::size_t>(kept[0]) | std::to_integer<std::size_t>(kept[1])
                                                                         << 8U;
    const std::span<const std::byte> message = kept.subspan(2, size);
    kept = kept.subspan(2 + size);
    return message;
}

void MessageStreams::Stream::forget_before(std::uint64_t number) {
    std::span<const std::byte> rest = kept;
    for (; first < number; ++first) {
        take_message(rest);
    }
    kept.erase(kept.begin(), kept.end() - std::ssize(rest));
}

void MessageStreams::on_sent(Channel channel, std::span<const std::byte> message) {
    Stream& stream = streams_[index_of(channel)];
    if (stream.kept.size() > max_kept_message_bytes) {
        stream.forget_before(stream.first + (stream.sent - stream.first) / 2);
    }
    stream.kept.push_back(static_cast<std::byte>(message.size()));
    stream.kept.push_back(static_cast<std::byte>(message.size() >> 8U));
    stream.kept.insert(stream.kept.end(), message.begin(), message.end());
    ++stream.sent;
}

bool MessageStreams::acknowledge(const MessageCounts& counts) {
    if (counts[0] > streams_[0].sent || counts[1] > streams_[1].sent) {
        return false;
    }
    streams_[0].forget_before(counts[0]);
    streams_[1].forget_before(counts[1]);
    return true;
}

bool MessageStreams::on_received(Channel channel) noexcept {
    Stream& stream = streams_[index_of(channel)];
    if (stream.repeats_due != 0) {
        --stream.repeats_due;
        return false;
    }
    ++stream.received;
    ++since_receipt_;
    return true;
}

std::optional<MessageCounts> MessageStreams::take_receipt() noexcept {
    if (since_receipt_ < messages_per_receipt) {
        return std::nullopt;
    }
    since_receipt_ = 0;
    return received();
}

bool MessageStreams::resume(const message::Resume& resume) {
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        if (resume.received[i] < streams_[i].first || resume.resent_from[i] > streams_[i].received) {
            return false;
        }
    }
    if (!acknowledge(resume.received)) {
        return false;
    }
    expect_resend(resume.resent_from);
    return true;
}

void MessageStreams::expect_resend(const MessageCounts& from) noexcept {
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        streams_[i].repeats_due = streams_[i].received - from[i];
    }
}

} // namespace retick::detail
