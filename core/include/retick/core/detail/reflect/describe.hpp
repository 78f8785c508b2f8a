// Builds a TypeInfo from a C++ type, and refuses at compile time what cannot be copied, hashed and saved.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/detail/reflect/unsupported.hpp>

#include <array>
#include <type_traits>

/// Makes argument-dependent lookup search the global namespace too, for a type that is declared there.
struct RetickGlobalLookup;

namespace retick::detail {

template <class T>
struct Declared {};

template <class T>
concept IsDeclared = requires(RetickGlobalLookup* global) { retick_declaration(Declared<T>{}, global); };

/// Initialises a field that `{}` cannot, when counting fields.
struct AnyValue {
    template <class T>
    operator T() const;
};

/// Initialises the first element of an aggregate only if that is a base class.
template <class Derived>
struct AnyBase {
    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived>)
    operator Base() const;
};

template <class Owner, class Field>
struct Member {};

template <class... Members>
struct MemberList {};

/// The types of the listed fields. The first parameter lets a macro write a comma before each of the others.
template <class... Owners, class... Fields>
    requires(true && ... && std::is_object_v<Fields>)
MemberList<Member<Owners, Fields>...> member_list(int, Fields Owners::*...);

/// `takes_one_more` says whether T can be initialised from one more value than there are listed fields.
template <class T, class... Owners, class... Fields>
constexpr Problem problem_of_struct(MemberList<Member<Owners, Fields>...> /*members*/, bool takes_one_more) {
    if (!(true && ... && is_supported(type_info_of<std::remove_cv_t<Fields>>))) {
        return Problem::reported_for_a_field;
    }
    if (std::is_union_v<T>) {
        return Problem::variant;
    }
    if ((false || ... || std::is_const_v<Fields>)) {
        return Problem::const_field;
    }
    const bool inherits_a_field = !(true && ... && std::is_same_v<Owners, T>);
    const bool is_plain =
        std::is_class_v<T> && std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>;
    const bool is_filled = std::is_empty_v<T> || (sizeof(Fields) + ... + 0U) == sizeof(T);
    const bool is_countable = std::is_aggregate_v<T> && sizeof...(Fields) != 0 && !inherits_a_field;
    if (is_plain && (is_filled || (is_countable && !takes_one_more))) {
        return std::is_default_constructible_v<T> ? Problem::none : Problem::no_default;
    }
    if (!std::is_trivially_copyable_v<T>) {
        return is_countable && takes_one_more && !is_filled ? Problem::unlisted_field : Problem::not_plain;
    }
    if (inherits_a_field || (std::is_aggregate_v<T> && requires { T{AnyBase<T>{}}; })) {
        return Problem::base_class;
    }
    if (std::is_aggregate_v<T>) {
        return Problem::unlisted_field;
    }
    return is_plain ? Problem::uncountable_fields : Problem::not_plain;
}

/// What RETICK_STRUCT gives for a struct that it cannot describe.
template <Problem P>
struct InvalidDeclaration {
    [[nodiscard]] constexpr Problem problem() const { return P; }
};

template <std::size_t Count>
struct Declaration {
    std::string_view name;
    std::array<FieldInfo, Count> fields;

    [[nodiscard]] constexpr Problem problem() const {
        for (std::size_t i = 0; i < Count; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (fields[i].name == fields[j].name) {
                    return Problem::repeated_field;
                }
            }
        }
        return Problem::none;
    }
};

template <class Field>
constexpr FieldInfo field_info(std::string_view name, std::size_t offset) {
    return {name, static_cast<std::uint32_t>(offset), &type_info_of<std::remove_cv_t<Field>>};
}

template <class... Fields>
constexpr Declaration<sizeof...(Fields)> declare(std::string_view name, Fields... fields) {
    return {name, {fields...}};
}

template <class T>
concept IsDeclaredEnum = requires(RetickGlobalLookup* global) { retick_enumerators(Declared<T>{}, global); };

template <class... Enumerators>
constexpr std::array<Enumerator, sizeof...(Enumerators)> enumerator_list(int, Enumerators... enumerators) {
    return {enumerators...};
}

template <class T>
inline constexpr auto enumerators_of =
    retick_enumerators(Declared<T>{}, static_cast<RetickGlobalLookup*>(nullptr));

template <class T>
constexpr TypeInfo describe_built_in() {
    if constexpr (std::is_same_v<T, bool>) {
        return scalar_info<T>(TypeKind::boolean);
    } else if constexpr (std::is_enum_v<T>) {
        // Compilers disagree on the sign of an enum that states no underlying type. Only one that does state
        // it can be initialised from an integer.
        constexpr bool states_its_type = requires { T{std::underlying_type_t<T>{}}; };
        TypeInfo info = describe_built_in<
            std::conditional_t<states_its_type, std::underlying_type_t<T>, std::make_signed_t<T>>>();
        if constexpr (IsDeclaredEnum<T>) {
            info.enumerators = enumerators_of<T>;
        }
        return info;
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, wchar_t> &&
                         sizeof(T) <= sizeof(std::uint64_t)) {
        constexpr bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
        return scalar_info<T>(is_signed ? TypeKind::signed_integer : TypeKind::unsigned_integer);
    } else if constexpr (std::is_floating_point_v<T> && !std::is_same_v<T, long double>) {
        return scalar_info<T>(TypeKind::floating);
    } else {
        return unsupported_info<problem_of_undeclared<T>(), T>;
    }
}

template <class T>
struct Describe {
    static constexpr TypeInfo info = describe_built_in<T>();
};

template <class T>
inline constexpr auto declaration_of =
    retick_declaration(Declared<T>{}, static_cast<RetickGlobalLookup*>(nullptr));

template <class T>
constexpr TypeInfo describe_declared() {
    if constexpr (declaration_of<T>.problem() == Problem::none) {
        return structure_info<T>(declaration_of<T>.name, declaration_of<T>.fields);
    } else {
        return unsupported_info<declaration_of<T>.problem(), T>;
    }
}

template <IsDeclared T>
struct Describe<T> {
    static constexpr TypeInfo info = describe_declared<T>();
};

template <class T, std::size_t Count>
struct Describe<T[Count]> {
    static constexpr TypeInfo info = array_info<T[Count]>(type_info_of<T>, Count);
};

template <class T, std::size_t Count>
struct Describe<std::array<T, Count>> {
    static constexpr TypeInfo info = array_info<std::array<T, Count>>(type_info_of<T>, Count);
};

} // namespace retick::detail
