// Questions about one or two shapes. None needs a world, and none allocates.
#pragma once

#include <retick/physics/shapes.hpp>

#include <optional>

namespace retick {

struct MassProperties {
    Fixed mass;
    Vec2 centre;
    Fixed inertia_per_mass; ///< About the centre. The inertia itself would overflow in a game that counts in
                            ///< pixels.
};

[[nodiscard]] MassProperties mass_of(const Shape& shape, Fixed density = 1);

struct Separation {
    Fixed distance; ///< Negative if they overlap.
    Vec2 normal;    ///< From the first shape to the second.
    Vec2 on_first, on_second;
};

[[nodiscard]] Separation separation(const Shape& first, Transform first_at, const Shape& second,
                                    Transform second_at);

/// Where two shapes touch.
struct Manifold {
    struct Point {
        Vec2 position; ///< Half way between the surfaces.
        Fixed distance;
    };

    Vec2 normal; ///< From the first shape to the second.
    InlineVector<Point, 2> points;
};

/// It has no points if the shapes are more than `margin` apart.
[[nodiscard]] Manifold collide(const Shape& first, Transform first_at, const Shape& second,
                               Transform second_at, Fixed margin = 0);

struct CastHit {
    Vec2 point;
    Vec2 normal;    ///< Out of what was hit.
    Fixed fraction; ///< Of the translation. It is 0 for a cast that starts inside.
};

/// Moves a shape, without turning it, until it meets `target`. A ray is the cast of a point, `Shape{}`. One
/// that starts on the surface hits only if it moves inwards.
[[nodiscard]] std::optional<CastHit> cast(const Shape& shape, Transform from, Vec2 translation,
                                          const Shape& target, Transform target_at);

} // namespace retick
