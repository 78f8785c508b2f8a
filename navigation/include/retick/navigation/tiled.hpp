// Makes a grid from a Tiled level. A game that includes this links retick::content too.
#pragma once

#include <retick/navigation/grid.hpp>
#include <retick/physics/tiled.hpp>

namespace retick {

/// What `terrain_plan` takes from the layers of this name becomes walls. A tile of any layer with the
/// property `cost` gives that to its cells, and the topmost counts. Without a `cell_size`, a cell is as large
/// as a tile.
[[nodiscard]] inline Result<NavigationGrid> navigation_grid(const Level& level, std::string_view walls_layer,
                                                            Fixed cell_size = 0) {
    const Result<TerrainPlan> plan = terrain_plan(level, walls_layer);
    const Result<Terrain> terrain = plan ? Terrain::build(*plan) : plan.error();
    if (!terrain) {
        return terrain.error();
    }
    const Vec2 tile = level.cell_size;
    const Vec2 size = plan->tiles.empty()
                          ? Vec2{tile.x * level.width, tile.y * level.height}
                          : Vec2{tile.x * plan->width, tile.y * (std::ssize(plan->tiles) / plan->width)};
    NavigationGrid grid{plan->origin, cell_size > 0 ? cell_size : min(tile.x, tile.y)};
    const Vec2 cells{round(size.x / grid.cell_size), round(size.y / grid.cell_size)};
    if (max(cells.x, cells.y) > max_grid_side) {
        return Error{ErrorCode::too_large,
                     "the level \"" + level.name + "\" would be more than 2048 cells wide or high"};
    }
    grid.width = cells.x.to_int();
    grid.costs.assign(static_cast<std::size_t>((cells.x * cells.y).to_int()), 1);
    for (const TileLayer& layer : level.layers) {
        for (std::int32_t i = 0; i < std::ssize(grid.costs); ++i) {
            const Vec2 centre =
                grid.origin + Vec2{i % grid.width + 0.5_fx, i / grid.width + 0.5_fx} * grid.cell_size;
            const Tile own = layer.at(level.cell_at(centre - layer.offset));
            if (const Properties& properties = level.info(own).properties;
                properties.values.contains("cost")) {
                const Result<CellCost> cost = properties.get<CellCost>("cost");
                if (!cost) {
                    return Error{cost.error().code, "the level \"" + level.name + "\", tile " +
                                                        std::to_string(own.id()) + ": " +
                                                        cost.error().message};
                }
                grid.costs[static_cast<std::size_t>(i)] = *cost;
            }
        }
    }
    paint(grid, *terrain);
    return grid;
}

} // namespace retick
