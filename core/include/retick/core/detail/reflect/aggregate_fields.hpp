// Reaches the fields of a plain struct that nobody has declared.
#pragma once

#include <retick/core/detail/reflect/describe.hpp>
#include <retick/core/detail/reflect/for_each_macro.hpp>

#include <utility>

namespace retick::detail {

struct AnyUnion {
    template <class T>
        requires std::is_union_v<T>
    operator T() const;
};

template <class T, std::size_t... Before>
constexpr bool has_union_after(std::index_sequence<Before...> /*before*/) {
    return requires { T{(void(Before), AnyValue{})..., AnyUnion{}}; };
}

/// A structured binding cannot take a struct that has an anonymous union.
template <class T, std::size_t... Positions>
constexpr bool has_union(std::index_sequence<Positions...> /*positions*/) {
    return (false || ... || has_union_after<T>(std::make_index_sequence<Positions>{}));
}

template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && !requires { T{AnyBase<T>{}}; } &&
                      !has_union<T>(std::make_index_sequence<16>{});

// clang-format off
#define RETICK_DETAIL_NO_VALUE(field) {},
#define RETICK_DETAIL_TRY_FIELDS(...) RETICK_DETAIL_TRY(RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_NO_VALUE, __VA_ARGS__), __VA_ARGS__)
#define RETICK_DETAIL_TRY(braces, ...)                                                                       \
    if constexpr (requires { T{braces}; } && !requires { T{braces {}}; } &&                                  \
                  !requires { T{braces AnyValue{}}; }) {                                                     \
        const auto& [__VA_ARGS__] = value;                                                                   \
        visit(__VA_ARGS__);                                                                                  \
    }

/// Calls `visit(fields...)`, unless there are more than 16, or one has no default value.
template <PlainStruct T>
void visit_fields([[maybe_unused]] const T& value, [[maybe_unused]] const auto& visit) {
    RETICK_DETAIL_TRY_FIELDS(a)
    RETICK_DETAIL_TRY_FIELDS(a, b)
    RETICK_DETAIL_TRY_FIELDS(a, b, c)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k, l)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k, l, m)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    RETICK_DETAIL_TRY_FIELDS(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
}

#undef RETICK_DETAIL_TRY
#undef RETICK_DETAIL_TRY_FIELDS
#undef RETICK_DETAIL_NO_VALUE
// clang-format on

} // namespace retick::detail
