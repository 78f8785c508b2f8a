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
std::string float_text(const TypeInfo& type, ByteView bytes, Notation notation) {
    const auto value = number_at<Float>(bytes.data());
    if (std::isfinite(value)) {
        return finite_text(value);
    }
    const std::string infinity = value < 0 ? "-inf" : "inf";
    const std::string text = std::isinf(value)
                                 ? infinity
                                 : "nan(0x" + hex_digits(integer_bits(type, bytes), 2 * sizeof value) + ")";
    return notation == Notation::json ? quote(text) : text;
}

std::string entity_text(Entity entity, Notation notation) {
    if (notation != Notation::json || entity == Entity{}) {
        return to_string(entity);
    }
    return "{\"index\": " + std::to_string(entity.index) +
           ", \"generation\": " + std::to_string(entity.generation) + "}";
}

} // namespace

std::string scalar_text(const TypeInfo& type, ByteView value, Notation notation) {
    switch (type.kind) {
    case TypeKind::boolean:
        return value[0] == std::byte{0} ? "false" : "true";
    case TypeKind::signed_integer:
        return std::to_string(static_cast<std::int64_t>(integer_bits(type, value)));
    case TypeKind::unsigned_integer:
        return std::to_string(integer_bits(type, value));
    case TypeKind::floating:
        return (value.size() == sizeof(float) ? float_text<float> : float_text<double>)(type, value,
                                                                                        notation);
    case TypeKind::fixed:
        return to_string(Fixed::from_raw(number_at<std::int64_t>(value.data())));
    case TypeKind::entity:
        return entity_text(number_at<Entity>(value.data()), notation);
    default:
        return quote(string_of(type, value), notation);
    }
}

} // namespace retick::detail
