// Reads a map: its layers, through their groups, and its objects, through their templates.
#include "tiled/object_prefabs.hpp"
#include "tiled/tile_layer.hpp"
#include "tiled/tilesets.hpp"

#include <retick/core/detail/base/names.hpp>
#include <retick/core/fixed_text.hpp>

#include <set>

namespace retick {
namespace detail {
namespace {

class MapReader {
public:
    MapReader(const ContentSource& source, const LevelOptions& options)
        : options_(options), reader_(source), map_(reader_.open(source.path, "map")) {}

    Result<Level> read(const Prefabs& prefabs) {
        const Node& root = map_.root;
        level_.name = content_path_text(map_.path.stem());
        level_.width = reader_.need(root, "width", 0);
        level_.height = reader_.need(root, "height", 0);
        level_.cell_size = Vec2{reader_.need(root, "tilewidth", 1), reader_.need(root, "tileheight", 1)} /
                           options_.pixels_per_unit;
        if (const auto kind = reader_.get<std::string>(root, "orientation", "orthogonal");
            kind != "orthogonal") {
            reader_.refuse(root, "the map is " + in_quotes(kind) + ", and only orthogonal maps are supported",
                           ErrorCode::unsupported);
        }
        reader_.read(root, "infinite", is_infinite_);
        level_.properties = read_properties(reader_, root);
        tilesets_ = read_tilesets(reader_, map_, options_.pixels_per_unit, level_);
        read_layers(root, {});
        if (!reader_.ok() ||
            !reader_.keep(assign_prefabs(reader_.load(), prefabs, options_, sources_, level_))) {
            return reader_.error();
        }
        level_.origin = level_.retick_manifest().hash;
        return std::move(level_);
    }

private:
    /// What a layer inherits from its groups.
    struct Inherited {
        Vec2 offset; // in pixels
        bool visible = true;
    };

    void read_layers(const Node& group, Inherited outer) {
        for (const Node& node : reader_.items(group, "layers")) {
            const Inherited own{
                outer.offset + Vec2{reader_.get<Fixed>(node, "offsetx"), reader_.get<Fixed>(node, "offsety")},
                outer.visible && reader_.get(node, "visible", true)};
            const auto name = reader_.get<std::string>(node, "name");
            if (const auto type = reader_.get<std::string>(node, "type"); type == "group") {
                read_layers(node, own);
            } else if (type == "tilelayer") {
                read_tile_layer(node, name, own);
            } else if (type == "objectgroup") {
                for (const Node& object : reader_.items(node, "objects")) {
                    read_object(object, name, own);
                }
            } else if (type != "imagelayer") {
                reader_.refuse(node, "a layer of the type " + in_quotes(type) + " is not supported",
                               ErrorCode::unsupported);
            }
        }
    }

    void read_tile_layer(const Node& node, const std::string& name, Inherited own) {
        TileLayer layer{.name = name,
                        .offset = own.offset / options_.pixels_per_unit,
                        .visible = own.visible,
                        .properties = read_properties(reader_, node)};
        read_grid(reader_, node, is_infinite_, layer);
        for (const Tile tile : layer.tiles) {
            check_tile(tile, node);
        }
        level_.layers.push_back(std::move(layer));
    }

    void check_tile(Tile tile, const Node& node) {
        const Tileset* const tileset = level_.tileset_of(tile);
        if (tile && reader_.ok() &&
            (tileset == nullptr || !source_of(*tileset).has(tile.id() - tileset->first_id))) {
            reader_.refuse(node, "tile " + std::to_string(tile.id()) + " is in none of the map's tilesets");
        }
    }

    [[nodiscard]] const TilesetSource& source_of(const Tileset& tileset) const {
        return tilesets_[static_cast<std::size_t>(&tileset - level_.tilesets.data())];
    }

