// The one line that gives a struct a stable name and lists its fields.
#pragma once

#include <retick/core/detail/reflect/describe.hpp>
#include <retick/core/detail/reflect/for_each_macro.hpp>

#include <cstddef>

/// Declares a component or a singleton: `RETICK_COMPONENT(Position, x, y);`. Write it after the struct, in
/// the struct's namespace or the global one, and list every field, up to 64. A struct with no fields is a
/// tag.
///
/// A nested struct is declared after its outer class, as `Outer::Inner`. A type with a comma needs an alias.
///
/// The name, as it is spelled here, is the type's identity in hashes, files and handshakes.
///
/// A field is a bool, an integer, a float, an enum, a Fixed, an Entity, an InlineVector, an InlineString, a
/// List, another declared struct, or an array of these. Anything else fails to compile.
#define RETICK_COMPONENT(Type, ...) RETICK_STRUCT(Type __VA_OPT__(, ) __VA_ARGS__)

/// The same as RETICK_COMPONENT, for a struct that serves as a field, an input, a command or an event.
#define RETICK_STRUCT(Type, ...)                                                                             \
    RETICK_DETAIL_DECLARE(Type, #Type, RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_ADDRESS, __VA_ARGS__),           \
                          RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_BRACES, __VA_ARGS__), __VA_ARGS__)

/// Lets files and tools spell an enum's values by name: `RETICK_ENUM(Team, red, blue);`. Write it after the
/// enum, and list up to 64 names. It changes no hash and no file.
#define RETICK_ENUM(Type, ...)                                                                               \
    template <class Self = Type>                                                                             \
    constexpr auto retick_enumerators(::retick::detail::Declared<Type>, ::RetickGlobalLookup*) {             \
        return ::retick::detail::enumerator_list(                                                            \
            0 RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_ENUMERATOR, __VA_ARGS__));                                \
    }                                                                                                        \
    static_assert(!::retick::detail::type_info_of<Type>.enumerators.empty(),                                 \
                  "retick: write RETICK_ENUM before the declaration of any struct that has this enum")

// Each branch uses only what the tests before it have shown to compile, so a mistake gives one error.
// clang-format off
#define RETICK_DETAIL_DECLARE(Type, name, addresses, braces, ...)                                            \
    template <class Self = Type>                                                                             \
    constexpr auto retick_declaration(::retick::detail::Declared<Type>, ::RetickGlobalLookup*) {             \
        using ::retick::detail::InvalidDeclaration;                                                          \
        using ::retick::detail::Problem;                                                                     \
        if constexpr (requires { ::retick::detail::member_list(0 addresses); }) {                            \
            constexpr Problem retick_problem = ::retick::detail::problem_of_struct<Self>(                    \
                decltype(::retick::detail::member_list(0 addresses)){},                                      \
                requires { Self{braces {}}; } || requires { Self{braces ::retick::detail::AnyValue{}}; });   \
            if constexpr (retick_problem == Problem::none) {                                                 \
                return ::retick::detail::declare(                                                            \
                    name RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_FIELD, __VA_ARGS__));                          \
            } else {                                                                                         \
                return InvalidDeclaration<retick_problem>{};                                                 \
            }                                                                                                \
        } else {                                                                                             \
            constexpr bool all_exist =                                                                       \
                requires { requires true; RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_EXISTS, __VA_ARGS__) };        \
            return InvalidDeclaration<all_exist ? Problem::bit_field : Problem::unknown_field>{};            \
        }                                                                                                    \
    }                                                                                                        \
    static_assert(::retick::detail::type_info_of<Type>.alignment != 0) /* checks the type even if unused */

#define RETICK_DETAIL_ADDRESS(field) , &Self::field
#define RETICK_DETAIL_ENUMERATOR(name)                                                                       \
    , ::retick::detail::Enumerator{#name, static_cast<::std::int64_t>(Self::name)}
#define RETICK_DETAIL_BRACES(field) {},
#define RETICK_DETAIL_EXISTS(field) typename ::std::type_identity_t<decltype(Self::field)>;
#define RETICK_DETAIL_FIELD(field)                                                                           \
    , ::retick::detail::field_info<decltype(Self::field)>(#field, offsetof(Self, field))
// clang-format on
