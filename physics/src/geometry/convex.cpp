#include "geometry/convex.hpp"

#include <retick/core/fixed_text.hpp>

#include <vector>

namespace retick {
namespace detail {
namespace {

Error bad_shape(const std::string& problem) {
    return {ErrorCode::invalid_argument, problem};
}

Result<> check_sizes(const Shape& shape) {
    if (shape.radius < 0 || shape.radius > largest_size) {
        return bad_shape("its radius is " + to_string(shape.radius) + ", and must be from 0 to 16384");
    }
    for (const Vec2 corner : shape.hull.corners) {
        if (max(abs(corner.x), abs(corner.y)) > largest_size) {
            return bad_shape("its corner (" + to_string(corner.x) + ", " + to_string(corner.y) +
                             ") is more than 16384 from its origin");
        }
    }
    return shape.hull.corners.empty() ? bad_shape("it has no corner, or a negative size") : Result<>{};
}

Fixed rough_length(Vec2 v) {
    return v.x == 0 || v.y == 0 ? abs(v.x + v.y) : length(v);
}

/// Sums of the area, and of its first and second moments about the origin.
struct Moments {
    Fixed area;
    Vec2 first;
    Fixed second;

    /// `own_first` and `own_second` are about `at`.
    void add(Vec2 at, Fixed own_area, Vec2 own_first, Fixed own_second) {
        area += own_area;
        first += own_first + at * own_area;
        second += own_second + 2 * dot(at, own_first) + own_area * dot(at, at);
    }
};

} // namespace

std::pair<Vec2, Vec2> Convex::extents() const {
    Point low = corners[0].at;
    Point high = low;
    for (std::size_t i = 1; i < count; ++i) {
        low = {std::min(low.x, corners[i].at.x), std::min(low.y, corners[i].at.y)};
        high = {std::max(high.x, corners[i].at.x), std::max(high.y, corners[i].at.y)};
    }
    return {from_raw(low - Point{radius, radius}), from_raw(high + Point{radius, radius})};
}

Fixed Convex::thickness() const {
    Fixed least = count < 3 ? 0 : Fixed::max();
    for (std::size_t i = 0; count >= 3 && i < count; ++i) {
        least = min(least, dot(from_direction(corners[i].normal), from_raw(corners[i].at - centre)));
    }
    return least + Fixed::from_raw(radius);
}

Result<> make_convex(const Shape& shape, Convex& convex) {
    if (Result<> checked = check_sizes(shape); !checked) {
        return checked;
    }
    const std::span<const Vec2> given = shape.hull.corners;
    Fixed area;
    for (std::size_t i = 2; i < given.size(); ++i) {
        area += cross(given[i - 1] - given[0], given[i] - given[0]);
    }
    const auto corner = [&](std::size_t i) { return given[area < 0 ? given.size() - 1 - i : i]; };
    convex.count = given.size();
    convex.radius = shape.radius.raw();
    Fixed reach;
    Point sum{};
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Vec2 edge = corner(convex.next(i)) - corner(i);
        if (given.size() > 1 && is_shorter(edge, Vec2{smallest_size, 0})) {
            return bad_shape("two of its corners are less than 1/1024 apart");
        }
        const Vec2 normal = edge.x == 0 || edge.y == 0 ? Vec2{edge.y > 0   ? 1
                                                              : edge.y < 0 ? -1
                                                                           : 0,
                                                              edge.x > 0   ? -1
                                                              : edge.x < 0 ? 1
                                                                           : 0}
                                                       : normalise(Vec2{edge.y, -edge.x});
        const auto is_outside = [&](Vec2 other) {
            return dot(normal, other - corner(i)) > smallest_size / 16;
        };
        if (std::any_of(given.begin(), given.end(), is_outside) || (given.size() > 2 && area == 0)) {
            return bad_shape(
                "its corners do not make a convex polygon in this order. Use hull_around, or several parts");
        }
        convex.corners[i] = {raw_point(corner(i)), to_direction(normal)};
        reach = max(reach, rough_length(corner(i)));
        sum = sum + convex.corners[i].at;
    }
    convex.reach = (reach + shape.radius).raw() + 1;
    convex.centre = {sum.x / std::ssize(given), sum.y / std::ssize(given)};
    return {};
}

Convex convex_of(const Shape& shape, Fixed angle) {
    if (shape.hull.corners.size() == 1 && shape.hull.corners[0] == Vec2{} && shape.radius >= 0 &&
        shape.radius <= largest_size) {
        return circle_at({}, shape.radius.raw());
    }
    Convex convex;
    if (const Result<> made = make_convex(shape, convex); !made) {
        fail("a shape is not valid: " + made.error().message);
    }
    turn_convex(convex, angle, convex);
    return convex;
}

Convex circle_at(Point centre, std::int64_t radius) {
    Convex circle;
    circle.count = 1;
    circle.radius = radius;
    circle.reach = absolute(centre.x) + absolute(centre.y) + radius + 1;
    circle.centre = centre;
    circle.corners[0] = {centre, {}};
    return circle;
}

void turn_convex(const Convex& convex, Fixed angle, Convex& turned) {
    turned.count = convex.count;
    turned.radius = convex.radius;
    turned.reach = convex.reach;
    if (angle == 0 || (convex.count == 1 && convex.corners[0].at == Point{})) {
        turned.centre = convex.centre;
        for (std::size_t i = 0; i < convex.count; ++i) {
            turned.corners[i] = convex.corners[i];
        }
        return;
    }
    const Point heading = to_direction(rotate(Vec2{1, 0}, angle));
    const auto turn = [heading](Point p) {
        return Point{heading.x * p.x - heading.y * p.y + unit_length / 2,
                     heading.y * p.x + heading.x * p.y + unit_length / 2} >>
               unit_bits;
    };
    const int shift = shift_for(convex.reach);
    turned.centre = turn(convex.centre >> shift) << shift;
    for (std::size_t i = 0; i < convex.count; ++i) {
        turned.corners[i] = {turn(convex.corners[i].at >> shift) << shift, turn(convex.corners[i].normal)};
    }
}

/// It adds up the polygon's triangles, a rectangle on each edge and a sector at each corner, in units of the
/// shape's size.
MassProperties convex_mass(const Convex& convex, Fixed density) {
    const Fixed radius = Fixed::from_raw(convex.radius);
    if (convex.count == 1) {
        return {pi * radius * radius * density, from_raw(convex.centre), radius * radius / 2};
    }
    const auto [low, high] = convex.extents();
    const Fixed size = max(high.x - low.x, high.y - low.y) / 16;
    const Fixed r = radius / size;
    const auto corner = [&](std::size_t i) { return from_raw(convex.corners[i].at - convex.centre) / size; };
    Moments sum;
    for (std::size_t i = 0; i < convex.count; ++i) {
        const Vec2 a = corner(i);
        const Vec2 b = corner(convex.next(i));
        const Fixed triangle = cross(a, b) / 2;
        sum.add({}, triangle, (a + b) * triangle / 3, triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6);
        if (r != 0) {
            const Vec2 normal = from_direction(convex.corners[i].normal);
            const Vec2 after = from_direction(convex.corners[convex.next(i)].normal);
            const Fixed side = length(b - a);
            sum.add((a + b + normal * r) / 2, side * r, {}, side * r * (side * side + r * r) / 12);
            const Fixed angle = abs(atan2(cross(normal, after), dot(normal, after)));
            sum.add(b, angle * r * r / 2, Vec2{after.y - normal.y, normal.x - after.x} * (r * r * r / 3),
                    angle * r * r * r * r / 4);
        }
    }
    if (sum.area <= 0) {
        return {0, from_raw(convex.centre), size * size * dot(corner(0), corner(0)) / 3};
    }
    const Vec2 centre = sum.first / sum.area;
    return {sum.area * size * size * density, from_raw(convex.centre) + centre * size,
            (sum.second / sum.area - dot(centre, centre)) * size * size};
}

} // namespace detail