    void read_object(const Node& node, const std::string& layer, Inherited own) {
        TiledObject object;
        if (const auto path = reader_.get<std::string>(node, "template"); !path.empty()) {
            const TiledObject& base = find_template(map_.resolve(path), node);
            object = reader_.ok() && reader_.spend(base.weight(), node) ? base : object;
        }
        object.read(reader_, node, PropertyOwner::object);
        check_tile(object.tile, node);
        if (object.id != 0 && !ids_.insert(object.id).second) {
            reader_.refuse(node, "two objects have the id " + std::to_string(object.id));
        }
        if (object.is_text || !reader_.ok()) {
            return;
        }
        const Vec2 anchor = object.tile ? inherit_from_tile(object) : Vec2{};
        if (reader_.spend(object.weight() + layer.size(), node)) {
            level_.objects.push_back({.id = object.id,
                                      .name = object.name,
                                      .type = object.type,
                                      .layer = layer,
                                      .shape = object.shape(anchor, own.offset, options_.pixels_per_unit),
                                      .tile = object.tile,
                                      .visible = own.visible && object.visible,
                                      .properties = copy_properties(reader_, object.properties, node)});
            sources_.push_back({&node, std::move(object.properties)});
        }
    }

    /// Returns the object's anchor.
    Vec2 inherit_from_tile(TiledObject& object) const {
        const Tileset& tileset = *level_.tileset_of(object.tile);
        const TilesetSource& source = source_of(tileset);
        Vec2 size{tileset.tile_width, tileset.tile_height};
        if (const auto tile = source.tiles.find(object.tile.id() - tileset.first_id);
            tile != source.tiles.end()) {
            size = tile->second.size;
            object.properties.insert(tile->second.properties.begin(), tile->second.properties.end());
        }
        object.size = object.size == Vec2{} ? size : object.size;
        object.type = object.type.empty() ? level_.info(object.tile).type : object.type;
        return source.anchor;
    }

    const TiledObject& find_template(const std::filesystem::path& path, const Node& user) {
        const auto [entry, is_new] = templates_.try_emplace(path);
        TiledObject& object = entry->second;
        if (is_new) {
            const TiledFile& file = reader_.open(path, "template", &user);
            const Node* const node = file.root.find("object");
            node != nullptr ? object.read(reader_, *node, PropertyOwner::object_template)
                            : reader_.refuse(file.root, "the template has no object");
            if (object.tile) {
                renumber(object.tile, file);
            }
        }
        return object;
    }

    /// A template numbers the tiles of its tileset by itself.
    void renumber(Tile& tile, const TiledFile& file) {
        const Node* const named = file.root.find("tileset");
        const Node& node = named != nullptr ? *named : file.root;
        const auto first_id = static_cast<std::uint32_t>(reader_.need(node, "firstgid", 1));
        const TiledFile& own =
            reader_.open(file.resolve(reader_.get<std::string>(node, "source")), "tileset", &node);
        const auto in_map = std::find_if(tilesets_.begin(), tilesets_.end(),
                                         [&](const TilesetSource& each) { return each.file == &own; });
        if (in_map == tilesets_.end() || tile.id() < first_id) {
            reader_.refuse(node, "the template's tile is in none of the map's tilesets");
            return;
        }
        tile.bits +=
            level_.tilesets[static_cast<std::size_t>(in_map - tilesets_.begin())].first_id - first_id;
    }

    const LevelOptions& options_;
    TiledReader reader_;
    const TiledFile& map_;
    bool is_infinite_ = false;
    Level level_;
    std::vector<TilesetSource> tilesets_; // one for each of the level's
    std::vector<ObjectSource> sources_;   // one for each of its objects
    std::map<std::filesystem::path, TiledObject> templates_;
    std::set<std::uint32_t> ids_;
};

} // namespace
} // namespace detail

Result<Level> load_level(const ContentSource& source, const Prefabs& prefabs, const LevelOptions& options) {
    if (options.pixels_per_unit <= 0) {
        return Error{ErrorCode::invalid_argument, "LevelOptions::pixels_per_unit is " +
                                                      to_string(options.pixels_per_unit) +
                                                      ", and must be above 0"};
    }
    return detail::MapReader{source, options}.read(prefabs);
}

} // namespace retick
