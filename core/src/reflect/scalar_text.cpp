#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/reflect/scalar_text.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/fixed_text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace retick::detail {
namespace {

template <class T>
T scalar_at(std::span<const std::byte> bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
}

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
std::string float_text(const TypeInfo& type, std::span<const std::byte> bytes) {
    const auto value = scalar_at<Float>(bytes);
    if (std::isfinite(value)) {
        return finite_text(value);
    }
    const std::string infinity = value < 0 ? "-inf" : "inf";
    return std::isinf(value) ? infinity
                             : "nan(0x" + hex_digits(integer_bits(type, bytes), 2 * sizeof value) + ")";
}

} // namespace

std::uint64_t integer_bits(const TypeInfo& type, std::span<const std::byte> value) {
    const bool is_negative = type.kind == TypeKind::signed_integer && value.back() >= std::byte{0x80};
    std::uint64_t bits = is_negative ? ~std::uint64_t{0} : 0;
    std::memcpy(&bits, value.data(), value.size());
    return bits;
}

std::string_view string_of(std::span<const std::byte> value) {
    return {reinterpret_cast<const char*>(value.data()) + sizeof(std::uint32_t),
            scalar_at<std::uint32_t>(value)};
}

std::string scalar_text(const TypeInfo& type, std::span<const std::byte> value) {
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
        return to_string(scalar_at<Fixed>(value));
    case TypeKind::entity:
        return to_string(scalar_at<Entity>(value));
    default:
        return quote(string_of(value));
    }
}

std::string_view enumerator_of(const TypeInfo& type, std::span<const std::byte> value) {
    for (const Enumerator& enumerator : type.enumerators) {
        if (std::memcmp(&enumerator.value, value.data(), value.size()) == 0) {
            return enumerator.name;
        }
    }
    return {};
}

} // namespace retick::detail
