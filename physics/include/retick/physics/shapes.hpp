// Convex shapes, and where they lie.
#pragma once

#include <retick/core/entity.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/math.hpp>
#include <retick/core/result.hpp>
#include <retick/core/vec.hpp>

namespace retick {

class World;

/// A place and a turn. As a component it is that of its entity, and anything may write it at any time.
struct Transform {
    Vec2 position;
    Fixed angle{}; ///< In radians, from the x axis towards the y axis. It keeps counting past a whole turn.

    [[nodiscard]] Vec2 to_world(Vec2 local) const noexcept { return position + rotate(local, angle); }
    [[nodiscard]] Vec2 to_local(Vec2 point) const noexcept { return rotate(point - position, -angle); }

    static void retick_move_children(World& world, Entity root, const Transform& from);
};
RETICK_COMPONENT(retick::Transform, position, angle);

/// It lies around the origin. One side may be 0, which makes a segment.
struct Box {
    Vec2 size;      ///< Its whole width and height. Each counts as at least twice the radius.
    Fixed radius{}; ///< Rounds its corners.
};
RETICK_STRUCT(retick::Box, size, radius);

struct Circle {
    Fixed radius;

    constexpr operator Box() const noexcept { return {{}, radius}; }
};

/// It stands along the y axis.
struct Capsule {
    Fixed height; ///< With both its ends.
    Fixed radius;

    constexpr operator Box() const noexcept { return {{0, height}, radius}; }
};

inline constexpr std::size_t max_corners = 8;

/// The corners of a convex polygon, in their order either way round. Two make a segment, and one a point.
///
/// As a component, it takes the place of the size of its entity's Collider, which still gives the radius.
struct Hull {
    InlineVector<Vec2, max_corners> corners;
};
RETICK_COMPONENT(retick::Hull, corners);

/// The smallest Hull around some points. It fails if that has more than `max_corners`.
[[nodiscard]] Result<Hull> hull_around(std::span<const Vec2> points);

/// Any convex shape: all that lies within `radius` of a hull.
struct Shape {
    Shape() = default; ///< A point.
    Shape(const Hull& around, Fixed rounding = 0) : hull(around), radius(rounding) {}
    Shape(Box box);
    Shape(Circle circle) : Shape(static_cast<Box>(circle)) {}
    Shape(Capsule capsule) : Shape(static_cast<Box>(capsule)) {}

    Hull hull{{Vec2{}}};
    Fixed radius;
};

/// Says what is wrong with a shape. Using such a shape is misuse, with the same message.
[[nodiscard]] Result<> check(const Shape& shape);

} // namespace retick
