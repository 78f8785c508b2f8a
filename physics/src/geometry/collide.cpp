// The side along which two polygons are furthest apart is their nearest or their least deep feature, unless
// that is a pair of corners. With at most eight corners, trying each side is quicker than GJK, and has no
// degenerate cases.
#include "geometry/collide.hpp"

#include <cmath>

namespace retick::detail {
namespace {

/// Rounding may move a corner by this much.
constexpr std::int64_t rounding_slack = 4;

/// The float is only a first guess, so no compiler's flag can change the result.
std::int64_t whole_root(std::int64_t square) {
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
    while (root * root > square) {
        --root;
    }
    while ((root + 1) * (root + 1) <= square) {
        ++root;
    }
    return root;
}

/// A shape in the coordinates of one question.
struct Placed {
    Placed(const Convex& convex, Point position, int shift) : shape(convex), radius(convex.radius >> shift) {
        for (std::size_t i = 0; i < convex.count; ++i) {
            at[i] = (convex.corners[i].at + position) >> shift;
        }
    }

    const Convex& shape;
    std::int64_t radius;
    std::array<Point, max_corners> at;
};

struct Side {
    std::size_t index = 0;
    std::int64_t distance = -any_distance; // between the polygons, without their radii
};

/// It stops at a side that is further than `enough`.
Side furthest_side(const Placed& own, const Placed& other, std::int64_t enough) {
    Side best;
    for (std::size_t i = 0; own.shape.count > 1 && i < own.shape.count && best.distance <= enough; ++i) {
        const Point normal = own.shape.corners[i].normal;
        std::int64_t least = normal.x * other.at[0].x + normal.y * other.at[0].y;
        for (std::size_t j = 1; j < other.shape.count; ++j) {
            least = std::min(least, normal.x * other.at[j].x + normal.y * other.at[j].y);
        }
        const std::int64_t distance = (least - normal.x * own.at[i].x - normal.y * own.at[i].y) >> unit_bits;
        best = distance > best.distance ? Side{i, distance} : best;
    }
    return best;
}

/// One question. Its origin is the smaller shape's position, so that a ball on a long wall is touched exactly
/// below its centre.
class Question {
public:
    Question(const Convex& a, const Convex& b, Point offset, std::int64_t margin, Touch& answer)
        : shift_(shift_for(a.reach + b.reach + absolute(offset.x) + absolute(offset.y))),
          margin_(margin >> shift_), origin_(a.reach < b.reach ? -offset : Point{}),
          a_(a, -offset - origin_, shift_), b_(b, -origin_, shift_), touch_(answer) {
        answer.normal = {};
        answer.count = 0;
    }

    void general(std::int64_t tolerance) {
        tolerance >>= shift_;
        const std::int64_t enough = margin_ + radii();
        const Side of_a = furthest_side(a_, b_, enough);
        const Side of_b = of_a.distance <= enough ? furthest_side(b_, a_, enough) : of_a;
        if (of_b.distance > enough) {
            return;
        }
        const bool is_flipped = a_.shape.count == 1 || of_b.distance > of_a.distance + tolerance;
        const Side side = is_flipped ? of_b : of_a;
        if (a_.shape.count + b_.shape.count == 2) {
            touch_corners(any_distance);
            return finish();
        }
        clip(is_flipped, side.index);
        const std::int64_t nearest = touch_.count != 0 ? touch_.deepest().distance + radii() : any_distance;
        if (touch_.count == 0 ||
            (side.distance > -rounding_slack && nearest > side.distance + tolerance + rounding_slack)) {
            touch_corners(nearest - tolerance);
        }
        if (side.distance < -rounding_slack &&
            nearest == any_distance) { // they overlap, though not over that side
            touch_.normal =
                is_flipped ? -b_.shape.corners[side.index].normal : a_.shape.corners[side.index].normal;
            touch_.spots[0].distance = side.distance - radii();
        }
        finish();
    }

    void first_side() {
        clip(false, 0);
        finish();
    }

private:
    [[nodiscard]] std::int64_t radii() const { return a_.radius + b_.radius; }

    /// Finds the part of the other shape's facing side that lies over a side of `a`, or if flipped of `b`.
    void clip(bool is_flipped, std::size_t side) {
        const Placed& own = is_flipped ? b_ : a_;
        const Placed& other = is_flipped ? a_ : b_;
        const Point normal = own.shape.corners[side].normal;
        const Point tangent = tangent_of(normal);
        std::size_t facing = 0;
        std::int64_t most_opposed = any_distance;
        for (std::size_t i = 0; other.shape.count > 1 && i < other.shape.count; ++i) {
            const std::int64_t alike = along(normal, other.shape.corners[i].normal);
            facing = alike < most_opposed ? i : facing;
            most_opposed = std::min(alike, most_opposed);
        }
        struct End {
            Point at;
            std::int64_t travel, height;
            std::size_t corner;
        };
        const auto end_at = [&](std::size_t corner) {
            const Point from_start = other.at[corner] - own.at[side];
            return End{other.at[corner], along(tangent, from_start), along(normal, from_start), corner};
        };
        End low = end_at(other.shape.next(facing));
        End high = end_at(facing);
        if (high.travel < low.travel) {
            std::swap(low, high);
        }
        const std::int64_t length = along(tangent, own.at[own.shape.next(side)] - own.at[side]);
        touch_.normal = is_flipped ? -normal : normal;
        touch_.count = 0;
        if (high.travel < -rounding_slack || low.travel > length + rounding_slack) {
            return;
        }
        const auto add = [&](End end, std::int64_t travel, std::size_t own_corner) {
            if (travel != end.travel && high.travel != low.travel) {
                const std::int64_t height = low.height + (high.height - low.height) * (travel - low.travel) /
                                                             (high.travel - low.travel);
                end.at = end.at + times(tangent, travel - end.travel) + times(normal, height - end.height);
                end.height = height;
            }
            const std::int64_t distance = end.height - radii();
            touch_.spots[touch_.count++] = {end.at - times(normal, other.radius + distance / 2), distance,
                                            is_flipped ? feature(end.corner, own_corner)
                                                       : feature(own_corner, end.corner)};
        };
        add(low, std::min(std::max<std::int64_t>(low.travel, 0), high.travel), side);
        if (other.shape.count > 1) {
            add(high, std::max(std::min(high.travel, length), low.travel), own.shape.next(side));
        }
    }

