// What a schema needs to know of a component type, worked out at compile time.
#pragma once

#include <retick/core/detail/base/memory.hpp>
#include <retick/core/detail/reflect/describe.hpp>

namespace retick {
struct Entity;
class ReleaseContext;
} // namespace retick

namespace retick::detail {

using ReleaseHook = void (*)(ReleaseContext world, Entity entity);

template <class T>
concept HasReleaseHook = requires { &T::retick_release; };

enum class Role : std::uint8_t {
    pool,      // a value for each entity that has it
    tag,       // a bit for each entity
    singleton, // one value for the world
};

/// 64-bit FNV-1a. The world's hash is defined over it, so it may never change.
constexpr std::uint64_t hash_name(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    }
    return hash;
}

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29U);
}

constexpr std::uint64_t hash_shape(const TypeInfo& type) {
    std::uint64_t hash =
        mix(mix(mix(hash_name(type.name), static_cast<unsigned>(type.kind)), type.size), type.count);
    for (const FieldInfo& field : type.fields) {
        hash = mix(mix(mix(hash, hash_name(field.name)), field.offset), hash_shape(*field.type));
    }
    return type.kind >= TypeKind::array ? mix(hash, hash_shape(*type.element)) : hash;
}

/// A hash of the type's qualified C++ name, as this compiler prints it.
template <class T>
constexpr std::uint64_t hash_cpp_name() {
#ifdef _MSC_VER
    return hash_name(__FUNCSIG__);
#else
    return hash_name(__PRETTY_FUNCTION__);
#endif
}

struct ComponentInfo {
    const TypeInfo* type = nullptr;
    Role role = Role::pool;
    /// Finds the component in a schema. It covers the fields as well as the name, so that another struct of
    /// the same name is never read through this one's layout. It is never stored.
    std::uint64_t key = 0;
    /// Tells apart structs of one name and shape in two namespaces. An address could not, since each shared
    /// library has its own. Compilers print names differently, so compare it only if `compiler_hash` is
    /// equal.
    std::uint64_t cpp_name_hash = 0;
    std::uint64_t compiler_hash = 0;
    ReleaseHook release = nullptr;
};

constexpr ComponentInfo make_component_info(const TypeInfo& type, Role role) {
    return {&type, role, mix(hash_shape(type), static_cast<unsigned>(role))};
}

template <class T>
concept Tag = std::is_empty_v<T>;

template <class T, Role Wanted>
constexpr ComponentInfo describe_component() {
    static_assert(type_info_of<T>.size == 0 || !type_info_of<T>.name.empty(),
                  "retick: a component needs a name. Wrap this type in a struct, and declare that with "
                  "RETICK_COMPONENT");
    static_assert(alignof(T) <= cache_line, "retick: a component's alignment is at most 64");
    static_assert(Wanted != Role::singleton || !Tag<T>, "retick: a singleton needs at least one field");
    ComponentInfo info = make_component_info(type_info_of<T>, Tag<T> ? Role::tag : Wanted);
    info.cpp_name_hash = hash_cpp_name<T>();
    info.compiler_hash = hash_cpp_name<void>();
    if constexpr (HasReleaseHook<T>) {
        static_assert(Wanted == Role::pool && !Tag<T>,
                      "retick: a tag or a singleton cannot have a release hook");
        static_assert(std::is_convertible_v<decltype(&T::retick_release), ReleaseHook>,
                      "retick: declare the hook as static void retick_release(ReleaseContext, Entity)");
        info.release = &T::retick_release;
    }
    return info;
}

template <class T>
inline constexpr ComponentInfo component_info = describe_component<std::remove_const_t<T>, Role::pool>();

template <class T>
inline constexpr ComponentInfo singleton_info = describe_component<std::remove_const_t<T>, Role::singleton>();

template <class T>
using KeyOf = std::integral_constant<std::uint64_t, component_info<T>.key>;

template <class T, class... Ts>
inline constexpr int occurrences = (0 + ... + int{std::is_same_v<KeyOf<T>, KeyOf<Ts>>});

/// By key, since two structs of one name and shape would share a pool.
template <class... Ts>
inline constexpr bool all_distinct = (true && ... && (occurrences<Ts, Ts...> == 1));

} // namespace retick::detail
