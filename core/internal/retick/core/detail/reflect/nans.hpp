// Processors give NaNs different signs and payloads, so a hash counts them all as one.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <vector>

namespace retick::detail {

/// Consecutive packed values in which each NaN is the positive quiet one with no payload. That is `packed`
/// itself if it has no other, and otherwise a copy in `buffer`. The elements of lists are not looked at.
[[nodiscard]] std::span<const std::byte> with_one_nan(const TypeInfo& type, std::span<const std::byte> packed,
                                                      std::vector<std::byte>& buffer);

} // namespace retick::detail
