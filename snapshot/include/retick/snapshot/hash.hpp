// The hash by which two worlds are compared.
#pragma once

#include <retick/core/world.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>

namespace retick {

struct Hash {
    std::uint64_t value = 0;

    friend constexpr bool operator==(Hash, Hash) = default;
};

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string to_string(Hash hash);

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Hash hash) {
    return out << to_string(hash);
}

namespace detail {
[[nodiscard]] Hash hash_component(const World& world, const TypeInfo& type);
} // namespace detail

/// The hash of all that can affect a later tick. It is the same on every platform and in every version, and
/// ignores capacity, padding, filters and components that no entity has.
///
/// It is a snapshot, and reads only what changed since this world object was last hashed.
[[nodiscard]] Hash hash(const World& world);

/// The part of the world's hash that comes from one component, tag or singleton.
template <class T>
[[nodiscard]] Hash hash(const World& world) {
    return detail::hash_component(world, detail::type_info_of<std::remove_const_t<T>>);
}

/// The hash of what peers must have in common: the names and fields of all types, the groups, and which pools
/// are by entity.
[[nodiscard]] Hash schema_hash(const Schema& schema);

/// XXH3 of plain bytes, such as a file's. For assets in containers, see `hash_assets`.
[[nodiscard]] Hash hash_bytes(std::span<const std::byte> bytes) noexcept;

} // namespace retick
