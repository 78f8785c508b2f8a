// The integers that navigation is computed in: places and moves on the grid, in small parts of a cell.
#pragma once

#include <retick/core/cell.hpp>

#include <algorithm>
#include <cmath>

namespace retick::detail {

inline constexpr int spot_bits = 18;
/// The side of a cell, and the length of a direction.
inline constexpr std::int64_t one_cell = std::int64_t{1} << spot_bits;

/// The float is only a first guess, so no compiler's flag can change the result.
inline std::int64_t floor_root(std::int64_t square) {
    auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
    root -= root * root > square ? 1 : 0;
    return root + ((root + 1) * (root + 1) <= square ? 1 : 0);
}

struct Spot {
    std::int64_t x = 0, y = 0;

    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Spot operator-(Spot a) { return {-a.x, -a.y}; }
    friend constexpr Spot operator/(Spot a, std::int64_t by) { return {a.x / by, a.y / by}; }
    friend constexpr bool operator==(Spot, Spot) = default;

    [[nodiscard]] constexpr Cell cell() const {
        return {static_cast<std::int32_t>(x >> spot_bits), static_cast<std::int32_t>(y >> spot_bits)};
    }
    [[nodiscard]] constexpr std::int64_t square() const { return x * x + y * y; }
    [[nodiscard]] std::int64_t length() const { return floor_root(square()); }
    [[nodiscard]] constexpr bool is_within(std::int64_t distance) const {
        return square() <= distance * distance;
    }
    /// A quarter turn from the x axis towards the y axis.
    [[nodiscard]] constexpr Spot turned() const { return {-y, x}; }
    /// It takes its own length, which is not 0.
    [[nodiscard]] constexpr Spot direction(std::int64_t own_length) const {
        constexpr std::int64_t more = std::int64_t{1} << 40U;
        const std::int64_t inverse = one_cell * more / own_length + 1;
        return {x * inverse / more, y * inverse / more};
    }
    /// These two are for a direction.
    [[nodiscard]] constexpr Spot times(std::int64_t distance) const {
        return {x * distance / one_cell, y * distance / one_cell};
    }
    [[nodiscard]] constexpr std::int64_t part_of(Spot other) const {
        return (x * other.x + y * other.y) / one_cell;
    }

    [[nodiscard]] Spot limited_to(std::int64_t most) const {
        return is_within(most) ? *this : direction(length()).times(most);
    }
};

constexpr Cell operator+(Cell a, Cell b) {
    return {a.x + b.x, a.y + b.y};
}
/// How many steps, straight or diagonal, lead from one to the other.
constexpr std::int32_t steps_between(Cell a, Cell b) {
    return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y});
}

/// Adds a number to a hash.
constexpr std::uint64_t stirred(std::uint64_t hash, std::int64_t number) {
    const std::uint64_t product = (hash + static_cast<std::uint64_t>(number) + 1) * 0x9E37'79B9'7F4A'7C15U;
    return product ^ product >> 29U;
}

} // namespace retick::detail
