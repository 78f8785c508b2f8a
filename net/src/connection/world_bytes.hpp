// Worlds as they travel between peers.
#pragma once

#include "connection/state_upload.hpp"

namespace retick::detail {

/// Fails for a world that is past the limits of a save. `attachment` travels as the save's game data.
Result<SharedBytes> write_state(const World& world, bool compress, std::vector<std::byte> attachment = {});
/// `max_size` bounds the state once it is decompressed.
Outcome read_state(std::span<const std::byte> bytes, std::size_t max_size, World& world);

} // namespace retick::detail