    /// Takes the nearest two corners, if they are less than `limit` apart.
    void touch_corners(std::int64_t limit) {
        std::size_t of_a = 0;
        std::size_t of_b = 0;
        std::int64_t least = INT64_MAX;
        for (std::size_t i = 0; i < a_.shape.count; ++i) {
            for (std::size_t j = 0; j < b_.shape.count; ++j) {
                const Point apart = b_.at[j] - a_.at[i];
                if (const std::int64_t square = apart.x * apart.x + apart.y * apart.y; square < least) {
                    least = square;
                    of_a = i;
                    of_b = j;
                }
            }
        }
        const std::int64_t wanted = std::min(limit - 1, margin_ + radii());
        if (wanted < 0 ||
            (wanted < 2 * unit_length && least > wanted * wanted + 2 * wanted && touch_.count != 0)) {
            return;
        }
        const Point apart = b_.at[of_b] - a_.at[of_a];
        const int room = std::max(unit_bits - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(
                                                  absolute(apart.x) | absolute(apart.y)))),
                                  0);
        const std::int64_t length = whole_root(least << 2 * room);
        // Corners that meet have no direction of their own.
        if (length >> room > rounding_slack) {
            touch_.normal = {(apart.x << (room + unit_bits)) / length,
                             (apart.y << (room + unit_bits)) / length};
        } else if (touch_.normal == Point{}) {
            touch_.normal = {0, unit_length};
        }
        const std::int64_t distance = (length >> room) - radii();
        const Point at = a_.shape.reach < b_.shape.reach
                             ? a_.at[of_a] + times(touch_.normal, a_.radius + distance / 2)
                             : b_.at[of_b] - times(touch_.normal, b_.radius + distance / 2);
        touch_.count = 1;
        touch_.spots[0] = {at, distance, feature(of_a, of_b)};
    }

    static std::uint8_t feature(std::size_t of_a, std::size_t of_b) {
        return static_cast<std::uint8_t>(1 + of_a * max_corners + of_b);
    }

    void finish() {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < touch_.count; ++i) {
            if (const Touch::Spot& spot = touch_.spots[i]; spot.distance <= margin_) {
                touch_.spots[kept++] = {(spot.at << shift_) + origin_, spot.distance << shift_, spot.feature};
            }
        }
        touch_.count = kept;
        touch_.error = 2 * rounding_slack << shift_;
    }

    int shift_;
    std::int64_t margin_;
    Point origin_; // from the position of `b`
    Placed a_;
    Placed b_;
    Touch& touch_;
};

/// Conservative advancement: no point of `b` can reach `a` before it has crossed the line between them.
std::optional<CastHit> advance(const Convex& a, const Convex& b, Point offset, Vec2 translation,
                               std::int64_t gap, bool hits_from_inside) {
    constexpr int most_steps = 40;
    Fixed fraction;
    for (int step = 0;; ++step) {
        const Point moved = offset + raw_point(translation * fraction);
        const Touch nearest = touch(a, b, moved, any_distance, 0);
        const Touch::Spot& spot = nearest.deepest();
        const Vec2 normal = from_direction(nearest.normal);
        const Fixed approach = -dot(normal, translation);
        const Fixed room = Fixed::from_raw(spot.distance - gap - nearest.error);
        const bool is_there = room.raw() <= nearest.error;
        const bool is_inside = step == 0 && hits_from_inside && nearest.overlaps();
        // A move along the surface seems to approach it by the rounding of the normal.
        if (!is_inside && !(is_there && step != 0) &&
            (approach.raw() <= ((abs(translation.x) + abs(translation.y)).raw() >> 28) ||
             room > approach * (1 - fraction))) {
            return std::nullopt;
        }
        const Fixed further = is_there ? 0 : room / approach - Fixed::epsilon();
        if (further <= 0 || step == most_steps) {
            return CastHit{from_raw(moved + spot.at) - normal * Fixed::from_raw(spot.distance / 2), normal,
                           fraction};
        }
        fraction += further;
    }
}

} // namespace

void touch(const Convex& a, const Convex& b, Point offset, std::int64_t margin, std::int64_t tolerance,
           Touch& found) {
    Question{a, b, offset, margin, found}.general(tolerance);
}

Touch touch_first_side(const Convex& a, const Convex& b, Point offset, std::int64_t margin) {
    Touch found;
    Question{a, b, offset, margin, found}.first_side();
    return found;
}

std::optional<CastHit> sweep(const Convex& a, const Convex& b, Point offset, Vec2 translation,
                             std::int64_t gap) {
    return advance(a, b, offset, translation, gap, false);
}

std::optional<CastHit> cast_convex(const Convex& a, const Convex& b, Point offset, Vec2 translation) {
    return advance(a, b, offset, translation, 0, true);
}

} // namespace retick::detail
