#include "connection/state_upload.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// More loss than this is taken for a queue that is too short to show as delay.
constexpr double heavy_chunk_loss = 0.18;
constexpr double chunk_loss_memory = 64;

} // namespace

void StateUpload::begin(SharedBytes state) {
    cancel();
    state_ = std::move(state);
    ++transfer_;
}

void StateUpload::cancel() noexcept {
    state_.reset();
    sent_.clear();
    first_unacknowledged_ = 0;
    in_flight_ = lost_ = 0;
    loss_ = 0;
    window_ = {};
}

std::uint64_t StateUpload::chunks_left() const noexcept {
    if (!state_) {
        return 0;
    }
    const std::uint64_t unsent = chunk_count(state_->size()) - first_unacknowledged_ - sent_.size();
    return unsent + static_cast<std::uint64_t>(in_flight_ + lost_);
}

void StateUpload::count_outcome(bool was_lost) noexcept {
    loss_ += ((was_lost ? 1 : 0) - loss_) / chunk_loss_memory;
}

Outcome StateUpload::on(std::uint8_t transfer, const ChunkAck& ack) {
    if (!state_ || transfer != transfer_) {
        return {}; // it was overtaken by the end of its transfer
    }
    if (const std::uint64_t sent = first_unacknowledged_ + sent_.size(); ack.first_missing > sent) {
        return protocol_error("got an acknowledgement of " + std::to_string(ack.first_missing) +
                              " chunks of a state, of which " + std::to_string(sent) + " were sent");
    }
    const int was_in_flight = in_flight_;
    std::uint64_t index = first_unacknowledged_;
    for (SentChunk& chunk : sent_) {
        const std::uint64_t bit = index - ack.first_missing;
        const bool has_arrived =
            index < ack.first_missing || (bit < chunk_window && ack.received[static_cast<std::size_t>(bit)]);
        ++index;
        if (has_arrived && chunk.status != ChunkStatus::acknowledged) {
            --(chunk.status == ChunkStatus::lost ? lost_ : in_flight_);
            chunk.status = ChunkStatus::acknowledged;
            ++acknowledged_total_;
            count_outcome(false);
        }
    }
    window_.on_acknowledged(was_in_flight - in_flight_, was_in_flight);
    for (; !sent_.empty() && sent_.front().status == ChunkStatus::acknowledged; ++first_unacknowledged_) {
        sent_.pop_front();
    }
    return {};
}

Outcome StateUpload::on(const message::StateReceived& received) {
    if (!state_ || first_unacknowledged_ + sent_.size() < chunk_count(state_->size())) {
        return unexpected(received, state_ ? "part of the state is unsent" : "no state is being sent");
    }
    cancel();
    return {};
}

void StateUpload::update(Time now, Time queue_delay, Time resend_timeout) {
    if (!state_) {
        return;
    }
    for (SentChunk& chunk : sent_) {
        if (chunk.status == ChunkStatus::in_flight && now - chunk.sent_at >= resend_timeout) {
            chunk.status = ChunkStatus::lost;
            --in_flight_;
            ++lost_;
            count_outcome(true);
        }
    }
    const bool has_heavy_loss = loss_ > heavy_chunk_loss;
    window_.update(now, queue_delay, has_heavy_loss, resend_timeout + std::chrono::milliseconds{50});
    if (has_heavy_loss) {
        loss_ = heavy_chunk_loss / 2; // so that one burst of losses is one cut
    }
}

bool StateUpload::send_chunk(Time now) {
    if (!state_ || !window_.has_room(in_flight_)) {
        return false;
    }
    auto chunk = sent_.end();
    if (lost_ != 0) {
        chunk = std::find_if(sent_.begin(), sent_.end(),
                             [](const SentChunk& sent) { return sent.status == ChunkStatus::lost; });
        --lost_;
    } else if (sent_.size() < chunk_window &&
               first_unacknowledged_ + sent_.size() < chunk_count(state_->size())) {
        chunk = sent_.emplace(sent_.end());
    } else {
        return false;
    }
    *chunk = {ChunkStatus::in_flight, now};
    ++in_flight_;

    const std::uint64_t index = first_unacknowledged_ + static_cast<std::uint64_t>(chunk - sent_.begin());
    const auto rest = std::span{*state_}.subspan(static_cast<std::size_t>(index * chunk_size));
    WireWriter out;
    encode(
        {tag_, transfer_, StateChunk{state_->size(), index, rest.first(std::min(rest.size(), chunk_size))}},
        out);
    messages_.send(Channel::input, out.written());
    return true;
}

} // namespace retick::detail
