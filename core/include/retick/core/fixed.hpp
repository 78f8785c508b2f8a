// The number that gives the same bits on every platform. fixed_text.hpp has `to_string` and `parse_fixed`.
#pragma once

#include <retick/core/detail/math/decimal.hpp>
#include <retick/core/detail/math/int128.hpp>
#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/failure.hpp>

#include <compare>
#include <iosfwd>
#include <limits>
#include <type_traits>

namespace retick {

namespace detail {

template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= sizeof(std::uint64_t);

} // namespace detail

/// A signed number with 32 bits before the point and 32 after: from -2^31 to just under 2^31, in steps of
/// 2^-32. It is zero by default.
///
/// Results are rounded to the nearest step, and halves away from zero. One that is out of range
/// saturates at `min()` or `max()`. No operand is undefined behaviour.
class Fixed {
public:
    static constexpr int fraction_bits = 32;

    constexpr Fixed() noexcept = default;

    template <detail::Integer T>
    constexpr Fixed(T whole) noexcept : raw_(scale(whole)) {}

    template <class T, class = std::enable_if_t<std::is_floating_point_v<T>>>
    Fixed(T) = delete; // Write 1.5_fx for a constant, or Fixed::from_double(x) outside the simulation.

    /// The number `raw / 2^32`.
    [[nodiscard]] static constexpr Fixed from_raw(std::int64_t raw) noexcept {
        Fixed value;
        value.raw_ = raw;
        return value;
    }

    /// For tools and assets. Equal doubles give equal results everywhere, but a computed double may differ
    /// between platforms. NaN gives 0.
    [[nodiscard]] static Fixed from_double(double value) noexcept;

    [[nodiscard]] static constexpr Fixed min() noexcept { return from_raw(INT64_MIN); }
    [[nodiscard]] static constexpr Fixed max() noexcept { return from_raw(INT64_MAX); }
    /// The step from one value to the next.
    [[nodiscard]] static constexpr Fixed epsilon() noexcept { return from_raw(1); }

    [[nodiscard]] constexpr std::int64_t raw() const noexcept { return raw_; }

    /// Rounds down, as the index of a grid cell needs: -0.5 gives -1.
    [[nodiscard]] constexpr std::int32_t to_int() const noexcept {
        return static_cast<std::int32_t>(raw_ >> fraction_bits);
    }

    /// For drawing and tools.
    [[nodiscard]] constexpr double to_double() const noexcept { return static_cast<double>(raw_) * 0x1p-32; }
    [[nodiscard]] constexpr float to_float() const noexcept { return static_cast<float>(raw_) * 0x1p-32F; }

    friend constexpr Fixed operator+(Fixed a) noexcept { return a; }
    friend constexpr Fixed operator-(Fixed a) noexcept { return Fixed{} - a; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) noexcept {
        return from_raw(detail::saturated_add(a.raw_, b.raw_));
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) noexcept {
        return from_raw(detail::saturated_subtract(a.raw_, b.raw_));
    }
    friend constexpr Fixed operator*(Fixed a, Fixed b) noexcept {
#ifdef __wasm__
        return from_raw(detail::product_in_64_bits(a.raw_, b.raw_));
#else
        return from_raw(detail::saturated_sum(detail::signed_product(a.raw_, b.raw_)));
#endif
    }

    /// Division by zero gives `max()` or `min()` by the sign of `a`, and 0 / 0 gives 0.
    friend constexpr Fixed operator/(Fixed a, Fixed b) noexcept {
        return from_raw(detail::saturated_ratio(detail::magnitude(a.raw_), detail::magnitude(b.raw_),
                                                (a.raw_ ^ b.raw_) < 0));
    }

    /// Exact, with the sign of `a`, as for integers. `a % 0` is 0.
    friend constexpr Fixed operator%(Fixed a, Fixed b) noexcept {
        return from_raw(detail::magnitude(b.raw_) <= 1 ? 0 : a.raw_ % b.raw_);
    }

    constexpr Fixed& operator+=(Fixed other) noexcept { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) noexcept { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) noexcept { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) noexcept { return *this = *this / other; }
    constexpr Fixed& operator%=(Fixed other) noexcept { return *this = *this % other; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;

private:
    template <class T>
    static constexpr std::int64_t scale(T whole) noexcept {
        if constexpr (std::is_signed_v<T>) {
            const std::int64_t value{whole};
            return value > INT32_MAX ? INT64_MAX : value < INT32_MIN ? INT64_MIN : value << fraction_bits;
        } else {
            const std::uint64_t value{whole};
            return value > INT32_MAX ? INT64_MAX : static_cast<std::int64_t>(value << fraction_bits);
        }
    }

    std::int64_t raw_ = 0;
};

inline namespace literals {

/// `0.1_fx` is the Fixed nearest to a tenth, worked out from the digits and never through a float. A literal
/// that is out of range, or not decimal, fails to compile.
template <char... Digits>
constexpr Fixed operator""_fx() {
    // It is not consteval, which clang 14 would leave undefined in a default member initialiser.
    constexpr char digits[] = {Digits..., '\0'};
    constexpr detail::Decimal number = detail::DecimalReader{digits, "'"}.read();
    static_assert(number.outcome == detail::Decimal::Outcome::ok,
                  "retick: a _fx literal must be a decimal number below 2147483648");
    return Fixed::from_raw(number.raw);
}

} // namespace literals

namespace detail {

template <>
struct Describe<Fixed> {
    static constexpr TypeInfo info = scalar_info<Fixed>(TypeKind::fixed, "retick::Fixed");
};

struct FixedText {
    char letters[24]; // a sign, ten digits, a point, ten digits and a null
};

[[nodiscard]] FixedText format(Fixed value) noexcept;

} // namespace detail

/// Writes what `to_string` gives.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Fixed value) {
    return out << detail::format(value).letters;
}

} // namespace retick

/// `min()` is the lowest value, and what only floats have is zero or false, as for integers.
template <>
struct std::numeric_limits<retick::Fixed> : std::numeric_limits<std::int64_t> {
    static constexpr bool is_integer = false;
    static constexpr bool is_modulo = false;
    static constexpr bool traps = false;
    static constexpr int max_digits10 = 20; // ten on each side of the point
    static constexpr std::float_round_style round_style = std::round_to_nearest;

    static constexpr retick::Fixed lowest() noexcept { return retick::Fixed::min(); }
    static constexpr retick::Fixed min() noexcept { return retick::Fixed::min(); }
    static constexpr retick::Fixed max() noexcept { return retick::Fixed::max(); }
    static constexpr retick::Fixed epsilon() noexcept { return retick::Fixed::epsilon(); }
    /// In units of `epsilon()`.
    static constexpr retick::Fixed round_error() noexcept { return retick::Fixed{1} / 2; }

    static constexpr retick::Fixed infinity() noexcept { return 0; }
    static constexpr retick::Fixed denorm_min() noexcept { return 0; }
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    static constexpr retick::Fixed quiet_NaN() noexcept { return 0; }
    static constexpr retick::Fixed signaling_NaN() noexcept { return 0; }
    // NOLINTEND(readability-identifier-naming)
};
