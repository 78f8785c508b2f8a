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

void StateUpload::begin(SharedBytes state, Link& link) {
    *this = {};
    state_ = std::move(state);
    link.send(message::StateBegin{state_->size()});
}

void StateUpload::pump(Link& link) {
    for (int chunks = 0; state_ && chunks < max_chunks_per_update; ++chunks) {
        const std::size_t size = std::min(transfer_chunk_size, state_->size() - sent_);
        if (size == 0 || sent_ + size > acknowledged_ + transfer_window) {
            return;
        }
        link.send(message::StateChunk{std::span{*state_}.subspan(sent_, size)});
        sent_ += size;
    }
}

Fault StateUpload::on_ack(const message::StateAck& ack) {
    const bool is_last = state_ && ack.received == state_->size();
    if (!state_ || ack.received > sent_ ||
        (!is_last && ack.received < acknowledged_ + transfer_ack_interval)) {
        return fault(EndReason::protocol_error, "an acknowledgement does not fit the state that was sent");
    }
    acknowledged_ = static_cast<std::size_t>(ack.received);
    if (is_last) {
        state_.reset();
    }
    return {};
}

void StateDownload::allow(std::size_t max_size) noexcept {
    *this = {};
    stage_ = Stage::allowed;
    max_size_ = max_size;
}

Fault StateDownload::on_begin(const message::StateBegin& begin, Link& link) {
    if (stage_ != Stage::allowed) {
        return out_of_turn();
    }
    if (begin.size > max_size_) {
        return fault(EndReason::over_limit, "a state of " + std::to_string(begin.size) +
                                                " bytes is over the limit of " + std::to_string(max_size_));
    }
    stage_ = Stage::receiving;
    size_ = static_cast<std::size_t>(begin.size);
    acknowledge(link);
    return {};
}

Fault StateDownload::on_chunk(const message::StateChunk& chunk, Link& link) {
    if (stage_ != Stage::receiving ||
        chunk.bytes.size() != std::min(transfer_chunk_size, size_ - received_)) {
        return fault(EndReason::protocol_error, "a chunk does not fit the state that was announced");
    }
    bytes_.insert(bytes_.end(), chunk.bytes.begin(), chunk.bytes.end());
    received_ = bytes_.size();
    acknowledge(link);
    return {};
}

void StateDownload::acknowledge(Link& link) {
    if (received_ == size_) {
        stage_ = Stage::complete;
    }
    if (is_complete() || received_ >= acknowledged_ + transfer_ack_interval) {
        acknowledged_ = received_;
        link.send(message::StateAck{received_});
    }
}

std::vector<std::byte> StateDownload::take() noexcept {
    stage_ = Stage::idle;
    return std::exchange(bytes_, {});
}

} // namespace retick::detail
