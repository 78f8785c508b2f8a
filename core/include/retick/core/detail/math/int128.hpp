// The 128-bit intermediate of fixed-point arithmetic, and its conversions to 64 bits.
#pragma once

#include <cstdint>

// clang-cl has the type, but its runtime library cannot divide it.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER) && !defined(RETICK_NO_INT128)

namespace retick::detail {

__extension__ using UInt128 = unsigned __int128;
__extension__ using Int128 = __int128;

#ifdef __wasm__ // A product of this type is a library call there.

constexpr UInt128 wide_product(std::uint64_t a, std::uint64_t b) noexcept {
    constexpr std::uint64_t half = 0xFFFF'FFFF;
    const std::uint64_t first = (a >> 32U) * (b & half) + ((a & half) * (b & half) >> 32U);
    const std::uint64_t second = (a & half) * (b >> 32U) + (first & half);
    const std::uint64_t high = (a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U);
    const std::uint64_t low = a * b;
    return UInt128{high} << 64U | low;
}

constexpr UInt128 signed_product(std::int64_t a, std::int64_t b) noexcept {
    const std::uint64_t excess =
        static_cast<std::uint64_t>(b & a >> 63) + static_cast<std::uint64_t>(a & b >> 63);
    return wide_product(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)) -
           (UInt128{excess} << 64U);
}

#else

constexpr UInt128 wide_product(std::uint64_t a, std::uint64_t b) noexcept {
    return UInt128{a} * b;
}

/// In two's complement.
constexpr UInt128 signed_product(std::int64_t a, std::int64_t b) noexcept {
    return static_cast<UInt128>(Int128{a} * b);
}

#endif

/// The quotient must fit in 64 bits.
constexpr std::uint64_t wide_quotient(UInt128 dividend, std::uint64_t divisor) noexcept {
    return static_cast<std::uint64_t>(dividend / divisor);
}

} // namespace retick::detail

#else

#include <retick/core/detail/math/int128_portable.hpp>

namespace retick::detail {

using UInt128 = PortableUInt128;
inline constexpr auto& wide_product = PortableUInt128::product;
inline constexpr auto& signed_product = PortableUInt128::signed_product;
inline constexpr auto& wide_quotient = PortableUInt128::quotient;

} // namespace retick::detail

#endif

namespace retick::detail {

constexpr std::uint64_t low_word(UInt128 value) noexcept {
    return static_cast<std::uint64_t>(value);
}

constexpr std::uint64_t high_word(UInt128 value) noexcept {
    return low_word(value >> 64);
}

constexpr std::uint64_t magnitude(std::int64_t value) noexcept {
    const auto sign = static_cast<std::uint64_t>(value >> 63);
    return (static_cast<std::uint64_t>(value) ^ sign) - sign;
}

/// Saturates. It does not branch on the sign, which a processor cannot predict.
constexpr std::int64_t with_sign(std::uint64_t absolute, bool negative) noexcept {
    const std::uint64_t sign = 0 - static_cast<std::uint64_t>(negative);
    const std::uint64_t limit = std::uint64_t{INT64_MAX} - sign;
    return static_cast<std::int64_t>(((absolute < limit ? absolute : limit) ^ sign) - sign);
}

// With the built-in functions, the usual case costs one branch on the overflow flag.

constexpr std::int64_t saturated_add(std::int64_t a, std::int64_t b) noexcept {
    std::int64_t sum = 0;
#if defined(__GNUC__) && !defined(RETICK_NO_INT128)
    const bool overflows = __builtin_add_overflow(a, b, &sum);
#else
    sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    const bool overflows = ((a ^ sum) & (b ^ sum)) < 0;
#endif
    if (overflows) [[unlikely]] {
        return b < 0 ? INT64_MIN : INT64_MAX;
    }
    return sum;
}

constexpr std::int64_t saturated_subtract(std::int64_t a, std::int64_t b) noexcept {
    std::int64_t difference = 0;
#if defined(__GNUC__) && !defined(RETICK_NO_INT128)
    const bool overflows = __builtin_sub_overflow(a, b, &difference);
#else
    difference = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
    const bool overflows = ((a ^ b) & (a ^ difference)) < 0;
#endif
    if (overflows) [[unlikely]] {
        return b < 0 ? INT64_MAX : INT64_MIN;
    }
    return difference;
}

/// After this, dropping the low 32 bits of a signed product rounds it to the nearest, halves away from zero.
constexpr UInt128 add_rounding_bias(UInt128 product) noexcept {
    return product + (0x8000'0000 - (high_word(product) >> 63));
}

/// The raw value of a sum of up to three signed products of raw values, rounded once and saturated.
template <class... Products>
constexpr std::int64_t saturated_sum(Products... products) noexcept {
    const UInt128 sum = add_rounding_bias((products + ...));
    if ((high_word(sum) + 0x8000'0000) >> 32 == 0) [[likely]] {
        return static_cast<std::int64_t>(low_word(sum >> 32));
    }
    // The sum may have overflowed even 128 bits, so the sign comes from a sum of the high words.
    return ((static_cast<std::int64_t>(high_word(products)) >> 2) + ...) < 0 ? INT64_MIN : INT64_MAX;
}

/// `saturated_sum` of one product, for a processor that has no wide multiplication. Factors below 32,768
/// cannot saturate, and need only three products of 64 bits.
constexpr std::int64_t product_in_64_bits(std::int64_t a, std::int64_t b) noexcept {
    const auto bits = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    constexpr std::uint64_t limit = std::uint64_t{1} << 47U;
    if (((bits(a) + limit) | (bits(b) + limit)) >= 2 * limit) [[unlikely]] {
        return saturated_sum(signed_product(a, b));
    }
    const std::uint64_t low_a = bits(a) & 0xFFFF'FFFF;
    const std::uint64_t low_b = bits(b) & 0xFFFF'FFFF;
    return static_cast<std::int64_t>(bits(a) * bits(b >> 32) + bits(a >> 32) * low_b +
                                     ((low_a * low_b + 0x8000'0000 + bits((a ^ b) >> 63)) >> 32U));
}

/// `dividend / divisor`, to the nearest and saturated. 0 / 0 is 0.
constexpr std::int64_t saturated_quotient(UInt128 dividend, std::uint64_t divisor, bool negative) noexcept {
    const UInt128 biased = dividend + divisor / 2;
    if (high_word(biased) >= divisor) [[unlikely]] {
        return with_sign(dividend == 0 ? 0 : UINT64_MAX, negative);
    }
    return with_sign(wide_quotient(biased, divisor), negative);
}

/// The same for the raw value of the ratio.
constexpr std::int64_t saturated_ratio(std::uint64_t dividend, std::uint64_t divisor,
                                       bool negative) noexcept {
    return saturated_quotient(UInt128{dividend} << 32, divisor, negative);
}

} // namespace retick::detail
