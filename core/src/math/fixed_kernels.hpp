// What the maths functions share. They work on unsigned numbers with about 30 more bits than a Fixed, and
// round once at the end. "Qn" says that a number has n bits after its point.
//
// Replays depend on every bit that these functions return, so no constant and no order of steps may change.
#pragma once

#include <retick/core/fixed.hpp>

#include <array>

namespace retick::detail {

inline constexpr std::uint64_t one_q63 = std::uint64_t{1} << 63;

/// The product of a Qm and a Qn, as a Q(m + n - 64).
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) noexcept {
    return high_word(wide_product(a, b));
}

/// `condition ? yes : no` with no branch, for a condition that the processor cannot predict.
constexpr std::uint64_t branchless_select(bool condition, std::uint64_t yes, std::uint64_t no) noexcept {
    return no ^ ((yes ^ no) & (0 - std::uint64_t{condition}));
}

/// Drops from 1 to 64 bits, rounding halves up.
constexpr std::uint64_t rounding_shift(std::uint64_t value, int bits) noexcept {
    const std::uint64_t halves = value >> (bits - 1);
    return halves - halves / 2;
}

constexpr Fixed to_fixed(std::uint64_t absolute, int fraction_bits, bool negative) noexcept {
    return Fixed::from_raw(
        with_sign(rounding_shift(absolute, fraction_bits - Fixed::fraction_bits), negative));
}

/// A power series whose coefficients are 1 / denominator(k), in Q63.
template <std::size_t Terms>
class Series {
public:
    template <class Denominator>
    explicit constexpr Series(Denominator denominator) noexcept {
        for (std::size_t k = 0; k < Terms; ++k) {
            coefficients_[k] = one_q63 / denominator(k);
        }
    }

    /// From Q64 to Q63.
    [[nodiscard]] constexpr std::uint64_t at(std::uint64_t x) const noexcept {
        return alternate_terms<0>(x) + multiply_high(x, alternate_terms<1>(x));
    }

    [[nodiscard]] constexpr std::uint64_t at_minus(std::uint64_t x) const noexcept {
        return alternate_terms<0>(x) - multiply_high(x, alternate_terms<1>(x));
    }

private:
    // Horner's rule in x^2, so that the processor can sum the even and the odd terms side by side.
    template <std::size_t First>
    [[nodiscard]] constexpr std::uint64_t alternate_terms(std::uint64_t x) const noexcept {
        if constexpr (First + 2 >= Terms) {
            return coefficients_[First];
        } else {
            return coefficients_[First] + multiply_high(multiply_high(x, x), alternate_terms<First + 2>(x));
        }
    }

    std::array<std::uint64_t, Terms> coefficients_{};
};

constexpr std::uint64_t factorial(std::uint64_t n) noexcept {
    return n == 0 ? 1 : n * factorial(n - 1);
}

constexpr std::uint64_t nth_odd(std::uint64_t n) noexcept {
    return 2 * n + 1;
}

/// The whole number nearest to the square root. The square is at most 3 * 2^126.
[[nodiscard]] std::uint64_t nearest_sqrt(UInt128 square) noexcept;

} // namespace retick::detail
