// Puts a serialised world together from its chunks, and acknowledges them.
#pragma once

#include "connection/message_sender.hpp"
#include "protocol/outcome.hpp"
#include "protocol/transfer_packets.hpp"

#include <vector>

namespace retick::detail {

class StateDownload {
public:
    /// `messages` must outlive the download.
    StateDownload(MessageSender& messages, std::uint16_t tag) noexcept : messages_(messages), tag_(tag) {}

    /// Lets the other end send one state. Until then its chunks are ignored.
    void allow(std::size_t max_size) noexcept;
    Outcome on(std::uint8_t transfer, const StateChunk& chunk);
    /// Acknowledges the chunks of this update, if there were any.
    void send_ack();
    void cancel() noexcept { static_cast<void>(take()); }

    [[nodiscard]] bool is_complete() const noexcept { return stage_ == Stage::complete; }
    /// Hands over a complete state.
    [[nodiscard]] std::vector<std::byte> take() noexcept;

    /// These two are bytes of the latest transfer, also when it is over.
    [[nodiscard]] std::size_t received() const noexcept { return received_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// Counts over all transfers, without repeats.
    [[nodiscard]] std::uint64_t chunks_received() const noexcept { return received_total_; }

private:
    enum class Stage { idle, allowed, receiving, complete };

    MessageSender& messages_;
    std::uint16_t tag_;
    std::uint8_t transfer_ = 0;
    Stage stage_ = Stage::idle;
    std::size_t max_size_ = 0;
    std::size_t size_ = 0;
    std::size_t received_ = 0;
    std::uint64_t received_total_ = 0;
    ChunkAck ack_;
    bool is_ack_due_ = false;
    std::vector<std::byte> bytes_; ///< Grows as chunks arrive, not to the size that was announced.
};

} // namespace retick::detail
