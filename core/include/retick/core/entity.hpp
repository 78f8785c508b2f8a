// The handle that names an entity.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <string> // also declares std::hash, at less cost than <functional>

namespace retick {

/// Names one entity in a world and in the copies made of that world afterwards. It may be kept in a
/// component. A default handle is null, and is alive in no world.
///
/// A handle belongs to one timeline: after a rollback, one that was given out in the undone ticks can be
/// given out again, for another entity.
struct Entity {
    std::uint32_t index = 0;      ///< Small and dense, so it suits a lookup table. Reused after a destroy.
    std::uint32_t generation = 0; ///< Counts the entities that have had this index, from 1.

    /// False for the null handle. Only a world knows whether another handle is alive.
    explicit constexpr operator bool() const noexcept { return generation != 0; }

    friend constexpr auto operator<=>(Entity, Entity) = default;
};

/// "entity 17 (generation 2)", or "null".
[[nodiscard]] std::string to_string(Entity entity);

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Entity entity) {
    return out << to_string(entity);
}

template <>
struct detail::Describe<Entity> {
    static constexpr TypeInfo info = scalar_info<Entity>(TypeKind::entity, "retick::Entity");
};

} // namespace retick

/// For tables outside the simulation, such as of sprites. A step must not iterate over an unordered
/// container.
template <>
struct std::hash<retick::Entity> {
    constexpr std::size_t operator()(retick::Entity entity) const noexcept {
        // Live entities differ in their indices, so the generation only has to be spread away from those.
        return entity.index ^ (entity.generation * 0x9e3779b9U);
    }
};
