// Carries a serialised world over a connection, in chunks, no faster than the other end acknowledges them.
#pragma once

#include "connection/message_sender.hpp"
#include "protocol/outcome.hpp"

#include <memory>
#include <vector>

namespace retick::detail {

/// Late joiners that arrive together are sent the same bytes.
using SharedBytes = std::shared_ptr<const std::vector<std::byte>>;

class StateUpload {
public:
    explicit StateUpload(MessageSender& sender) noexcept : sender_(sender) {}

    void begin(SharedBytes state);
    /// Sends the chunks that the window has room for.
    void send_chunks();
    Outcome on(const message::StateAck& ack);
    void cancel() noexcept { state_.reset(); }

    /// Whether part of a state is unacknowledged.
    [[nodiscard]] bool is_active() const noexcept { return state_ != nullptr; }

private:
    MessageSender& sender_;
    SharedBytes state_;
    std::size_t sent_ = 0;
    std::size_t acknowledged_ = 0;
};

class StateDownload {
public:
    explicit StateDownload(MessageSender& sender) noexcept : sender_(sender) {}

    /// Lets the other end begin one transfer.
    void allow(std::size_t max_size) noexcept;
    Outcome on(const message::StateBegin& begin);
    Outcome on(const message::StateChunk& chunk);
    void cancel() noexcept { static_cast<void>(take()); }

    [[nodiscard]] bool is_complete() const noexcept { return stage_ == Stage::complete; }
    /// Hands over a complete state.
    [[nodiscard]] std::vector<std::byte> take() noexcept;

    /// Of the latest transfer, also when it is over.
    [[nodiscard]] std::size_t received() const noexcept { return received_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    enum class Stage { idle, allowed, receiving, complete };

    void acknowledge();

    MessageSender& sender_;
    Stage stage_ = Stage::idle;
    std::size_t max_size_ = 0;
    std::size_t size_ = 0;
    std::size_t received_ = 0;
    std::size_t acknowledged_ = 0;
    std::vector<std::byte> bytes_; ///< Grows as bytes arrive, not to the size that was announced.
};

/// The two directions of one connection.
struct StateTransfer {
    explicit StateTransfer(MessageSender& sender) noexcept : upload(sender), download(sender) {}

    Outcome on(const message::StateBegin& begin) { return download.on(begin); }
    Outcome on(const message::StateChunk& chunk) { return download.on(chunk); }
    Outcome on(const message::StateAck& ack) { return upload.on(ack); }

    StateUpload upload;
    StateDownload download;
    bool may_compress = false; ///< The other end reads zstd.
};

template <class T>
concept IsTransferMessage = requires(StateTransfer& transfer, const T& message) { transfer.on(message); };

} // namespace retick::detail
