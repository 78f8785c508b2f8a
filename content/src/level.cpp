#include "prefabs/prefab_set.hpp"
#include "values/content_hash.hpp"

#include <retick/content/level.hpp>
#include <retick/core/detail/ecs/subtree.hpp>

namespace retick {
namespace {

void hash_level_shape(detail::ContentHasher& hasher, const LevelShape& shape) {
    hasher.add(shape.kind, shape.position, shape.size, shape.rotation, shape.points);
}

void hash_tileset(detail::ContentHasher& hasher, const Tileset& set) {
    hasher.add(set.name, set.first_id, set.image, set.tile_width, set.tile_height, set.columns, set.margin,
               set.spacing, set.properties.values, std::uint64_t{set.tiles.size()});
    for (const auto& [id, tile] : set.tiles) {
        hasher.add(id, tile.type, tile.image, tile.size, tile.properties.values,
                   std::uint64_t{tile.shapes.size()});
        for (const LevelShape& shape : tile.shapes) {
            hash_level_shape(hasher, shape);
        }
    }
}

} // namespace

Tile TileLayer::at(Cell cell) const noexcept {
    const std::int64_t x = std::int64_t{cell.x} - first.x;
    const std::int64_t y = std::int64_t{cell.y} - first.y;
    return x >= 0 && x < width && y >= 0 && y < height ? tiles[static_cast<std::size_t>(y * width + x)]
                                                       : Tile{};
}

const TileLayer& Level::layer(std::string_view layer_name) const {
    detail::require_in_assets(origin, "level", name);
    const Result<std::size_t> found = detail::match_name(layers, layer_name, "tile layer");
    if (!found) {
        detail::fail("in the level " + detail::in_quotes(name) + " " + found.error().message);
    }
    return layers[*found];
}

Cell Level::cell_at(Vec2 point) const noexcept {
    return {cell_index(point.x, cell_size.x), cell_index(point.y, cell_size.y)};
}

const Tileset* Level::tileset_of(Tile tile) const noexcept {
    const auto after = std::partition_point(tilesets.begin(), tilesets.end(), [&](const Tileset& tileset) {
        return tileset.first_id <= tile.id();
    });
    return after != tilesets.begin() ? &after[-1] : nullptr;
}

const TileInfo& Level::info(Tile tile) const {
    detail::require_in_assets(origin, "level", name);
    static const TileInfo nothing;
    const Tileset* const tileset = tileset_of(tile);
    if (tileset == nullptr) {
        return nothing;
    }
    const auto found = tileset->tiles.find(tile.id() - tileset->first_id);
    return found != tileset->tiles.end() ? found->second : nothing;
}

detail::ContentManifest Level::retick_manifest() const {
    detail::ContentHasher hasher;
    hasher.add(width, height, cell_size, properties.values, std::uint64_t{tilesets.size()},
               std::uint64_t{layers.size()});
    for (const Tileset& tileset : tilesets) {
        hash_tileset(hasher, tileset);
    }
    for (const TileLayer& each : layers) {
        hasher.add(each.name, each.first, each.width, each.height,
                   hash_bytes(std::as_bytes(std::span{each.tiles})).value, each.offset, each.visible,
                   each.properties.values);
    }
    for (const LevelObject& object : objects) {
        hasher.add(object.id, object.name, object.type, object.layer, object.tile, object.visible,
                   object.properties.values,
                   object.prefab ? detail::ContentAccess::compiled(*object.prefab).hash : 0);
        hash_level_shape(hasher, object.shape);
    }
    std::vector<detail::ContentEntry> entries{{"level " + detail::in_quotes(name), hasher.finish()}};
    // It covers the prefabs that it was loaded with, so that a step may spawn its objects.
    std::vector<std::uint64_t> sources{origin};
    for (const LevelObject& object : objects) {
        if (object.prefab && std::find(sources.begin(), sources.end(),
                                       object.prefab->retick_manifest().hash) == sources.end()) {
            const detail::ContentManifest& prefabs = object.prefab->retick_manifest();
            sources.push_back(prefabs.hash);
            entries.insert(entries.end(), prefabs.entries.begin(), prefabs.entries.end());
        }
    }
    detail::ContentManifest manifest = detail::make_manifest(std::move(entries));
    manifest.sources = std::move(sources);
    return manifest;
}

Result<> spawn_objects(World& world, const Level& level,
                       const std::function<void(Entity, const LevelObject&)>& place) {
    detail::require_in_assets(level.origin, "level", level.name);
    std::vector<Entity> entities;
    std::map<std::uint32_t, Entity> by_id;
    for (const LevelObject& object : level.objects) {
        entities.push_back(object.prefab ? spawn(world, *object.prefab) : Entity{});
        by_id[object.id] = entities.back();
        if (object.prefab && !entities.back()) {
            for (const Entity root : entities) {
                world.destroy_many(root ? detail::subtree_of(world, root) : std::vector<Entity>{});
            }
            return Error{ErrorCode::too_large, "the world has no room for object " +
                                                   std::to_string(object.id) + " of the level " +
                                                   detail::in_quotes(level.name)};
        }
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        for (const detail::ObjectLink& link : level.objects[i].links) {
            if (const std::optional<ValueEditor> value = edit_component(world, entities[i], link.component)) {
                std::memcpy(&value->edit_bytes()[link.offset], &by_id[link.object], sizeof(Entity));
            }
        }
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (entities[i]) {
            place(entities[i], level.objects[i]);
        }
    }
    return {};
}

} // namespace retick
