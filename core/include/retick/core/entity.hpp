// The handle that names an entity.
#pragma once

#include <retick/core/detail/type_info.hpp>

#include <compare>
#include <cstdint>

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

template <>
struct detail::Describe<Entity> {
    static constexpr TypeInfo info = scalar_info<Entity>(TypeKind::entity, "retick::Entity");
};

} // namespace retick
