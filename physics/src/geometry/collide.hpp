// Where two convex shapes touch, how far apart they are, and when one that moves meets the other.
#pragma once

#include "geometry/convex.hpp"

namespace retick::detail {

struct Touch {
    struct Spot {
        Point at;              // from the second shape's position, half way between the surfaces
        std::int64_t distance; // negative for an overlap
        std::uint8_t feature;  // names the two corners, so that the next tick can find this spot again
    };

    Point normal{}; // from the first shape to the second
    std::size_t count = 0;
    std::array<Spot, 2> spots;
    std::int64_t error = 0; // how far off a distance may be

    [[nodiscard]] const Spot& deepest() const {
        return spots[count == 2 && spots[1].distance < spots[0].distance ? 1 : 0];
    }
    [[nodiscard]] bool overlaps() const { return count != 0 && deepest().distance < -error; }
};

inline constexpr std::int64_t any_distance = std::int64_t{1} << 62U;

/// `offset` leads from the position of `a` to that of `b`. Spots further apart than `margin` are left out. A
/// side of `a` is preferred to one of `b`, and a side to a corner, unless that makes more than `tolerance` of
/// difference.
void touch(const Convex& a, const Convex& b, Point offset, std::int64_t margin, std::int64_t tolerance,
           Touch& found);
[[nodiscard]] inline Touch touch(const Convex& a, const Convex& b, Point offset, std::int64_t margin,
                                 std::int64_t tolerance) {
    Touch found;
    touch(a, b, offset, margin, tolerance, found);
    return found;
}
/// The same, as if the first side of `a` were the only thing that can be touched.
[[nodiscard]] Touch touch_first_side(const Convex& a, const Convex& b, Point offset, std::int64_t margin);

/// Moves `b` until it is `gap` from `a`. The point is from the position of `a`. If it starts no further than
/// that, it hits only if it moves closer.
[[nodiscard]] std::optional<CastHit> sweep(const Convex& a, const Convex& b, Point offset, Vec2 translation,
                                           std::int64_t gap);
/// As `sweep` with no gap, but a start that overlaps is always a hit.
[[nodiscard]] std::optional<CastHit> cast_convex(const Convex& a, const Convex& b, Point offset,
                                                 Vec2 translation);

} // namespace retick::detail
