// Exponentials, logarithms and powers.
#include "math/fixed_kernels.hpp"

#include <retick/core/math.hpp>

#include <bit>

namespace retick::detail {
namespace {

constexpr std::uint64_t log_of_2_q64 = 0xb172'17f7'd1cf'79ac;
constexpr std::uint64_t inverse_log_of_2_q63 = 0xb8aa'3b29'5c17'f0bc;
constexpr std::uint64_t root_of_2_q63 = 0xb504'f333'f9de'6484;

/// For atanh(x) / x, in x^2. It is accurate to 2^-62 up to 0.172.
constexpr Series<11> logarithm_series{nth_odd};

/// For e^x. It is accurate to 2^-63 up to log(2) / 16.
constexpr Series<10> exponential_series{factorial};

/// 2^(k / 16) in Q63.
constexpr auto sixteenth_powers_of_2 = [] {
    std::array<std::uint64_t, 16> powers{};
    for (std::size_t k = 0; k < powers.size(); ++k) {
        powers[k] = Series<20>{factorial}.at(multiply_high(std::uint64_t{k} << 60, log_of_2_q64));
    }
    return powers;
}();

/// The positive number `mantissa * 2^exponent`, which keeps 64 significant bits at any size.
struct SoftFloat {
    std::uint64_t mantissa = one_q63; // Q63, at least 1
    std::int64_t exponent = 0;

    static SoftFloat from_magnitude(Fixed x) {
        const std::uint64_t absolute = magnitude(x.raw());
        const int shift = std::countl_zero(absolute);
        return {absolute << shift, 31 - shift};
    }

    SoftFloat operator*(SoftFloat other) const {
        const UInt128 product = wide_product(mantissa, other.mantissa);
        const bool carried = high_word(product) >= one_q63;
        return {branchless_select(carried, high_word(product), low_word(product >> 63)),
                exponent + other.exponent + int{carried}};
    }

    [[nodiscard]] SoftFloat inverse() const {
        return mantissa == one_q63 ? SoftFloat{mantissa, -exponent}
                                   : SoftFloat{wide_quotient(UInt128{1} << 127, mantissa), -exponent - 1};
    }

    [[nodiscard]] Fixed rounded(bool negative) const {
        if (exponent >= 31) {
            return negative ? Fixed::min() : Fixed::max();
        }
        return exponent < -33 ? 0 : to_fixed(mantissa, 63 - static_cast<int>(exponent), negative);
    }
};

/// e^x, given the magnitude of x in Q58 and its sign.
Fixed exponential(UInt128 absolute, bool negative) {
    constexpr std::uint64_t far_out_of_range = std::uint64_t{32} << 58;
    const std::uint64_t bounded = absolute < far_out_of_range ? low_word(absolute) : far_out_of_range;
    const UInt128 doublings = wide_product(bounded, inverse_log_of_2_q63) >> 57; // Q64

    // Flipping the bits negates, to within 2^-64.
    const std::uint64_t flip = branchless_select(negative, UINT64_MAX, 0);
    const std::uint64_t fraction = low_word(doublings) ^ flip;
    const SoftFloat coarse{sixteenth_powers_of_2[static_cast<std::size_t>(fraction >> 60)],
                           static_cast<std::int64_t>(high_word(doublings) ^ flip)};
    const SoftFloat fine{exponential_series.at(multiply_high(fraction << 4 >> 4, log_of_2_q64))};
    return (coarse * fine).rounded(false);
}

/// In Q58. Near a power of two p, log(x / p) is 2 atanh((x - p) / (x + p)).
std::int64_t logarithm(SoftFloat x) {
    const bool below = x.mantissa > root_of_2_q63;
    const std::uint64_t digits = x.mantissa / 2;
    const std::uint64_t nearest = one_q63 / 2 << int{below};
    const std::uint64_t gap = magnitude(static_cast<std::int64_t>(digits - nearest));
    const std::uint64_t ratio = wide_quotient(UInt128{gap} << 64, digits + nearest);
    const std::uint64_t rest_q62 = multiply_high(ratio, logarithm_series.at(multiply_high(ratio, ratio)));
    const UInt128 whole_q63 = signed_product(x.exponent + int{below}, log_of_2_q64 / 2);
    return static_cast<std::int64_t>(low_word((whole_q63 + 16) >> 5)) +
           with_sign(rounding_shift(rest_q62, 4), below);
}

/// By repeated squaring, which loses nothing while the mantissa fits in 64 bits.
Fixed whole_power(Fixed base, std::int32_t exponent) {
    SoftFloat result;
    SoftFloat square = SoftFloat::from_magnitude(base);
    for (std::uint64_t bits = magnitude(exponent); bits != 0; bits /= 2, square = square * square) {
        if (bits % 2 != 0) {
            result = result * square;
        }
    }
    return (exponent < 0 ? result.inverse() : result).rounded(base < 0 && exponent % 2 != 0);
}

Fixed fractional_power(Fixed base, Fixed exponent) {
    const std::int64_t log_q58 = logarithm(SoftFloat::from_magnitude(base));
    return exponential(wide_product(magnitude(log_q58), magnitude(exponent.raw())) >> Fixed::fraction_bits,
                       (log_q58 < 0) != (exponent < 0));
}

} // namespace
} // namespace retick::detail

namespace retick {

Fixed exp(Fixed x) noexcept {
    return detail::exponential(detail::UInt128{detail::magnitude(x.raw())} << 26, x < 0);
}

Fixed log(Fixed x) noexcept {
    if (x <= 0) {
        return Fixed::min();
    }
    const std::int64_t log_q58 = detail::logarithm(detail::SoftFloat::from_magnitude(x));
    return detail::to_fixed(detail::magnitude(log_q58), 58, log_q58 < 0);
}

Fixed pow(Fixed base, Fixed exponent) noexcept {
    if (base == 0) {
        return exponent < 0 ? Fixed::max() : Fixed{exponent == 0 ? 1 : 0};
    }
    if (exponent == floor(exponent)) {
        return detail::whole_power(base, exponent.to_int());
    }
    return base < 0 ? 0 : detail::fractional_power(base, exponent);
}

} // namespace retick
