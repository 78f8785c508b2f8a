// As many component types as a test needs.
#pragma once

#include <retick/core/schema.hpp>

#include <utility>

namespace support {

template <int Number>
struct NumberedValue {
    std::int64_t value = 0;
};

template <int Number>
struct NumberedTag {};

/// Every fourth is a tag.
template <int Number>
using Numbered = std::conditional_t<Number % 4 == 3, NumberedTag<Number>, NumberedValue<Number>>;

template <int Number>
inline constexpr std::array<char, 4> numbered_name{'N', '0' + Number / 100, '0' + Number / 10 % 10,
                                                   '0' + Number % 10};

template <int Count>
retick::SchemaBuilder with_many_components() {
    return []<int... Numbers>(std::integer_sequence<int, Numbers...>) {
        retick::SchemaBuilder builder;
        static_cast<void>(std::initializer_list<int>{(builder.components<Numbered<Numbers>>(), 0)...});
        return builder;
    }(std::make_integer_sequence<int, Count>{});
}

} // namespace support

// RETICK_COMPONENT names one type at a time, so these are described directly.

template <int Number>
struct retick::detail::Describe<support::NumberedValue<Number>> {
    static constexpr std::array fields{FieldInfo{"value", 0, &type_info_of<std::int64_t>}};
    static constexpr TypeInfo info =
        structure_info<support::NumberedValue<Number>>({support::numbered_name<Number>.data(), 4}, fields);
};

template <int Number>
struct retick::detail::Describe<support::NumberedTag<Number>> {
    static constexpr TypeInfo info =
        structure_info<support::NumberedTag<Number>>({support::numbered_name<Number>.data(), 4}, {});
};
