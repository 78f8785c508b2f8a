// Copies an entity within its world.
#pragma once

#include <retick/core/world.hpp>

namespace retick {

/// Copies the entity with its lists and its subtree, and returns the copy, which is the last child of the
/// same parent. A handle that names an entity of the subtree names that entity's copy. An entity that has a
/// StableId gets a new one. It allocates.
///
/// It returns the null handle, and leaves no copy, if a capacity that the game has set is used up. A stale
/// handle is misuse.
Entity clone(World& world, Entity entity);

} // namespace retick
