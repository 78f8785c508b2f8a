// A 128-bit unsigned integer made of two words, for compilers that have none of their own.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace retick::detail {

/// Behaves as `unsigned __int128` does, in the operations that it has.
class PortableUInt128 {
public:
    constexpr PortableUInt128(std::uint64_t low = 0) noexcept : low_(low) {}

    explicit constexpr operator std::uint64_t() const noexcept { return low_; }

    static constexpr PortableUInt128 product(std::uint64_t a, std::uint64_t b) noexcept {
        const std::uint64_t bottom = (a & digit_mask) * (b & digit_mask);
        const std::uint64_t left = (a >> 32) * (b & digit_mask) + (bottom >> 32);
        const std::uint64_t right = (a & digit_mask) * (b >> 32) + (left & digit_mask);
        return {(a >> 32) * (b >> 32) + (left >> 32) + (right >> 32), a * b};
    }

    /// In two's complement.
    static constexpr PortableUInt128 signed_product(std::int64_t a, std::int64_t b) noexcept {
        const auto a_bits = static_cast<std::uint64_t>(a);
        const auto b_bits = static_cast<std::uint64_t>(b);
        return product(a_bits, b_bits) - PortableUInt128{(a < 0 ? b_bits : 0) + (b < 0 ? a_bits : 0), 0};
    }

    /// The quotient must fit in 64 bits. This is long division with digits of 32 bits.
    static constexpr std::uint64_t quotient(PortableUInt128 dividend, std::uint64_t divisor) noexcept {
        const int shift = std::countl_zero(divisor);
        dividend = dividend << shift;
        divisor <<= shift;
        const std::uint64_t first = quotient_digit(dividend.high_, dividend.low_ >> 32, divisor);
        const std::uint64_t rest = (dividend >> 32).low_ - first * divisor;
        return first << 32 | quotient_digit(rest, dividend.low_ & digit_mask, divisor);
    }

    friend constexpr PortableUInt128 operator+(PortableUInt128 a, PortableUInt128 b) noexcept {
        const std::uint64_t low = a.low_ + b.low_;
        return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
    }

    friend constexpr PortableUInt128 operator-(PortableUInt128 a, PortableUInt128 b) noexcept {
        return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
    }

    friend constexpr PortableUInt128 operator<<(PortableUInt128 a, int bits) noexcept {
        return bits >= 64 ? PortableUInt128{a.low_ << (bits - 64), 0}
                          : PortableUInt128{a.high_ << bits | a.low_ >> 1 >> (63 - bits), a.low_ << bits};
    }

    friend constexpr PortableUInt128 operator>>(PortableUInt128 a, int bits) noexcept {
        return bits >= 64 ? PortableUInt128{0, a.high_ >> (bits - 64)}
                          : PortableUInt128{a.high_ >> bits, a.low_ >> bits | a.high_ << 1 << (63 - bits)};
    }

    friend constexpr auto operator<=>(PortableUInt128, PortableUInt128) = default;

private:
    static constexpr std::uint64_t digit_mask = 0xffff'ffff;

    constexpr PortableUInt128(std::uint64_t high, std::uint64_t low) noexcept : high_(high), low_(low) {}

    /// Divides `rest` followed by one more digit. As the divisor's top bit is set, a guess from its leading
    /// digit is too large by two at most.
    static constexpr std::uint64_t quotient_digit(std::uint64_t rest, std::uint64_t digit,
                                                  std::uint64_t divisor) noexcept {
        const PortableUInt128 dividend = (PortableUInt128{rest} << 32) + digit;
        std::uint64_t guess = rest / (divisor >> 32);
        while (product(guess, divisor) > dividend) {
            --guess;
        }
        return guess;
    }

    std::uint64_t high_ = 0;
    std::uint64_t low_ = 0;
};

} // namespace retick::detail
