// Where agents can walk, as a level starts.
#pragma once

#include <retick/physics/terrain.hpp>

namespace retick {

/// What it costs to cross a cell, from 1 for plain ground. A wall has 0.
using CellCost = std::uint8_t;
inline constexpr CellCost wall_cost = 0;

inline constexpr std::int32_t max_grid_side = 2048;

/// Everything outside it is a wall.
struct NavigationGrid {
    Vec2 origin{}; ///< The corner of cell (0, 0).
    Fixed cell_size = 1;
    std::int32_t width = 0;
    std::vector<CellCost> costs{}; ///< Row by row.
};

/// Gives a cost to each cell that the shape overlaps.
void paint(NavigationGrid& grid, const Shape& shape, Transform at, CellCost cost = wall_cost);
/// Makes a wall of each cell that the terrain overlaps.
void paint(NavigationGrid& grid, const Terrain& terrain);

} // namespace retick
