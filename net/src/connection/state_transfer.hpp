// Carries a serialised world over a connection, in chunks, no faster than the other end takes them.
#pragma once

#include "connection/connection.hpp"
#include "protocol/outcome.hpp"

#include <memory>
#include <vector>

namespace retick::detail {

/// Joiners that arrive together are sent the same bytes.
using SharedBytes = std::shared_ptr<const std::vector<std::byte>>;

class StateUpload {
public:
    void begin(SharedBytes state, Link& link);
    /// Sends the chunks that there is room for.
    void pump(Link& link);
    Fault on_ack(const message::StateAck& ack);

    /// Whether something is unacknowledged.
    [[nodiscard]] bool is_active() const noexcept { return state_ != nullptr; }

private:
    SharedBytes state_;
    std::size_t sent_ = 0;
    std::size_t acknowledged_ = 0;
};

class StateDownload {
public:
    /// Lets the other end begin one transfer.
    void allow(std::size_t max_size) noexcept;
    Fault on_begin(const message::StateBegin& begin, Link& link);
    Fault on_chunk(const message::StateChunk& chunk, Link& link);

    [[nodiscard]] bool is_complete() const noexcept { return stage_ == Stage::complete; }
    /// Hands over a complete state.
    [[nodiscard]] std::vector<std::byte> take() noexcept;

    /// Of the latest transfer, also when it is over.
    [[nodiscard]] std::size_t received() const noexcept { return received_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    enum class Stage { idle, allowed, receiving, complete };

    void acknowledge(Link& link);

    Stage stage_ = Stage::idle;
    std::size_t max_size_ = 0;
    std::size_t size_ = 0;
    std::size_t received_ = 0;
    std::size_t acknowledged_ = 0;
    std::vector<std::byte> bytes_; ///< Grows as bytes arrive, not to the size that was claimed.
};

/// The two directions of one connection.
struct StateTransfer {
    StateUpload upload;
    StateDownload download;
    bool may_compress = false; ///< The other end reads zstd.

    Fault on(const message::StateBegin& begin, Link& link) { return download.on_begin(begin, link); }
    Fault on(const message::StateChunk& chunk, Link& link) { return download.on_chunk(chunk, link); }
    Fault on(const message::StateAck& ack, Link& /*link*/) { return upload.on_ack(ack); }
};

template <class T>
concept IsTransferMessage =
    requires(StateTransfer& transfer, const T& message, Link& link) { transfer.on(message, link); };

} // namespace retick::detail
