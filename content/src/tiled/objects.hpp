// Reads an object as Tiled has it, and works out where it lies.
#pragma once

#include "tiled/properties.hpp"

namespace retick::detail {

/// In pixels and degrees. A template fills it in first, and then its instance.
struct TiledObject {
    std::uint32_t id = 0;
    std::string name;
    std::string type;
    LevelShape::Kind kind = LevelShape::Kind::rectangle;
    bool is_text = false;
    bool visible = true;
    Tile tile;
    Vec2 origin;
    Vec2 size;
    Fixed degrees;
    std::vector<Vec2> points; // from the origin, before the rotation
    PropertyNodes properties;

    /// Takes what `node` says, and keeps the rest.
    void read(TiledReader& reader, const Node& node, PropertyOwner owner);
    /// The memory that a copy takes.
    [[nodiscard]] std::uint64_t weight() const;
    /// `anchor` says where the origin lies in the object: from (0, 0), top left, to (1, 1).
    [[nodiscard]] LevelShape shape(Vec2 anchor, Vec2 offset, Fixed pixels_per_unit) const;
};

/// Tiled 1.9 alone calls it "class".
void read_class(TiledReader& reader, const Node& node, std::string& type);

} // namespace retick::detail
