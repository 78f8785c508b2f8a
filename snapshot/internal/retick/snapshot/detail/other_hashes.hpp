// Hashes of a world beside the one that games use.
#pragma once

#include <retick/snapshot/hash.hpp>

#include <vector>

namespace retick::detail {

/// Covers all the state but the tick. Unlike `hash` it is no snapshot, so references stay good, and it reads
/// every value, so it also sees a write that was not marked. `buffer` is working memory.
[[nodiscard]] Hash uncached_hash(const World& world, std::vector<std::byte>& buffer);

/// As `hash`, but NaNs with different bits differ. `world` must not be hashed in any other way.
[[nodiscard]] Hash hash_with_nan_bits(const World& world);

} // namespace retick::detail
