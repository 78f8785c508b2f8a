// Why a type cannot be copied, hashed and saved, and the one compile error that says so.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <type_traits>
#include <utility>

namespace retick::detail {

enum class Problem : std::uint8_t {
    none,
    reported_for_a_field,
    // Of a type that is not declared.
    undeclared_struct,
    undeclared_class,
    platform_size,
    wide_integer,
    pointer,
    string,
    container,
    optional,
    variant,
    tuple,
    // Of a declared struct.
    unknown_field,
    bit_field,
    const_field,
    repeated_field,
    unlisted_field,
    uncountable_fields,
    base_class,
    not_plain,
    no_default,
};

/// An error in a constant expression sets off hundreds more. This is an ordinary function, which is
/// instantiated after the code that uses T has compiled, so its error is the only one.
template <Problem P, class T>
void report_unsupported(void* /*memory*/) {
    static_assert(
        P != Problem::undeclared_struct,
        "retick: this type is not declared. Write RETICK_COMPONENT(Type, fields...) or "
        "RETICK_STRUCT(Type, fields...) after it: outside any class, and in the type's namespace or "
        "the global one");
    static_assert(
        P != Problem::undeclared_class,
        "retick: this type is not supported. If it is your own struct with public fields, declare it "
        "with RETICK_STRUCT(Type, fields...). Otherwise keep its value in numbers or an array");
    static_assert(P != Problem::platform_size,
                  "retick: the size of this type differs between platforms. Use "
                  "char32_t for wchar_t, and retick::Fixed or double for long double");
    static_assert(P != Problem::wide_integer, "retick: an integer has at most 64 bits. Use two fields");
    static_assert(P != Problem::pointer,
                  "retick: a pointer means nothing in a copy or on another peer. Use a "
                  "retick::Entity, or an index into the game's assets");
    static_assert(P != Problem::string,
                  "retick: a string keeps its text outside the world. Use retick::InlineString<Capacity>");
    static_assert(P != Problem::container,
                  "retick: a container keeps its elements outside the world. Use "
                  "retick::List<T>, retick::InlineVector<T, Capacity> or std::array");
    static_assert(
        P != Problem::optional,
        "retick: std::optional is not supported. Use a bool beside the value, retick::InlineVector<T, 1>, "
        "or a component that the entity may lack");
    static_assert(P != Problem::variant,
                  "retick: a union or std::variant is not supported. Use an enum and a field "
                  "for each alternative, or a component for each");
    static_assert(P != Problem::tuple,
                  "retick: std::pair and std::tuple are not supported. Use a struct with named "
                  "fields, declared with RETICK_STRUCT");
    static_assert(
        P != Problem::unknown_field,
        "retick: a listed name is not a public field of this struct. Check its spelling and access");
    static_assert(
        P != Problem::bit_field,
        "retick: a listed field cannot be a bit-field, a reference or static. For a bit-field use a "
        "bool or a whole integer, such as std::uint8_t");
    static_assert(P != Problem::const_field, "retick: a field cannot be const");
    static_assert(P != Problem::repeated_field, "retick: a field is listed twice");
    static_assert(P != Problem::unlisted_field,
                  "retick: list every field of the struct in RETICK_COMPONENT or RETICK_STRUCT");
    static_assert(P != Problem::uncountable_fields,
                  "retick: the listed fields do not fill this struct, so list every field. If the rest is "
                  "padding, the struct must have no constructor, base class or private field");
    static_assert(
        P != Problem::base_class,
        "retick: this struct cannot have a base class. Make the base a field, or move its fields here");
    static_assert(P != Problem::not_plain,
                  "retick: this must be a plain struct: no virtual function, no destructor "
                  "or copy constructor of its own, and all fields public and in one class");
    static_assert(P != Problem::no_default, "retick: this struct needs a default constructor");
}

/// The description of an unsupported type has a size of 0. It names the report, so that a program which uses
/// the type cannot compile.
template <Problem P, class T>
inline constexpr TypeInfo unsupported_info{.construct = &report_unsupported<P, T>};

constexpr bool is_supported(const TypeInfo& type) {
    return type.kind >= TypeKind::array ? is_supported(*type.element) : type.size != 0;
}

/// For a type that is neither built in nor declared. Standard types are recognised by their members, which
/// saves including their headers.
template <class T>
constexpr Problem problem_of_undeclared() {
    if (std::is_same_v<T, wchar_t> || std::is_floating_point_v<T>) {
        return Problem::platform_size;
    }
    if (!std::is_class_v<T> && requires(T value) { value % value; }) {
        return Problem::wide_integer;
    }
    if (std::is_union_v<T> || requires(T value) { value.valueless_by_exception(); }) {
        return Problem::variant;
    }
    if (std::is_aggregate_v<T>) {
        return Problem::undeclared_struct;
    }
    if (requires(T value) {
            value.value_or(*value);
            value.reset();
        }) {
        return Problem::optional;
    }
    if (requires { typename T::traits_type; }) {
        return Problem::string;
    }
    if (requires { typename T::iterator; }) {
        return Problem::container;
    }
    if (std::is_scalar_v<T> || requires { typename T::element_type; }) {
        return Problem::pointer;
    }
    return requires { std::tuple_size<T>::value; } ? Problem::tuple : Problem::undeclared_class;
}

} // namespace retick::detail
