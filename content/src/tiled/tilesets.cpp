#include "tiled/tilesets.hpp"

#include <retick/core/detail/base/names.hpp>

namespace retick::detail {
namespace {

class TilesetReader {
public:
    /// `node` lies in `file`.
    TilesetReader(TiledReader& reader, const TiledFile& map, const TiledFile& file, const Node& node,
                  Fixed pixels_per_unit)
        : reader_(reader), map_(map), file_(file), node_(node), pixels_per_unit_(pixels_per_unit) {}

    TilesetSource read(Tileset& tileset) {
        reader_.read(node_, "name", tileset.name);
        tileset.image = image_of(node_);
        tileset.tile_width = reader_.need(node_, "tilewidth", 0);
        tileset.tile_height = reader_.need(node_, "tileheight", 0);
        reader_.read(node_, "margin", tileset.margin);
        reader_.read(node_, "spacing", tileset.spacing);
        tileset.columns = reader_.get(node_, "columns", fitting_columns(tileset));
        tileset.properties = read_properties(reader_, node_);
        TilesetSource source{.anchor = anchor(),
                             .count = reader_.get<std::uint32_t>(node_, "tilecount", UINT32_MAX)};
        for (const Node& node : reader_.items(node_, "tiles")) {
            const auto id = static_cast<std::uint32_t>(reader_.need(node, "id", 0));
            const bool has_image = node.find("image") != nullptr;
            // A tile may be a part of its image.
            const auto side = [&](const char* part, const char* whole, std::int32_t usual) {
                return has_image ? reader_.get<Fixed>(node, part, reader_.get<Fixed>(node, whole, usual))
                                 : Fixed{usual};
            };
            TilesetSource::TileSource& tile =
                source.tiles[id] = {{side("width", "imagewidth", tileset.tile_width),
                                     side("height", "imageheight", tileset.tile_height)},
                                    {}};
            read_properties(reader_, node, PropertyOwner::tile, tile.properties);
            TileInfo info{.image = image_of(node),
                          .size = tile.size / pixels_per_unit_,
                          .properties = copy_properties(reader_, tile.properties, node),
                          .shapes = shapes_of(node)};
            read_class(reader_, node, info.type);
            if (has_image || !info.type.empty() || !info.properties.values.empty() || !info.shapes.empty()) {
                tileset.tiles[id] = std::move(info);
            }
        }
        return source;
    }

private:
    /// Older versions do not write the number.
    std::int32_t fitting_columns(const Tileset& tileset) {
        const std::int64_t room =
            std::int64_t{reader_.get<std::int32_t>(node_, "imagewidth")} - tileset.margin + tileset.spacing;
        const std::int64_t stride = std::int64_t{tileset.tile_width} + tileset.spacing;
        return static_cast<std::int32_t>(stride > 0 ? std::clamp<std::int64_t>(room / stride, 0, INT32_MAX)
                                                    : 0);
    }

    std::string image_of(const Node& node) {
        const auto written = reader_.get<std::string>(node, "image");
        if (written.empty()) {
            return {};
        }
        const std::filesystem::path image = file_.resolve(written);
        const std::filesystem::path relative =
            image.lexically_relative(map_.path.parent_path().lexically_normal());
        const bool is_absolute = written.starts_with('/') || relative.empty();
        return content_path_text(is_absolute ? image : relative);
    }

    Vec2 anchor() {
        const auto name = reader_.get<std::string>(node_, "objectalignment", "unspecified");
        constexpr std::array<std::string_view, 9> names{
            "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"};
        const auto position =
            std::find(names.begin(), names.end(), name == "unspecified" ? "bottomleft" : name) -
            names.begin();
        if (position == std::ssize(names)) {
            reader_.refuse(node_, "the object alignment " + in_quotes(name) + " is not supported",
                           ErrorCode::unsupported);
        }
        return Vec2{position % 3, position / 3} / 2;
    }

    std::vector<LevelShape> shapes_of(const Node& tile) {
        std::vector<LevelShape> shapes;
        if (const Node* const group = tile.find("objectgroup")) {
            for (const Node& node : reader_.items(*group, "objects")) {
                if (node.find("template") != nullptr || node.find("gid") != nullptr) {
                    reader_.refuse(node,
                                   "a template or a tile among a tile's collision shapes is not supported",
                                   ErrorCode::unsupported);
                }
                TiledObject object;
                object.read(reader_, node, PropertyOwner::object);
                if (!object.is_text) {
                    shapes.push_back(object.shape({}, {}, pixels_per_unit_));
                }
            }
        }
        return shapes;
    }

    TiledReader& reader_;
    const TiledFile& map_;
    const TiledFile& file_;
    const Node& node_;
    Fixed pixels_per_unit_;
};

std::uint64_t tree_weight(const Node& node) {
    std::uint64_t sum = part_overhead + node.text.size();
    for (const Node& item : node.items) {
        sum += tree_weight(item);
    }
    return sum;
}

} // namespace

std::vector<TilesetSource> read_tilesets(TiledReader& reader, const TiledFile& map, Fixed pixels_per_unit,
                                         Level& level) {
    std::vector<TilesetSource> sources;
    for (const Node& node : reader.items(map.root, "tilesets")) {
        const std::uint32_t least = level.tilesets.empty() ? 1 : level.tilesets.back().first_id + 1;
        const std::int32_t first_id =
            reader.need(node, "firstgid", static_cast<std::int32_t>(std::min(least, 1U << 28U)));
        const auto path = reader.get<std::string>(node, "source");
        const TiledFile& file = path.empty() ? map : reader.open(map.resolve(path), "tileset", &node);
        const Node& own = path.empty() ? node : file.root;
        if (!reader.ok() || !reader.spend(tree_weight(own), node)) { // a map may name one file many times
            break;
        }
        level.tilesets.push_back({.first_id = static_cast<std::uint32_t>(first_id)});
        sources.push_back(TilesetReader{reader, map, file, own, pixels_per_unit}.read(level.tilesets.back()));
        sources.back().file = path.empty() ? nullptr : &file;
    }
    return sources;
}

} // namespace retick::detail
