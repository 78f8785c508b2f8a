#include "grid/cover.hpp"

#include <retick/physics/physics.hpp>

namespace retick {
namespace {

Shape inside_of_cell(const NavigationGrid& grid) {
    return Box{Vec2{grid.cell_size, grid.cell_size} * 63 / 64};
}

Transform place_of_cell(const NavigationGrid& grid, std::int32_t x, std::int32_t y) {
    return {grid.origin + Vec2{x + 0.5_fx, y + 0.5_fx} * grid.cell_size};
}

std::int32_t height_of(const NavigationGrid& grid) {
    return grid.width > 0 ? static_cast<std::int32_t>(std::ssize(grid.costs) / grid.width) : 0;
}

} // namespace

void detail::each_covered_cell(const NavigationGrid& grid, const Shape& shape, Transform at,
                               const std::function<void(std::uint32_t)>& visit) {
    const Shape cell = inside_of_cell(grid);
    Vec2 low{Fixed::max(), Fixed::max()};
    Vec2 high = -low;
    for (const Vec2 corner : shape.hull.corners) {
        const Vec2 point = at.to_world(corner) - grid.origin;
        low = {min(low.x, point.x - shape.radius), min(low.y, point.y - shape.radius)};
        high = {max(high.x, point.x + shape.radius), max(high.y, point.y + shape.radius)};
    }
    const auto index = [&](Fixed position) { return cell_index(position, grid.cell_size); };
    for (std::int32_t y = std::max(index(low.y), 0); y <= std::min(index(high.y), height_of(grid) - 1); ++y) {
        for (std::int32_t x = std::max(index(low.x), 0); x <= std::min(index(high.x), grid.width - 1); ++x) {
            if (separation(shape, at, cell, place_of_cell(grid, x, y)).distance < 0) {
                visit(static_cast<std::uint32_t>(y * grid.width + x));
            }
        }
    }
}

void paint(NavigationGrid& grid, const Shape& shape, Transform at, CellCost cost) {
    detail::each_covered_cell(grid, shape, at, [&](std::uint32_t index) { grid.costs[index] = cost; });
}

void paint(NavigationGrid& grid, const Terrain& terrain) {
    SchemaBuilder builder;
    register_physics(builder);
    const World empty{builder.build({.max_entities = 1})};
    const Physics physics{{.terrain = terrain}};
    const Shape cell = inside_of_cell(grid);
    for (std::int32_t i = 0; i < grid.width * height_of(grid); ++i) {
        if (physics.overlap(empty, cell, place_of_cell(grid, i % grid.width, i / grid.width)).has_terrain()) {
            grid.costs[static_cast<std::size_t>(i)] = wall_cost;
        }
    }
}

} // namespace retick
