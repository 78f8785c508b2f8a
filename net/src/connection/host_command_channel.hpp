// Carries the host's commands over one connection, a tick's worth at a time.
#pragma once

#include "connection/message_sender.hpp"
#include "protocol/outcome.hpp"

#include <optional>
#include <span>
#include <vector>

namespace retick::detail {

/// They travel as reliable messages. The first tick's may take many.
class HostCommandChannel {
public:
    /// `sender` must outlive the channel.
    explicit HostCommandChannel(MessageSender& sender) noexcept : sender_(sender) {}

    /// `pieces` is in the form of `append_pieces`.
    void send(Tick tick, std::span<const std::byte> pieces);

    Outcome on(const message::HostCommands& part);
    /// The ticks whose commands have become whole since `clear_arrived`, in order.
    [[nodiscard]] std::span<const message::HostCommands> arrived() const noexcept { return arrived_; }
    void clear_arrived() noexcept { arrived_.clear(); }

private:
    MessageSender& sender_;
    std::optional<message::HostCommands> unfinished_;
    std::vector<message::HostCommands> arrived_;
};

} // namespace retick::detail
