// Worlds as they travel between peers.
#pragma once

#include "connection/state_transfer.hpp"

namespace retick::detail {

/// Empty for a world past the limits of the format, which the other end then refuses.
[[nodiscard]] SharedBytes write_state(const World& world, bool compress);
/// `max_size` bounds the state once it is decompressed.
Fault read_state(std::span<const std::byte> bytes, std::size_t max_size, World& world);

} // namespace retick::detail
