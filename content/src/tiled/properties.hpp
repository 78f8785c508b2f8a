// Reads custom properties.
#pragma once

#include "tiled/tiled_file.hpp"

#include <retick/content/level.hpp>

namespace retick::detail {

/// In the order in which their properties apply.
enum class PropertyOwner : std::uint8_t { tile, object_template, object };

struct PropertyNode {
    const Node* value;
    PropertyOwner owner;
};
using PropertyNodes = std::map<std::string, PropertyNode>;

/// Adds those of `node`, each in place of an earlier one of its name.
void read_properties(TiledReader& reader, const Node& node, PropertyOwner owner, PropertyNodes& properties);
[[nodiscard]] Properties read_properties(TiledReader& reader, const Node& owner);

/// A copy, which `user` is charged for.
[[nodiscard]] Properties copy_properties(TiledReader& reader, const PropertyNodes& properties,
                                         const Node& user);

} // namespace retick::detail
