// A map from the Tiled editor. As in Tiled, the y axis points down.
#pragma once

#include <retick/content/prefabs.hpp>
#include <retick/core/cell.hpp>
#include <retick/core/vec.hpp>

#include <functional>

namespace retick {

/// Tiled's custom properties, as text. The member of a class is named `class.member`.
struct Properties {
    std::map<std::string, std::string, std::less<>> values;

    /// For a number, a bool, an enum or an InlineString. An error says that it is missing, or is no T.
    template <class T>
    [[nodiscard]] Result<T> get(std::string_view name) const {
        T value{};
        const Result<> parsed = parse(name, ValueEditor::of(value));
        return parsed ? Result<T>{value} : parsed.error();
    }
    Result<> parse(std::string_view name, const ValueEditor& value) const;
};

/// What a cell holds. The default is an empty one.
struct Tile {
    std::uint32_t bits = 0; ///< As Tiled stores them.

    /// Its number among the tiles of all the level's tilesets, from 1.
    [[nodiscard]] constexpr std::uint32_t id() const noexcept { return bits & 0x0FFF'FFFFU; }
    /// To draw it, swap x and y if it is flipped diagonally, and then do the other two flips.
    [[nodiscard]] constexpr bool is_flipped_diagonally() const noexcept { return (bits & 0x2000'0000U) != 0; }
    [[nodiscard]] constexpr bool is_flipped_vertically() const noexcept { return (bits & 0x4000'0000U) != 0; }
    [[nodiscard]] constexpr bool is_flipped_horizontally() const noexcept {
        return (bits & 0x8000'0000U) != 0;
    }

    explicit constexpr operator bool() const noexcept { return id() != 0; }
    friend constexpr bool operator==(Tile, Tile) = default;
};
RETICK_STRUCT(retick::Tile, bits);

struct TileLayer {
    std::string name;
    Cell first; ///< The top left cell. Only in an infinite map can it be other than (0, 0).
    std::int32_t width = 0, height = 0;
    std::vector<Tile> tiles; ///< Row by row.
    Vec2 offset;             ///< Its own, and that of its groups.
    bool visible = true;
    Properties properties;

    /// A cell outside the layer is empty.
    [[nodiscard]] Tile at(Cell cell) const noexcept;
};

/// Where an object lies, with its rotation and its layer's offset applied.
struct LevelShape {
    /// An object that shows a tile is a rectangle.
    enum class Kind : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline };

    Kind kind = Kind::rectangle;
    Vec2 position;  ///< Its centre. For a polygon or a polyline, it is the point that Tiled turns it about.
    Vec2 size;      ///< Before the rotation. Only the first three kinds have one.
    Fixed rotation; ///< In radians, as `rotate` takes it.
    /// Those of a polygon or a polyline, or the four corners of a rectangle.
    std::vector<Vec2> points;
};

namespace detail {
/// An Entity in an object's prefab that is to name another object's.
struct ObjectLink {
    ComponentId component;
    std::size_t offset;
    std::uint32_t object; // its id
};
} // namespace detail

struct LevelObject {
    std::uint32_t id = 0;
    std::string name;
    std::string type; ///< Its class: its own, or else its template's or its tile's.
    std::string layer;
    LevelShape shape;
    Tile tile;
    bool visible = true;
    Properties properties; ///< With those of its template and its tile.
    /// The one that its class names, with its properties applied. Without one, the object is only a shape.
    /// A field that names another object is filled in only by `spawn_objects`.
    std::optional<Prefab> prefab;
    std::vector<detail::ObjectLink> links;
};

/// What a tileset says of one of its tiles.
struct TileInfo {
    std::string type;  ///< Its class.
    std::string image; ///< If it has one of its own.
    Vec2 size;
    Properties properties;
    std::vector<LevelShape> shapes; ///< From the collision editor, measured from the tile's top left corner.
};

/// The paths of images are relative to the level's folder. No image is opened.
struct Tileset {
    std::string name;
    std::uint32_t first_id = 1;
    std::string image;
    std::int32_t tile_width = 0, tile_height = 0, columns = 0, margin = 0,
                 spacing = 0; ///< In the image's pixels.
    Properties properties;
    std::map<std::uint32_t, TileInfo>
        tiles; ///< By their ids less `first_id`. Those with nothing to say are left out.
};

/// A plain value. Make it a field of the step's assets: a session then compares it with its peers', and a
/// replay says if it has changed.
struct Level {
    std::string name;                   ///< The file's, without its folder and its extension.
    std::int32_t width = 0, height = 0; ///< In cells. An infinite map's layers may reach further.
    Vec2 cell_size;
    Properties properties;
    std::vector<Tileset> tilesets;    ///< In the order of their ids.
    std::vector<TileLayer> layers;    ///< From the bottom up, with those in groups.
    std::vector<LevelObject> objects; ///< In the order of the file.

    /// Its hash as it was loaded. In a step, `layer`, `info` and `spawn_objects` are misuse unless the step's
    /// assets hold a level that has it.
    std::uint64_t origin = 0;

    /// The lowest of that name. One that is not there is misuse.
    [[nodiscard]] const TileLayer& layer(std::string_view layer_name) const;
    /// The cell that holds a point, in a layer that has no offset.
    [[nodiscard]] Cell cell_at(Vec2 point) const noexcept;
    /// Null for an empty tile.
    [[nodiscard]] const Tileset* tileset_of(Tile tile) const noexcept;
    /// It is empty if the tileset says nothing of the tile.
    [[nodiscard]] const TileInfo& info(Tile tile) const;

    [[nodiscard]] detail::ContentManifest retick_manifest() const;
};

struct LevelOptions {
    /// Every length and position is divided by this. A game in metres might give it the size of a tile.
    Fixed pixels_per_unit = 1;
    /// The classes of objects that are only shapes. With prefabs, any other class must name one.
    std::vector<std::string> shape_classes{};
};

/// Reads an orthogonal map in `.tmx` or `.tmj`, with its tilesets and templates. Image layers and text
/// objects are left out. Without prefabs, every object is a shape. An error gives the file, the line and the
/// cause.
[[nodiscard]] Result<Level> load_level(const ContentSource& source, const Prefabs& prefabs = {},
                                       const LevelOptions& options = {});

/// Spawns each object that has a prefab, and fills in the fields that name other objects. Then it calls
/// `place` for each, which puts the entity where the object is. If the world has no room, that is a
/// `too_large` error, and no entity is left.
Result<> spawn_objects(World& world, const Level& level,
                       const std::function<void(Entity, const LevelObject&)>& place);

} // namespace retick
