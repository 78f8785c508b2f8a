// A hash of a world that can be taken in the middle of a step.
#pragma once

#include <retick/snapshot/hash.hpp>

#include <vector>

namespace retick::detail {

/// Covers all the state but the tick. Unlike `hash` it is no snapshot, so references stay good, and it reads
/// every value, so it also sees a write that was not marked. `buffer` is working memory.
[[nodiscard]] Hash uncached_hash(const World& world, std::vector<std::byte>& buffer);

} // namespace retick::detail
