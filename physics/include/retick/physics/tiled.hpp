// Makes terrain from a Tiled level. A game that includes this links retick::content too.
#pragma once

#include <retick/content/level.hpp>
#include <retick/core/math.hpp>
#include <retick/physics/terrain.hpp>

#include <algorithm>

namespace retick {
namespace detail {

/// Each of the options may be a property of the same name.
inline Result<> read_collider_options(const Properties& properties, ColliderOptions& options) {
    for (const Type::Field& field : Type::of<ColliderOptions>().fields()) {
        if (properties.values.contains(field.name)) {
            if (Result<> parsed = properties.parse(field.name, *ValueEditor::of(options).at(field.name));
                !parsed) {
                return parsed;
            }
        }
    }
    return {};
}

/// A round shape becomes a polygon of 16 corners. A point has none.
inline std::vector<Vec2> outline_of(const LevelShape& shape) {
    if (shape.kind != LevelShape::Kind::ellipse && shape.kind != LevelShape::Kind::capsule) {
        return shape.points;
    }
    const Vec2 half = shape.size / 2;
    const Vec2 radii = shape.kind == LevelShape::Kind::ellipse ? half : Vec2{1, 1} * min(half.x, half.y);
    std::vector<Vec2> points;
    for (int i = 0; i < 16; ++i) {
        const Vec2 unit = rotate(Vec2{1, 0}, pi * (2 * i + 1) / 16);
        const Vec2 centre{unit.x < 0 ? radii.x - half.x : half.x - radii.x,
                          unit.y < 0 ? radii.y - half.y : half.y - radii.y};
        points.push_back(shape.position +
                         rotate(centre + Vec2{unit.x * radii.x, unit.y * radii.y}, shape.rotation));
    }
    return points;
}

/// Shapes are drawn by hand, so a corner that lies outside the cell is moved onto its edge.
inline Result<TileShape> tile_shape(const Level& level, const TileLayer& layer, Tile tile) {
    const TileInfo& info = level.info(tile);
    TileShape shape;
    for (const Properties* properties : {&layer.properties, &info.properties}) {
        if (const Result<> read = read_collider_options(*properties, shape.options); !read) {
            return read.error();
        }
    }
    const Vec2 size = level.cell_size;
    if (!info.shapes.empty() && (info.size != size || (tile.is_flipped_diagonally() && size.x != size.y))) {
        return Error{ErrorCode::unsupported, "it has collision shapes, but not the size of a cell"};
    }
    for (const LevelShape& own : info.shapes) {
        if (own.kind == LevelShape::Kind::polyline || own.kind == LevelShape::Kind::point) {
            return Error{ErrorCode::unsupported, "its collision shapes must be closed"};
        }
        for (Vec2& point : shape.polygons.emplace_back(outline_of(own))) {
            point = tile.is_flipped_diagonally() ? Vec2{point.y, point.x} : point;
            point = {clamp(tile.is_flipped_horizontally() ? size.x - point.x : point.x, 0, size.x),
                     clamp(tile.is_flipped_vertically() ? size.y - point.y : point.y, 0, size.y)};
        }
    }
    return shape;
}

} // namespace detail

/// Every tile in the tile layer of this name is solid, with the shapes of Tiled's collision editor if it has
/// any. So is every object without a prefab in the object layer of this name. A property of a layer, a tile
/// or an object that is named like a field of ColliderOptions sets that. Cell (0, 0) is the tile layer's
/// first. Kind 1 is a plain full tile.
[[nodiscard]] inline Result<TerrainPlan> terrain_plan(const Level& level, std::string_view layer_name) {
    TerrainPlan plan{.cell_size = level.cell_size};
    const auto failure = [&](const std::string& what, const Error& cause) {
        return Error{cause.code, "the level \"" + level.name + "\", " + what + ": " + cause.message};
    };
    const auto layer = std::find_if(level.layers.begin(), level.layers.end(),
                                    [&](const TileLayer& each) { return each.name == layer_name; });
    if (layer != level.layers.end()) {
        plan.origin =
            layer->offset + Vec2{level.cell_size.x * layer->first.x, level.cell_size.y * layer->first.y};
        plan.width = layer->width;
        std::map<std::uint32_t, TileKind> kinds{{0, 0}};
        for (const Tile tile : layer->tiles) {
            if (tile && !kinds.contains(tile.bits)) {
                const Result<TileShape> shape = detail::tile_shape(level, *layer, tile);
                if (!shape) {
                    return failure("tile " + std::to_string(tile.id()), shape.error());
                }
                const auto known = std::find(plan.kinds.begin(), plan.kinds.end(), *shape);
                kinds[tile.bits] = static_cast<TileKind>(known - plan.kinds.begin() + 1);
                plan.kinds.resize(std::max<std::size_t>(plan.kinds.size(), kinds[tile.bits]), *shape);
            }
            plan.tiles.push_back(kinds[tile ? tile.bits : 0]);
        }
    }
    bool has_objects = false;
    for (const LevelObject& object : level.objects) {
        has_objects = has_objects || object.layer == layer_name;
        if (object.layer == layer_name && !object.prefab && object.shape.kind != LevelShape::Kind::point) {
            Chain& chain = plan.chains.emplace_back(
                Chain{detail::outline_of(object.shape), object.shape.kind != LevelShape::Kind::polyline});
            if (const Result<> read = detail::read_collider_options(object.properties, chain.options);
                !read) {
                return failure("object " + std::to_string(object.id), read.error());
            }
        }
    }
    if (layer == level.layers.end() && !has_objects) {
        return failure("layer \"" + std::string{layer_name} + '"',
                       {ErrorCode::not_found, "no tile layer and no object has it"});
    }
    return plan;
}

} // namespace retick
