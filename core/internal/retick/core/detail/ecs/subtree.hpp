// Lists an entity and all below it.
#pragma once

#include <retick/core/world.hpp>

namespace retick::detail {

/// Nothing if the schema has no Hierarchy.
[[nodiscard]] std::optional<ComponentId> hierarchy_of(const Layout& layout);

/// Each entity comes before its children and its later siblings. The schema needs no Hierarchy.
[[nodiscard]] std::vector<Entity> subtree_of(const World& world, Entity root);

} // namespace retick::detail
