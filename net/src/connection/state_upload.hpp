// Sends a serialised world in chunks, and sends again those that are lost.
#pragma once

#include "connection/congestion_window.hpp"
#include "connection/message_sender.hpp"
#include "protocol/outcome.hpp"
#include "protocol/transfer_packets.hpp"

#include <deque>
#include <memory>
#include <utility>
#include <vector>

namespace retick::detail {

/// Late joiners that arrive together are sent the same bytes.
using SharedBytes = std::shared_ptr<const std::vector<std::byte>>;

class StateUpload {
public:
    /// `messages` must outlive the upload.
    StateUpload(MessageSender& messages, std::uint16_t tag) noexcept : messages_(messages), tag_(tag) {}

    void begin(SharedBytes state);
    Outcome on(std::uint8_t transfer, const ChunkAck& ack);
    Outcome on(const message::StateReceived& received);
    void cancel() noexcept;

    /// Gives up on the chunks that are older than `resend_timeout`, and adapts the window to this
    /// connection's own path. Is called once an update.
    void update(Time now, Time queue_delay, Time resend_timeout);
    /// Sends one chunk, if any is due and the window has room.
    bool send_chunk(Time now);

    /// Whether the other end has yet to say that it has the whole state.
    [[nodiscard]] bool is_active() const noexcept { return state_ != nullptr; }
    [[nodiscard]] int chunks_in_flight() const noexcept { return in_flight_; }
    /// Counts over all transfers.
    [[nodiscard]] std::uint64_t chunks_acknowledged() const noexcept { return acknowledged_total_; }
    /// Those since the last call.
    [[nodiscard]] int take_acknowledged() noexcept {
        return static_cast<int>(acknowledged_total_ -
                                std::exchange(acknowledged_taken_, acknowledged_total_));
    }
    [[nodiscard]] std::uint64_t chunks_left() const noexcept;

private:
    enum class ChunkStatus : std::uint8_t { in_flight, lost, acknowledged };

    struct SentChunk {
        ChunkStatus status = ChunkStatus::in_flight;
        Time sent_at{};
    };

    void count_outcome(bool was_lost) noexcept;

    MessageSender& messages_;
    std::uint16_t tag_;
    std::uint8_t transfer_ = 0;
    SharedBytes state_;
    std::uint64_t first_unacknowledged_ = 0;
    std::deque<SentChunk> sent_; ///< From the first that is unacknowledged.
    int in_flight_ = 0;
    int lost_ = 0;
    std::uint64_t acknowledged_total_ = 0;
    std::uint64_t acknowledged_taken_ = 0;
    double loss_ = 0;
    CongestionWindow window_;
};

} // namespace retick::detail
