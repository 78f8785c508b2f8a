// What lies behind a Terrain.
#pragma once

#include "geometry/tree.hpp"
#include "terrain/tile_map.hpp"

namespace retick::detail {

struct TerrainData {
    TileMap tiles;
    std::vector<Ring> rings; // of the chains, as are the rest
    BoundsTree ring_tree;
    std::vector<Edge> edges;
    BoundsTree edge_tree;
    std::uint64_t hash = 0;
};

} // namespace retick::detail
