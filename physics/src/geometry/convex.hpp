// A shape as collision works with it.
#pragma once

#include "geometry/point.hpp"

#include <retick/physics/geometry.hpp>

namespace retick::detail {

inline constexpr Fixed largest_size = 16'384;
inline constexpr Fixed smallest_size = Fixed{1} / 1024;

/// Its lengths are raw values of Fixed, from its position. Its corners run from the x axis towards the y
/// axis.
struct Convex {
    struct Corner {
        Point at;
        Point normal; // of the edge to the next corner
    };

    std::size_t count = 0;
    std::int64_t radius = 0;
    std::int64_t reach = 0; // no part of it is further from its position
    Point centre{};         // of its mass
    std::array<Corner, max_corners> corners;

    [[nodiscard]] std::size_t next(std::size_t corner) const { return corner + 1 == count ? 0 : corner + 1; }
    /// The least and the greatest of its coordinates.
    [[nodiscard]] std::pair<Vec2, Vec2> extents() const;
    /// The distance from its centre to its nearest side.
    [[nodiscard]] Fixed thickness() const;
};

/// Its centre is only the mean of its corners.
Result<> make_convex(const Shape& shape, Convex& convex);
/// The same for a shape whose faults are misuse, turned by `angle`.
[[nodiscard]] Convex convex_of(const Shape& shape, Fixed angle);
[[nodiscard]] Convex circle_at(Point centre, std::int64_t radius);
void turn_convex(const Convex& convex, Fixed angle, Convex& turned);

[[nodiscard]] MassProperties convex_mass(const Convex& convex, Fixed density);

} // namespace retick::detail
