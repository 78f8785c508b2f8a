// What a simulation uses in place of <cmath>, computed in integers only.
//
// Every function is defined for every argument, and saturates where the result is out of range. Angles are in
// radians. docs/guide/math.md has the error bounds.
#pragma once

#include <retick/core/fixed.hpp>

namespace retick {

inline constexpr Fixed pi = 3.14159265358979323846_fx;

[[nodiscard]] constexpr Fixed abs(Fixed x) noexcept {
    return Fixed::from_raw(detail::with_sign(detail::magnitude(x.raw()), false));
}

[[nodiscard]] constexpr Fixed floor(Fixed x) noexcept {
    return x.to_int();
}

[[nodiscard]] constexpr Fixed ceil(Fixed x) noexcept {
    return x > INT32_MAX ? Fixed::max() : floor(x + (1 - Fixed::epsilon()));
}

/// Halves go away from zero.
[[nodiscard]] constexpr Fixed round(Fixed x) noexcept {
    const std::uint64_t whole = (detail::magnitude(x.raw()) + 0x8000'0000) >> Fixed::fraction_bits;
    return Fixed::from_raw(detail::with_sign(whole << Fixed::fraction_bits, x < 0));
}

[[nodiscard]] constexpr Fixed min(Fixed a, Fixed b) noexcept {
    return b.raw() < a.raw() ? b : a;
}

[[nodiscard]] constexpr Fixed max(Fixed a, Fixed b) noexcept {
    return b.raw() > a.raw() ? b : a;
}

/// Gives `high` if the bounds are the wrong way round.
[[nodiscard]] constexpr Fixed clamp(Fixed x, Fixed low, Fixed high) noexcept {
    return min(max(x, low), high);
}

/// Exactly `a` at 0 and `b` at 1, however far apart they are. Other values of `t` extrapolate.
[[nodiscard]] constexpr Fixed lerp(Fixed a, Fixed b, Fixed t) noexcept {
    using detail::signed_product;
    return Fixed::from_raw(detail::saturated_sum(signed_product(a.raw(), Fixed{1}.raw()),
                                                 signed_product(b.raw(), t.raw()),
                                                 0 - signed_product(a.raw(), t.raw())));
}

/// `a * b / c`, rounded once. The product may be out of range, or too small for a Fixed.
[[nodiscard]] constexpr Fixed mul_div(Fixed a, Fixed b, Fixed c) noexcept {
    using detail::magnitude;
    return Fixed::from_raw(
        detail::saturated_quotient(detail::wide_product(magnitude(a.raw()), magnitude(b.raw())),
                                   magnitude(c.raw()), (a.raw() ^ b.raw() ^ c.raw()) < 0));
}

/// Gives 0 for a negative number.
[[nodiscard]] Fixed sqrt(Fixed x) noexcept;

/// As accurate for a huge angle as for a small one.
[[nodiscard]] Fixed sin(Fixed angle) noexcept;
[[nodiscard]] Fixed cos(Fixed angle) noexcept;
[[nodiscard]] Fixed tan(Fixed angle) noexcept;

/// The angle of the point (x, y), from -pi to pi. Gives 0 for the origin.
[[nodiscard]] Fixed atan2(Fixed y, Fixed x) noexcept;

/// `x` is first clamped to [-1, 1].
[[nodiscard]] Fixed asin(Fixed x) noexcept;
[[nodiscard]] Fixed acos(Fixed x) noexcept;

[[nodiscard]] Fixed exp(Fixed x) noexcept;

/// The natural logarithm. Gives `Fixed::min()` for zero or a negative number.
[[nodiscard]] Fixed log(Fixed x) noexcept;

/// Exact where the exponent is whole and the result is a Fixed. `pow(0, 0)` is 1, zero to a negative power
/// is `Fixed::max()`, and a negative base with an exponent that is not whole gives 0.
[[nodiscard]] Fixed pow(Fixed base, Fixed exponent) noexcept;

} // namespace retick
