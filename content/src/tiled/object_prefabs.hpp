// Gives a level's objects their prefabs, with their properties as overrides.
#pragma once

#include "tiled/properties.hpp"

namespace retick::detail {

/// Where an object of the level came from.
struct ObjectSource {
    const Node* node;
    PropertyNodes properties;
};

/// `sources` has one for each of the level's objects.
Result<> assign_prefabs(Load& load, const Prefabs& prefabs, const LevelOptions& options,
                        std::span<const ObjectSource> sources, Level& level);

} // namespace retick::detail