Shape::Shape(Box box) : radius(box.radius) {
    if (box.size.x < 0 || box.size.y < 0) {
        hull.corners.clear();
        return;
    }
    const auto half_of = [&](Fixed side) {
        const Fixed half = Fixed::from_raw(side.raw() / 2) - radius;
        return half < detail::smallest_size / 2 ? 0 : half;
    };
    const Vec2 half{half_of(box.size.x), half_of(box.size.y)};
    if (half.x != 0 && half.y != 0) {
        hull.corners = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
    } else if (half != Vec2{}) {
        hull.corners = {-half, half};
    }
}

Result<> check(const Shape& shape) {
    detail::Convex convex;
    return make_convex(shape, convex);
}

// Andrew's monotone chain.
Result<Hull> hull_around(std::span<const Vec2> points) {
    std::vector<Vec2> sorted{points.begin(), points.end()};
    std::sort(sorted.begin(), sorted.end(),
              [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    std::vector<Vec2> ring;
    for (int half = 0; half < 2 && !sorted.empty(); ++half) {
        const std::size_t first = ring.size();
        for (const Vec2 point : sorted) {
            while (ring.size() >= first + 2 &&
                   cross(ring.back() - ring.end()[-2], point - ring.back()) <= 0) {
                ring.pop_back();
            }
            ring.push_back(point);
        }
        std::reverse(sorted.begin(), sorted.end());
    }
    const auto are_close = [](Vec2 a, Vec2 b) { return is_shorter(a - b, Vec2{detail::smallest_size, 0}); };
    ring.erase(std::unique(ring.begin(), ring.end(), are_close), ring.end());
    while (ring.size() > 1 && are_close(ring.back(), ring.front())) {
        ring.pop_back();
    }
    if (ring.size() > max_corners) {
        return Error{ErrorCode::too_large,
                     "the hull has " + std::to_string(ring.size()) + " corners, and the limit is 8"};
    }
    Hull hull;
    hull.corners.append(ring);
    const Result<> checked = check(hull);
    return checked ? Result<Hull>{hull} : checked.error();
}

} // namespace retick
