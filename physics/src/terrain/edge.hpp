// One side of the terrain. It is solid only from the front, and knows its neighbours, so that nothing catches
// on its ends.
#pragma once

#include "geometry/collide.hpp"

#include <retick/physics/body.hpp>

namespace retick::detail {

struct Edge {
    Vec2 start;
    Convex shape;        // a segment from the start, whose first side is the front
    Point before, after; // the normals of the edges that it continues
    ColliderOptions options;
    std::uint32_t ring = 0;    // that it comes from
    std::uint32_t surface = 0; // is shared by edges that no sharp corner parts

    [[nodiscard]] Point normal() const { return shape.corners[0].normal; }
    [[nodiscard]] Vec2 end() const { return start + from_raw(shape.corners[1].at); }
    /// How far a point lies before it. `offset` leads from its start.
    [[nodiscard]] Fixed height_of(Point offset) const {
        return dot(from_direction(normal()), from_raw(offset));
    }
    /// The same for the nearest point of a shape.
    [[nodiscard]] Fixed height_of(const Convex& other, Point offset) const {
        Fixed least = Fixed::max();
        for (std::size_t i = 0; i < other.count; ++i) {
            least = min(least, height_of(offset + other.corners[i].at));
        }
        return least - Fixed::from_raw(other.radius);
    }
};

[[nodiscard]] Edge edge_between(Vec2 start, Vec2 end);

/// As `touch`, with the edge as the first shape.
[[nodiscard]] Touch touch_edge(const Edge& edge, const Convex& shape, Point offset, std::int64_t margin,
                               std::int64_t tolerance);

} // namespace retick::detail
