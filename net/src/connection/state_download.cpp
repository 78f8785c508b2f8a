#include "connection/state_download.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

void StateDownload::allow(std::size_t max_size) noexcept {
    stage_ = Stage::allowed;
    ++transfer_;
    max_size_ = max_size;
    size_ = received_ = 0;
    ack_ = {};
    bytes_.clear();
}

Outcome StateDownload::on(std::uint8_t transfer, const StateChunk& chunk) {
    if (transfer != transfer_ || stage_ == Stage::idle || stage_ == Stage::complete) {
        return {}; // it is a late copy, or has overtaken the message that announces it
    }
    if (chunk.state_size > max_size_) {
        return over_limit("a state of " + std::to_string(chunk.state_size) + " bytes is over the limit of " +
                          std::to_string(max_size_));
    }
    if (std::exchange(stage_, Stage::receiving) == Stage::allowed) {
        size_ = static_cast<std::size_t>(chunk.state_size);
    } else if (chunk.state_size != size_) {
        return protocol_error("got a chunk of a state of " + std::to_string(chunk.state_size) +
                              " bytes, expected " + std::to_string(size_));
    }
    if (chunk.index >= ack_.first_missing + chunk_window) {
        return protocol_error("got chunk " + std::to_string(chunk.index) + " of a state while chunk " +
                              std::to_string(ack_.first_missing) + " is missing");
    }
    is_ack_due_ = true;
    const auto bit = static_cast<std::size_t>(chunk.index - ack_.first_missing);
    if (chunk.index < ack_.first_missing || ack_.received[bit]) {
        return {};
    }

    const auto offset = static_cast<std::size_t>(chunk.index * chunk_size);
    bytes_.resize(std::max(bytes_.size(), offset + chunk.bytes.size()));
    std::copy(chunk.bytes.begin(), chunk.bytes.end(), bytes_.begin() + static_cast<std::ptrdiff_t>(offset));
    received_ += chunk.bytes.size();
    ++received_total_;
    for (ack_.received.set(bit); ack_.received[0]; ack_.received >>= 1) {
        ++ack_.first_missing;
    }
    if (ack_.first_missing == chunk_count(size_)) {
        stage_ = Stage::complete;
        messages_.send(message::StateReceived{tag_});
    }
    return {};
}

void StateDownload::send_ack() {
    if (std::exchange(is_ack_due_, false)) {
        WireWriter out;
        encode({tag_, transfer_, ack_}, out);
        messages_.send(Channel::input, out.written());
    }
}

std::vector<std::byte> StateDownload::take() noexcept {
    stage_ = Stage::idle;
    return std::exchange(bytes_, {});
}

} // namespace retick::detail
