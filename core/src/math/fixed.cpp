// Converts fixed-point numbers from doubles, and to and from text.
#include <retick/core/fixed_text.hpp>

#include <charconv>
#include <iterator>

namespace retick {

// Works on the bits, so that neither the rounding mode nor -ffast-math can change the result.
Fixed Fixed::from_double(double value) noexcept {
    constexpr std::uint64_t implicit_one = std::uint64_t{1} << 52;
    constexpr int exponent_of_nan = 0x7ff;
    constexpr int exponent_of_one = 1023;

    const auto bits = __builtin_bit_cast(std::uint64_t, value);
    const bool negative = bits >> 63 != 0;
    const int exponent = static_cast<int>(bits >> 52) & exponent_of_nan;
    const std::uint64_t fraction = bits & (implicit_one - 1);
    const int power = exponent - exponent_of_one;
    if (power < -fraction_bits - 1 || (exponent == exponent_of_nan && fraction != 0)) {
        return 0;
    }
    if (power >= 31) {
        return negative ? min() : max();
    }
    const std::uint64_t half_steps = (implicit_one | fraction) << 11 >> (30 - power);
    return from_raw(detail::with_sign((half_steps + 1) / 2, negative));
}

detail::FixedText detail::format(Fixed value) noexcept {
    FixedText text{};
    char* end = text.letters;
    if (value < 0) {
        *end++ = '-';
    }
    const std::uint64_t absolute = magnitude(value.raw());
    end = std::to_chars(end, std::end(text.letters), absolute >> 32).ptr;

    // Adds decimal places until the text parses back to `value`. Ten are enough, since 10^10 > 2^32.
    const std::uint64_t fraction = absolute & UINT32_MAX;
    for (std::uint64_t scale = 10; fraction != 0; scale *= 10) {
        const std::uint64_t digits = low_word(add_rounding_bias(wide_product(fraction, scale)) >> 32);
        if (magnitude(saturated_ratio(digits, scale, false)) == fraction) {
            // Adding `scale` prints the leading zeros after a 1, which the point then overwrites.
            std::to_chars(end, std::end(text.letters), scale + digits);
            *end = '.';
            break;
        }
    }
    return text;
}

std::string to_string(Fixed value) {
    return detail::format(value).letters;
}

Result<Fixed> parse_fixed(std::string_view text) {
    const detail::Decimal number = detail::DecimalReader{text, ""}.read();
    if (number.outcome == detail::Decimal::Outcome::ok) {
        return Fixed::from_raw(number.raw);
    }
    const char* problem = number.outcome == detail::Decimal::Outcome::malformed
                              ? "\" is not a decimal number, such as -12.5 or 1e-3"
                              : "\" is out of range: a Fixed is at least -2147483648 and below 2147483648";
    return Error{ErrorCode::invalid_argument, std::string{"\""}.append(text).append(problem)};
}

} // namespace retick
