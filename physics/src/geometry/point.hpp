// The integers that collision is computed in.
//
// A direction has 30 fraction bits. Lengths are those of Fixed, shifted right until all that one question
// involves fits 30 bits too. So each product is one of 64 bits, on every platform, and is as precise for
// pixels as for metres.
#pragma once

#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

#include <algorithm>
#include <bit>

namespace retick::detail {

struct Point {
    std::int64_t x, y;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator>>(Point a, int shift) { return {a.x >> shift, a.y >> shift}; }
    friend constexpr Point operator<<(Point a, int shift) { return {a.x << shift, a.y << shift}; }
    friend constexpr bool operator==(Point, Point) = default;
};

inline constexpr int unit_bits = 30;
inline constexpr std::int64_t unit_length = std::int64_t{1} << unit_bits;

constexpr std::int64_t absolute(std::int64_t value) {
    return value < 0 ? -value : value;
}
/// The part of `v` that lies along a direction.
constexpr std::int64_t along(Point direction, Point v) {
    return (direction.x * v.x + direction.y * v.y) >> unit_bits;
}
constexpr Point times(Point direction, std::int64_t length) {
    return Point{direction.x * length, direction.y * length} >> unit_bits;
}
/// The direction of an edge, from its outward normal.
constexpr Point tangent_of(Point normal) {
    return {-normal.y, normal.x};
}
/// How far right lengths up to this one must be shifted.
constexpr int shift_for(std::int64_t length) {
    return std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(length))) - unit_bits, 0);
}

/// Far enough within 64 bits for a few to be added.
constexpr Point raw_point(Vec2 v) {
    constexpr std::int64_t most = std::int64_t{1} << 60U;
    return {std::clamp(v.x.raw(), -most, most), std::clamp(v.y.raw(), -most, most)};
}
constexpr Vec2 from_raw(Point p) {
    return {Fixed::from_raw(p.x), Fixed::from_raw(p.y)};
}
constexpr Vec2 from_direction(Point direction) {
    return from_raw(direction << (Fixed::fraction_bits - unit_bits));
}
/// `unit` has a length of 1.
constexpr Point to_direction(Vec2 unit) {
    return Point{unit.x.raw() + 2, unit.y.raw() + 2} >> (Fixed::fraction_bits - unit_bits);
}

} // namespace retick::detail
