// The unreliable packets that repeat the host's commands when their reliable messages are overdue.
#pragma once

#include "protocol/messages.hpp"

namespace retick::detail {

struct CommandPacket {
    std::uint16_t tag = 0;
    /// From the host: each tick that has commands, from the first that is unacknowledged.
    std::vector<message::HostCommands> batches{};
    /// From a client, in their place: it has the commands of the ticks before this.
    std::optional<Tick> received{};
};

[[nodiscard]] bool is_command_packet(std::span<const std::byte> packet) noexcept;
void encode(const CommandPacket& packet, WireWriter& out);
[[nodiscard]] Result<CommandPacket> decode_command_packet(std::span<const std::byte> bytes);

} // namespace retick::detail
