// A value that has no parts, to and from text. Its form in memory is also its packed form.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/result.hpp>

namespace retick::detail {

[[nodiscard]] constexpr bool is_scalar(const TypeInfo& type) {
    return type.kind < TypeKind::structure || type.kind == TypeKind::string;
}

/// An integer of any size, with its sign extended.
[[nodiscard]] std::uint64_t integer_bits(const TypeInfo& type, std::span<const std::byte> value);

/// The text of an InlineString.
[[nodiscard]] std::string_view string_of(std::span<const std::byte> value);

/// Different values give different texts. A string is quoted, and an enum is a number.
[[nodiscard]] std::string scalar_text(const TypeInfo& type, std::span<const std::byte> value);

/// Empty unless the type is a declared enum that has a name for this value.
[[nodiscard]] std::string_view enumerator_of(const TypeInfo& type, std::span<const std::byte> value);

/// After an error `value` is unchanged. No text is an Entity.
Result<> parse_scalar(const TypeInfo& type, std::string_view text, std::span<std::byte> value);

} // namespace retick::detail
