#include "geometry/collide.hpp"

namespace retick {

MassProperties mass_of(const Shape& shape, Fixed density) {
    return convex_mass(detail::convex_of(shape, 0), density);
}

Separation separation(const Shape& first, Transform first_at, const Shape& second, Transform second_at) {
    const detail::Touch found =
        touch(detail::convex_of(first, first_at.angle), detail::convex_of(second, second_at.angle),
              detail::raw_point(second_at.position - first_at.position), detail::any_distance, 0);
    const Fixed distance = Fixed::from_raw(found.deepest().distance);
    const Vec2 normal = from_direction(found.normal);
    const Vec2 middle = second_at.position + from_raw(found.deepest().at);
    return {distance, normal, middle - normal * distance / 2, middle + normal * distance / 2};
}

Manifold collide(const Shape& first, Transform first_at, const Shape& second, Transform second_at,
                 Fixed margin) {
    const detail::Convex a = detail::convex_of(first, first_at.angle);
    const detail::Convex b = detail::convex_of(second, second_at.angle);
    const detail::Touch found = touch(a, b, detail::raw_point(second_at.position - first_at.position),
                                      std::clamp(margin.raw(), -detail::any_distance, detail::any_distance),
                                      std::min(a.reach, b.reach) >> 12);
    Manifold manifold{from_direction(found.normal), {}};
    for (const detail::Touch::Spot& spot : std::span{found.spots}.first(found.count)) {
        manifold.points.push_back({second_at.position + from_raw(spot.at), Fixed::from_raw(spot.distance)});
    }
    return manifold;
}

std::optional<CastHit> cast(const Shape& shape, Transform from, Vec2 translation, const Shape& target,
                            Transform target_at) {
    std::optional<CastHit> hit =
        cast_convex(detail::convex_of(target, target_at.angle), detail::convex_of(shape, from.angle),
                    detail::raw_point(from.position - target_at.position), translation);
    if (hit) {
        hit->point += target_at.position;
    }
    return hit;
}

} // namespace retick
