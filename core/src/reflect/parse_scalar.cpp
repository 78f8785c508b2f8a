// Reads a number, a bool or an enum as a person types it. No locale and no platform changes the result.
#include <retick/core/detail/base/names.hpp>
#include <retick/core/detail/reflect/scalar_text.hpp>
#include <retick/core/fixed.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <sstream>

namespace retick::detail {
namespace {

Error unfit_text(std::string_view text, const std::string& problem) {
    return {ErrorCode::invalid_argument, in_quotes(text) + " " + problem};
}

/// Of a wider integer, it stores the low bytes.
template <class T>
Result<> store_scalar(T value, std::span<std::byte> target) {
    std::memcpy(target.data(), &value, std::min(sizeof value, target.size()));
    return {};
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool has_it = text.starts_with(prefix);
    text.remove_prefix(has_it ? prefix.size() : 0);
    return has_it;
}

Result<> parse_bool(std::string_view text, std::span<std::byte> value) {
    const std::string word = lower_case(text);
    const bool is_true = word == "true" || word == "1";
    return is_true || word == "false" || word == "0" ? store_scalar(is_true, value)
                                                     : unfit_text(text, "is neither true nor false");
}

/// Writes "1.5e3" as "1500", and "2.0" as "2". Any other text stays as it is.
std::string without_point(std::string_view text) {
    const std::size_t letter = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = std::min(text.find('.'), letter);
    std::string digits{text.substr(0, letter)};
    digits.erase(point, 1);
    std::string_view power = letter < text.size() ? text.substr(letter + 1) : "0";
    take_prefix(power, "+");
    std::uint8_t exponent = 0;
    const auto [end, error] = std::from_chars(power.data(), power.data() + power.size(), exponent);
    if (digits.empty() || error != std::errc{} || end != power.data() + power.size() ||
        digits.find_first_not_of('0', point + exponent) != std::string::npos) {
        return std::string{text};
    }
    digits.resize(point + exponent, '0');
    return digits;
}

Result<> parse_integer(const TypeInfo& type, std::string_view text, std::span<std::byte> value) {
    std::string_view rest = text;
    const bool is_negative = !take_prefix(rest, "+") && take_prefix(rest, "-");
    const bool is_colour = take_prefix(rest, "#");
    if (is_colour && rest.size() != 6 && rest.size() != 8) {
        return unfit_text(text, "is not a colour of six or eight digits");
    }
    const bool is_hexadecimal = is_colour || take_prefix(rest, "0x");
    const std::string digits = is_hexadecimal ? std::string{rest} : without_point(rest);
    std::uint64_t number = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, is_hexadecimal ? 16 : 10);
    if (error == std::errc::invalid_argument && !type.enumerators.empty()) {
        const Result<std::size_t> found = match_name(type.enumerators, text, "value");
        return found ? store_scalar(type.enumerators[*found].value, value) : found.error();
    }
    if (error == std::errc::invalid_argument) {
        return unfit_text(text, "is not a number. To spell an enum by name, declare it with RETICK_ENUM");
    }
    if (end != digits.data() + digits.size()) {
        return unfit_text(text, "is not a whole number");
    }
    const bool is_signed = type.kind == TypeKind::signed_integer;
    const std::uint64_t highest = UINT64_MAX >> (64 - 8 * type.size + (is_signed ? 1 : 0));
    const std::uint64_t below_zero = is_signed ? highest + 1 : 0;
    if (error != std::errc{} || number > (is_negative ? below_zero : highest)) {
        return unfit_text(text, std::string{"is out of range: it must be from "} + (is_signed ? "-" : "") +
                                    std::to_string(below_zero) + " to " + std::to_string(highest));
    }
    return store_scalar(is_negative ? 0 - number : number, value);
}

Error not_a_decimal(std::string_view text) {
    return unfit_text(text, "is not a number, such as -12.5 or 1e-3");
}

template <class Float>
Result<> parse_float(std::string_view text, std::span<std::byte> value) {
    using Limits = std::numeric_limits<Float>;
    if (text == "inf" || text == "-inf" || text == "nan") {
        const Float infinity = text == "inf" ? Limits::infinity() : -Limits::infinity();
        return store_scalar(text == "nan" ? Limits::quiet_NaN() : infinity, value);
    }
    if (DecimalReader{text, ""}.read().outcome == Decimal::Outcome::malformed) {
        return not_a_decimal(text);
    }
    std::istringstream in{std::string{text}};
    in.imbue(std::locale::classic());
    Float number = 0;
    in >> number;
    // Some libraries also fail for a number that is too small, but all give the nearest one.
    return in.fail() && std::abs(number) > 1 ? unfit_text(text, "is out of the range of a float of this size")
                                             : store_scalar(number, value);
}

Result<> parse_fixed_point(std::string_view text, std::span<std::byte> value) {
    const Decimal number = DecimalReader{text, ""}.read();
    if (number.outcome == Decimal::Outcome::malformed) {
        return not_a_decimal(text);
    }
    return number.outcome == Decimal::Outcome::ok
               ? store_scalar(number.raw, value)
               : unfit_text(text, "is out of range: a Fixed is at least -2147483648 and below 2147483648");
}

Result<> parse_string(const TypeInfo& type, std::string_view text, std::span<std::byte> value) {
    if (text.size() > type.count) {
        return unfit_text(text, "has " + std::to_string(text.size()) + " bytes, and there is room for " +
                                    std::to_string(type.count));
    }
    const std::span<std::byte> letters = value.subspan(type.items_offset, type.count);
    if (!text.empty()) {
        std::memmove(letters.data(), text.data(), text.size());
    }
    std::fill(letters.begin() + std::ssize(text), letters.end(), std::byte{0});
    return store_scalar(static_cast<std::uint32_t>(text.size()), value);
}

} // namespace

Result<> parse_scalar(const TypeInfo& type, std::string_view text, std::span<std::byte> value) {
    std::string_view word = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    word.remove_prefix(std::min(word.find_first_not_of(" \t\r\n"), word.size()));
    switch (type.kind) {
    case TypeKind::boolean:
        return parse_bool(word, value);
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        return parse_integer(type, word, value);
    case TypeKind::floating:
        return (type.size == sizeof(float) ? parse_float<float> : parse_float<double>)(word, value);
    case TypeKind::fixed:
        return parse_fixed_point(word, value);
    case TypeKind::string:
        return parse_string(type, text, value);
    default:
        return unfit_text(text, "cannot be read as this value, which is no number, bool, enum or string");
    }
}

} // namespace retick::detail
