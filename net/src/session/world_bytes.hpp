// Worlds as they travel between peers, and as they are compared after a desync.
#pragma once

#include "session/state_transfer.hpp"

#include <string>

namespace retick::detail {

/// Empty for a world past the limits of the format, which the other end then refuses.
[[nodiscard]] SharedBytes write_state(const World& world);
/// `max_size` bounds the state once it is decompressed.
Fault read_state(std::span<const std::byte> bytes, std::size_t max_size, World& world);

[[nodiscard]] std::string describe_desync(const DesyncReport& report);

} // namespace retick::detail
