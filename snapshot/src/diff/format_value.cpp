#include "diff/format_value.hpp"

#include <retick/core/entity.hpp>
#include <retick/core/fixed_text.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace retick::detail {
namespace {

/// Rounded to the fewest digits that read back alike. Some supported libraries have no `to_chars` for floats.
template <class Float>
std::string finite_text(Float value) {
    std::array<char, 40> text{};
    using Limits = std::numeric_limits<Float>;
    for (int digits = Limits::digits10; digits <= Limits::max_digits10; ++digits) {
        std::snprintf(text.data(), text.size(), "%.*g", digits, static_cast<double>(value));
        if (static_cast<Float>(std::strtod(text.data(), nullptr)) == value) {
            break;
        }
    }
    std::replace(text.begin(), text.end(), ',', '.'); // whatever the locale
    return text.data();
}

template <class Float>
std::string float_text(const TypeInfo& type, ByteView bytes) {
    const auto value = number_at<Float>(bytes.data());
    if (std::isfinite(value)) {
        return finite_text(value);
    }
    const std::string infinity = value < 0 ? "-inf" : "inf";
    return std::isinf(value) ? infinity
                             : "nan(0x" + hex_digits(integer_bits(type, bytes), 2 * sizeof value) + ")";
}

} // namespace

std::string scalar_text(const TypeInfo& type, ByteView value) {
    switch (type.kind) {
    case TypeKind::boolean:
        return value[0] == std::byte{0} ? "false" : "true";
    case TypeKind::signed_integer:
        return std::to_string(static_cast<std::int64_t>(integer_bits(type, value)));
    case TypeKind::unsigned_integer:
        return std::to_string(integer_bits(type, value));
    case TypeKind::floating:
        return (value.size() == sizeof(float) ? float_text<float> : float_text<double>)(type, value);
    case TypeKind::fixed:
        return to_string(Fixed::from_raw(number_at<std::int64_t>(value.data())));
    case TypeKind::entity:
        return to_string(number_at<Entity>(value.data()));
    default:
        return quote(string_of(type, value));
    }
}

} // namespace retick::detail
