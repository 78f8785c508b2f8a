// Spells out packed values.
#pragma once

#include "format/type_codec.hpp"

#include <retick/core/detail/base/escape.hpp>

namespace retick::detail {

/// For a type that is not a struct, an array or a vector. Different values give different texts.
[[nodiscard]] std::string scalar_text(const TypeInfo& type, ByteView value);

[[nodiscard]] inline std::string_view string_of(const TypeInfo& string, ByteView value) {
    return as_text(value.subspan(length_prefix(string), length_of(string, value)));
}

} // namespace retick::detail
