// Finds the outline of the union of some polygons.
#pragma once

#include "geometry/bounds.hpp"
#include "terrain/edge.hpp"

#include <retick/physics/terrain.hpp>

namespace retick::detail {

/// A closed chain whose points run from the x axis towards the y axis, or an open one that leads there and
/// back.
struct Ring {
    std::vector<Vec2> points;
    bool is_solid = false;
    ColliderOptions options;

    [[nodiscard]] bool contains(Vec2 point) const;
    [[nodiscard]] Ring moved(Vec2 by) const;
};

/// There is at least one.
[[nodiscard]] Bounds bounds_of(std::span<const Vec2> points);

/// It drops points that repeat. An error continues a sentence about the chain.
Result<Ring> ring_of(const Chain& chain);

/// The edges that lie in no other ring. Rings join only if they are solid to the same things.
[[nodiscard]] std::vector<Edge> outline_of(std::span<const Ring> rings);

/// An error for options that no collider can have.
Result<> check_options(const ColliderOptions& options);

} // namespace retick::detail
