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
/// A field is a bool, an integer, a float, an enum, a Fixed, an Entity, an InlineVector, an InlineString,
/// another declared struct, or an array of these. Anything else fails to compile.
#define RETICK_COMPONENT(Type, ...) RETICK_STRUCT(Type __VA_OPT__(, ) __VA_ARGS__)

/// The same as RETICK_COMPONENT, for a struct that serves as a field, an input, a command or an event.
#define RETICK_STRUCT(Type, ...)                                                                             \
    template <class Self = Type>                                                                             \
    constexpr auto retick_declaration(::retick::detail::Declared<Type>, ::RetickGlobalLookup*) {             \
        constexpr bool takes_one_more = requires {                                                           \
            Self{RETICK_DETAIL_BRACES_FOR(__VA_ARGS__){}};                                                   \
        } || requires { Self{RETICK_DETAIL_BRACES_FOR(__VA_ARGS__)::retick::detail::Anything{}}; };          \
        return ::retick::detail::declare<Self, takes_one_more>(                                              \
            #Type RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_FIELD, __VA_ARGS__));                                 \
    }                                                                                                        \
    static_assert(::retick::detail::type_info_of<Type>.size != 0)

#define RETICK_DETAIL_BRACES_FOR(...) RETICK_DETAIL_FOR_EACH(RETICK_DETAIL_BRACES, __VA_ARGS__)
#define RETICK_DETAIL_BRACES(field) {},
#define RETICK_DETAIL_FIELD(field) , ::retick::detail::member(#field, &Self::field, offsetof(Self, field))
