// Boxes along the axes, which only ever rule collisions out.
#pragma once

#include "geometry/convex.hpp"

namespace retick::detail {

/// In 1024ths of a unit, rounded outwards. Past two million units it saturates.
struct Bounds {
    std::int32_t left, top, right, bottom;

    [[nodiscard]] static constexpr std::int32_t coarse(Fixed value, int outwards) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>((value.raw() >> 22) + outwards, INT32_MIN, INT32_MAX));
    }
    [[nodiscard]] static constexpr Bounds between(Vec2 low, Vec2 high) {
        return {coarse(low.x, -1), coarse(low.y, -1), coarse(high.x, 2), coarse(high.y, 2)};
    }
    [[nodiscard]] static Bounds around(const Convex& shape, Vec2 position, Fixed margin = 0) {
        const auto [low, high] = shape.extents();
        return between(position + low - Vec2{margin, margin}, position + high + Vec2{margin, margin});
    }

    [[nodiscard]] constexpr Vec2 low() const { return from_raw(Point{left, top} << 22); }
    [[nodiscard]] constexpr Vec2 high() const { return from_raw(Point{right, bottom} << 22); }
    /// These two are twice as large as their names say.
    [[nodiscard]] constexpr Point centre() const {
        return {std::int64_t{left} + right, std::int64_t{top} + bottom};
    }
    [[nodiscard]] constexpr Point half_size() const {
        return {std::int64_t{right} - left, std::int64_t{bottom} - top};
    }
    [[nodiscard]] constexpr std::int64_t girth() const { return half_size().x + half_size().y; }

    [[nodiscard]] constexpr bool overlaps(Bounds other) const {
        return static_cast<bool>(int{left <= other.right} & int{other.left <= right} &
                                 int{top <= other.bottom} & int{other.top <= bottom});
    }
    [[nodiscard]] constexpr bool contains(Bounds other) const { return joined(other) == *this; }
    [[nodiscard]] constexpr Bounds joined(Bounds other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] constexpr Bounds moved(Vec2 by) const { return between(low() + by, high() + by); }
    [[nodiscard]] constexpr Bounds swept(Vec2 by) const { return joined(moved(by)); }
    [[nodiscard]] constexpr Bounds grown(Fixed by) const {
        return between(low() - Vec2{by, by}, high() + Vec2{by, by});
    }

    friend constexpr bool operator==(Bounds, Bounds) = default;
};

/// All that some bounds pass over as they move.
class SweptBounds {
public:
    SweptBounds(Bounds start, Vec2 translation)
        : start_(start), translation_(translation), reach_(start.swept(translation)),
          direction_(to_direction(normalise(translation)) >> 2) {
        width_ = width_of(start) + ((4 + (reach_.girth() >> 26)) << (unit_bits - 2));
    }

    [[nodiscard]] Bounds start() const { return start_; }
    [[nodiscard]] Vec2 translation() const { return translation_; }
    /// Nothing later than this is of interest.
    [[nodiscard]] Fixed fraction() const { return fraction_; }
    void end_at(Fixed fraction) {
        fraction_ = fraction;
        reach_ = start_.swept(translation_ * fraction);
    }

    [[nodiscard]] bool meets(Bounds other) const {
        const Point apart = other.centre() - start_.centre();
        return reach_.overlaps(other) &&
               absolute(direction_.x * apart.y - direction_.y * apart.x) <= width_ + width_of(other);
    }
    /// It is less for what the path meets sooner.
    [[nodiscard]] std::int64_t rank(Bounds other) const {
        return direction_.x * other.centre().x + direction_.y * other.centre().y;
    }

private:
    [[nodiscard]] std::int64_t width_of(Bounds bounds) const {
        return absolute(direction_.x) * bounds.half_size().y + absolute(direction_.y) * bounds.half_size().x;
    }

    Bounds start_;
    Vec2 translation_;
    Fixed fraction_ = 1;
    Bounds reach_;
    Point direction_; // with 28 fraction bits
    std::int64_t width_;
};

} // namespace retick::detail
