// Reads custom properties.
#pragma once

#include "tiled/tiled_file.hpp"

#include <retick/content/level.hpp>

namespace retick::detail {

/// The values of properties by their names, as they lie in the files.
using PropertyNodes = std::map<std::string, const Node*>;

/// Adds those of `owner`, each in place of an earlier one of its name.
void read_properties(TiledReader& reader, const Node& owner, PropertyNodes& properties);
[[nodiscard]] Properties read_properties(TiledReader& reader, const Node& owner);

/// A copy, which `user` is charged for.
[[nodiscard]] Properties copy_properties(TiledReader& reader, const PropertyNodes& properties,
                                         const Node& user);

} // namespace retick::detail
