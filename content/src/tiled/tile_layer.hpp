// Reads a layer's grid, in each encoding that Tiled writes.
#pragma once

#include "tiled/tiled_file.hpp"

#include <retick/content/level.hpp>

namespace retick::detail {

/// Fills in the layer's place, size and tiles. The chunks of an infinite map become the one grid around them.
void read_grid(TiledReader& reader, const Node& node, bool is_infinite, TileLayer& layer);

} // namespace retick::detail
