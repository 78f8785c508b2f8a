// Fixed-point numbers to and from text. Neither way uses a float or depends on the locale.
#pragma once

#include <retick/core/fixed.hpp>
#include <retick/core/result.hpp>

#include <string>
#include <string_view>

namespace retick {

/// The shortest decimal that `parse_fixed` turns back into `value`, such as "-12.5" or "3".
[[nodiscard]] std::string to_string(Fixed value);

/// The Fixed nearest to a decimal of any length, such as "-12.5", ".5" or "1e-3". Anything else in the text,
/// a space included, or a number out of range, is an `invalid_argument` error.
[[nodiscard]] Result<Fixed> parse_fixed(std::string_view text);

} // namespace retick
