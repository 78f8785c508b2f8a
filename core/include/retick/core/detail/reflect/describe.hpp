// Builds a TypeInfo from a C++ type, and refuses at compile time what cannot be copied, hashed and saved.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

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
struct Anything {
    template <class T>
    operator T() const;
};

template <class Owner, class Field>
struct Member {
    std::string_view name;
    std::size_t offset;
};

template <class Owner, class Field>
constexpr Member<Owner, Field> member(std::string_view name, Field Owner::* /*pointer*/, std::size_t offset) {
    return {name, offset};
}

template <std::size_t Count>
struct Declaration {
    std::string_view name;
    std::array<FieldInfo, Count> fields;

    [[nodiscard]] constexpr bool repeats_a_field() const {
        for (std::size_t i = 0; i < Count; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (fields[i].name == fields[j].name) {
                    return true;
                }
            }
        }
        return false;
    }
};

/// `TakesOneMore` says whether T can be initialised from one more value than there are listed fields.
template <class T, bool TakesOneMore, class... Owners, class... Fields>
constexpr auto declare(std::string_view name, Member<Owners, Fields>... members) {
    // The fields come first, since their messages say more than those about the whole.
    constexpr bool fields_are_sound = (true && ... && (type_info_of<std::remove_cv_t<Fields>>.size != 0));
    if constexpr (fields_are_sound) {
        static_assert(std::is_class_v<T> && std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>,
                      "retick: this must be a plain struct: no union, no virtual function, no destructor or "
                      "copy constructor of its own, and all fields public and in one class");
        static_assert(std::is_default_constructible_v<T>, "retick: this struct needs a default value");
        static_assert((true && ... && !std::is_const_v<Fields>), "retick: a field cannot be const");

        constexpr bool fills_the_struct = std::is_empty_v<T> || (sizeof(Fields) + ... + 0U) == sizeof(T);
        constexpr bool is_countable =
            std::is_aggregate_v<T> && sizeof...(Fields) != 0 && (true && ... && std::is_same_v<Owners, T>);
        static_assert(fills_the_struct || (is_countable && !TakesOneMore),
                      "retick: list every field of the struct in RETICK_COMPONENT or RETICK_STRUCT. A struct "
                      "with padding must have no constructor and no base class, so that this can be checked");
    }
    return Declaration<sizeof...(Fields)>{name,
                                          {FieldInfo{members.name, static_cast<std::uint32_t>(members.offset),
                                                     &type_info_of<std::remove_cv_t<Fields>>}...}};
}

template <class T>
constexpr TypeInfo describe_built_in() {
    if constexpr (std::is_same_v<T, bool>) {
        return scalar_info<T>(TypeKind::boolean);
    } else if constexpr (std::is_enum_v<T>) {
        // Compilers disagree on the sign of an enum that states no underlying type. Only one that does state
        // it can be initialised from an integer.
        constexpr bool states_its_type = requires { T{std::underlying_type_t<T>{}}; };
        return describe_built_in<
            std::conditional_t<states_its_type, std::underlying_type_t<T>, std::make_signed_t<T>>>();
    } else if constexpr (std::is_same_v<T, wchar_t> || std::is_same_v<T, long double>) {
        static_assert(sizeof(T) == 0, "retick: the size of this type differs between platforms. Use char32_t "
                                      "for wchar_t, and retick::Fixed or double for long double");
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint64_t)) {
        constexpr bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
        return scalar_info<T>(is_signed ? TypeKind::signed_integer : TypeKind::unsigned_integer);
    } else if constexpr (std::is_floating_point_v<T>) {
        return scalar_info<T>(TypeKind::floating);
    } else if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T>) {
        static_assert(sizeof(T) == 0, "retick: a pointer means nothing in a copy or on another peer. Use a "
                                      "retick::Entity, or an index into the game's assets");
    } else if constexpr (requires { typename T::traits_type; }) {
        static_assert(sizeof(T) == 0, "retick: a string keeps its text outside the world. Use "
                                      "retick::InlineString<Capacity>");
    } else if constexpr (requires { typename T::iterator; }) {
        static_assert(sizeof(T) == 0, "retick: a container keeps its elements outside the world. Use "
                                      "retick::InlineVector<T, Capacity> or std::array");
    } else {
        static_assert(sizeof(T) == 0, "retick: this type is not declared. Write RETICK_COMPONENT(Type, "
                                      "fields...) or RETICK_STRUCT(Type, fields...) after it: outside any "
                                      "class, and in the type's namespace or the global one");
    }
    return {};
}

template <class T>
struct Describe {
    static constexpr TypeInfo info = describe_built_in<T>();
};

template <IsDeclared T>
struct Describe<T> {
    static constexpr auto declaration =
        retick_declaration(Declared<T>{}, static_cast<RetickGlobalLookup*>(nullptr));
    static_assert(!declaration.repeats_a_field(), "retick: a field is listed twice");
    static constexpr TypeInfo info = structure_info<T>(declaration.name, declaration.fields);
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
