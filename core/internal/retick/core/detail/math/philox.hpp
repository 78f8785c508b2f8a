// The Philox4x32-10 block function of Salmon, Moraes, Dror and Shaw, on which Random is built.
#pragma once

#include <array>
#include <cstdint>

namespace retick::detail {

using PhiloxBlock = std::array<std::uint32_t, 4>;

/// For each key, a different permutation of the counters.
[[nodiscard]] PhiloxBlock philox(PhiloxBlock counter, std::uint64_t key) noexcept;

} // namespace retick::detail
