#include "connection/state_transfer.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::size_t transfer_chunk_size = max_message_size - 1;
/// ENet lets 64 KiB be unacknowledged on all channels together, and control messages need some of that.
constexpr std::size_t transfer_window = 52 * transfer_chunk_size;
constexpr std::size_t transfer_ack_interval = 4 * transfer_chunk_size;
/// A whole window at once would queue up in front of the inputs on a slow line.
constexpr int max_chunks_per_update = 16;

} // namespace

void StateUpload::begin(SharedBytes state) {
    state_ = std::move(state);
    sent_ = acknowledged_ = 0;
    sender_.send(message::StateBegin{state_->size()});
}

void StateUpload::send_chunks() {
    for (int chunks = 0; state_ && chunks < max_chunks_per_update; ++chunks) {
        const std::size_t size = std::min(transfer_chunk_size, state_->size() - sent_);
        if (size == 0 || sent_ + size > acknowledged_ + transfer_window) {
            return;
        }
        sender_.send(message::StateChunk{std::span{*state_}.subspan(sent_, size)});
        sent_ += size;
    }
}

Outcome StateUpload::on(const message::StateAck& ack) {
    if (!state_) {
        return unexpected(ack, "no state is being sent");
    }
    const bool is_last = ack.received == state_->size();
    if (ack.received > sent_ || (!is_last && ack.received < acknowledged_ + transfer_ack_interval)) {
        return protocol_error("got an acknowledgement of " + std::to_string(ack.received) +
                              " bytes of a state, after one of " + std::to_string(acknowledged_) +
                              " and with " + std::to_string(sent_) + " sent");
    }
    acknowledged_ = static_cast<std::size_t>(ack.received);
    if (is_last) {
        state_.reset();
    }
    return {};
}

void StateDownload::allow(std::size_t max_size) noexcept {
    stage_ = Stage::allowed;
    max_size_ = max_size;
    size_ = received_ = acknowledged_ = 0;
    bytes_.clear();
}

Outcome StateDownload::on(const message::StateBegin& begin) {
    if (stage_ != Stage::allowed) {
        return unexpected(begin, "no new state is expected");
    }
    if (begin.size > max_size_) {
        return over_limit("a state of " + std::to_string(begin.size) + " bytes is over the limit of " +
                          std::to_string(max_size_));
    }
    stage_ = Stage::receiving;
    size_ = static_cast<std::size_t>(begin.size);
    acknowledge();
    return {};
}

Outcome StateDownload::on(const message::StateChunk& chunk) {
    if (stage_ != Stage::receiving) {
        return unexpected(chunk, "no state is being received");
    }
    if (const std::size_t expected = std::min(transfer_chunk_size, size_ - received_);
        chunk.bytes.size() != expected) {
        return protocol_error("got a state chunk of " + std::to_string(chunk.bytes.size()) +
                              " bytes, expected " + std::to_string(expected));
    }
    bytes_.insert(bytes_.end(), chunk.bytes.begin(), chunk.bytes.end());
    received_ = bytes_.size();
    acknowledge();
    return {};
}

void StateDownload::acknowledge() {
    if (received_ == size_) {
        stage_ = Stage::complete;
    }
    if (is_complete() || received_ >= acknowledged_ + transfer_ack_interval) {
        acknowledged_ = received_;
        sender_.send(message::StateAck{received_});
    }
}

std::vector<std::byte> StateDownload::take() noexcept {
    stage_ = Stage::idle;
    return std::exchange(bytes_, {});
}

} // namespace retick::detail
