// Carries the host's commands over one connection, a tick's worth at a time.
#pragma once

#include "connection/message_sender.hpp"
#include "protocol/command_packets.hpp"
#include "protocol/limits.hpp"
#include "protocol/outcome.hpp"
#include "rollback/input_log.hpp"

#include <retick/net/detail/names.hpp>

#include <optional>
#include <span>
#include <vector>

namespace retick::detail {

/// They travel as reliable messages. The first tick's may take many.
///
/// After a queue on the path, a transport can wait for seconds before it sends a lost message again, and the
/// match would wait with it. So commands that are overdue are also repeated in unreliable packets. Whichever
/// copy arrives first is handed on.
class HostCommandChannel {
public:
    /// `sender` must outlive the channel.
    explicit HostCommandChannel(MessageSender& sender) noexcept : sender_(sender) {}

    /// Begins a match, whose unreliable packets have this tag.
    void open(std::uint16_t tag) noexcept;

    /// `pieces` is in the form of `append_pieces`.
    void send(Tick tick, std::span<const std::byte> pieces);
    /// Repeats the first few from `first` on, unless it has done so lately. All must have been sent, and the
    /// client must have those before `first`.
    void repeat(const InputLog::HostCommands& scheduled, Tick first, Time now);
    /// The client's answer to the repeats: it has the commands before this tick.
    [[nodiscard]] Tick received_by_client() const noexcept { return received_by_client_; }

    Outcome on(const message::HostCommands& part);
    Outcome on(const CommandPacket& packet, Side sender);
    /// The ticks whose commands have become whole since `clear_arrived`, in order.
    [[nodiscard]] std::span<const message::HostCommands> arrived() const noexcept { return arrived_; }
    void clear_arrived() noexcept { arrived_.clear(); }

private:
    static constexpr Tick before_any_tick{-max_start_tick};

    void send(const CommandPacket& packet);

    MessageSender& sender_;
    std::uint16_t tag_ = 0;

    // On the host.
    std::optional<Time> next_repeat_;
    Tick received_by_client_ = before_any_tick;

    // On a client.
    Tick arrived_end_ = before_any_tick;  ///< The ticks before this have been handed on.
    Tick repeated_end_ = before_any_tick; ///< The same, for the last that came as a repeat.
    std::optional<message::HostCommands> unfinished_;
    std::vector<message::HostCommands> arrived_;
};

} // namespace retick::detail
