// Reads a map's tilesets, from the map itself or from files of their own.
#pragma once

#include "tiled/objects.hpp"

namespace retick::detail {

/// What the objects of a map need of a tileset, beside what the game is given.
struct TilesetSource {
    struct TileSource {
        Vec2 size; // in pixels
        PropertyNodes properties;
    };

    Vec2 anchor;                     // of the objects that show its tiles
    const TiledFile* file = nullptr; // null if it lies in the map
    std::map<std::uint32_t, TileSource> tiles{};
    std::uint32_t count = 0; // older versions do not write it

    /// A collection of images lists each of its tiles, and their ids may have gaps.
    [[nodiscard]] bool has(std::uint32_t id) const { return id < count || tiles.contains(id); }
};

/// Returns one for each tileset that it adds to `level`.
std::vector<TilesetSource> read_tilesets(TiledReader& reader, const TiledFile& map, Fixed pixels_per_unit,
                                         Level& level);

} // namespace retick::detail
