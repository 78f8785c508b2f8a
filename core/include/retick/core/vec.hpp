// Vectors of fixed-point numbers, in two and three dimensions.
//
// The operators act on each coordinate as those of Fixed do. The functions use 128-bit intermediate
// values, so they overflow only if the result itself is out of range, and then they saturate.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/fixed.hpp>

namespace retick {

struct Vec2 {
    Fixed x, y;

    friend constexpr Vec2 operator-(Vec2 v) noexcept { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Fixed k) noexcept { return {v.x * k, v.y * k}; }
    friend constexpr Vec2 operator*(Fixed k, Vec2 v) noexcept { return v * k; }
    friend constexpr Vec2 operator/(Vec2 v, Fixed k) noexcept { return {v.x / k, v.y / k}; }

    constexpr Vec2& operator+=(Vec2 other) noexcept { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) noexcept { return *this = *this - other; }
    constexpr Vec2& operator*=(Fixed k) noexcept { return *this = *this * k; }
    constexpr Vec2& operator/=(Fixed k) noexcept { return *this = *this / k; }

    friend constexpr bool operator==(Vec2, Vec2) = default;
};

struct Vec3 {
    Fixed x, y, z;

    friend constexpr Vec3 operator-(Vec3 v) noexcept { return {-v.x, -v.y, -v.z}; }
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) noexcept { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) noexcept { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, Fixed k) noexcept { return {v.x * k, v.y * k, v.z * k}; }
    friend constexpr Vec3 operator*(Fixed k, Vec3 v) noexcept { return v * k; }
    friend constexpr Vec3 operator/(Vec3 v, Fixed k) noexcept { return {v.x / k, v.y / k, v.z / k}; }

    constexpr Vec3& operator+=(Vec3 other) noexcept { return *this = *this + other; }
    constexpr Vec3& operator-=(Vec3 other) noexcept { return *this = *this - other; }
    constexpr Vec3& operator*=(Fixed k) noexcept { return *this = *this * k; }
    constexpr Vec3& operator/=(Fixed k) noexcept { return *this = *this / k; }

    friend constexpr bool operator==(Vec3, Vec3) = default;
};

RETICK_STRUCT(retick::Vec2, x, y);
RETICK_STRUCT(retick::Vec3, x, y, z);

namespace detail {

constexpr UInt128 exact_product(Fixed a, Fixed b) noexcept {
    return signed_product(a.raw(), b.raw());
}

} // namespace detail

[[nodiscard]] constexpr Fixed dot(Vec2 a, Vec2 b) noexcept {
    using detail::exact_product;
    return Fixed::from_raw(detail::saturated_sum(exact_product(a.x, b.x), exact_product(a.y, b.y)));
}

[[nodiscard]] constexpr Fixed dot(Vec3 a, Vec3 b) noexcept {
    using detail::exact_product;
    return Fixed::from_raw(
        detail::saturated_sum(exact_product(a.x, b.x), exact_product(a.y, b.y), exact_product(a.z, b.z)));
}

/// Positive if `b` is turned from `a` as the y axis is from the x axis.
[[nodiscard]] constexpr Fixed cross(Vec2 a, Vec2 b) noexcept {
    using detail::exact_product;
    return Fixed::from_raw(detail::saturated_sum(exact_product(a.x, b.y), 0 - exact_product(a.y, b.x)));
}

[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) noexcept {
    return {cross(Vec2{a.y, a.z}, Vec2{b.y, b.z}), cross(Vec2{a.z, a.x}, Vec2{b.z, b.x}),
            cross(Vec2{a.x, a.y}, Vec2{b.x, b.y})};
}

/// It saturates from a length of 46341. To compare two lengths, use `is_shorter`.
[[nodiscard]] constexpr Fixed length_squared(Vec2 v) noexcept {
    return dot(v, v);
}

[[nodiscard]] constexpr Fixed length_squared(Vec3 v) noexcept {
    return dot(v, v);
}

/// Compares two lengths exactly, whatever they are. It is much cheaper than `length`.
[[nodiscard]] constexpr bool is_shorter(Vec3 a, Vec3 b) noexcept {
    using detail::exact_product;
    return exact_product(a.x, a.x) + exact_product(a.y, a.y) + exact_product(a.z, a.z) <
           exact_product(b.x, b.x) + exact_product(b.y, b.y) + exact_product(b.z, b.z);
}

[[nodiscard]] constexpr bool is_shorter(Vec2 a, Vec2 b) noexcept {
    return is_shorter(Vec3{a.x, a.y, 0}, Vec3{b.x, b.y, 0});
}

/// In range whenever each coordinate is within ±2^30.
[[nodiscard]] Fixed length(Vec2 v) noexcept;
[[nodiscard]] Fixed length(Vec3 v) noexcept;

/// The vector of length 1 along `v`, however short or long that is. The zero vector stays zero.
[[nodiscard]] Vec2 normalise(Vec2 v) noexcept;
[[nodiscard]] Vec3 normalise(Vec3 v) noexcept;

/// Turns `v` about the origin, from the x axis towards the y axis. `rotate({1, 0}, angle)` is a heading.
[[nodiscard]] Vec2 rotate(Vec2 v, Fixed angle) noexcept;

/// The angle from the x axis to `v`, from -pi to pi. That of the zero vector is 0.
[[nodiscard]] Fixed angle_of(Vec2 v) noexcept;

/// Exactly `a` at 0 and `b` at 1. Other values of `t` extrapolate.
[[nodiscard]] Vec2 lerp(Vec2 a, Vec2 b, Fixed t) noexcept;

/// `v` itself if it is no longer than `limit`, and else the vector along it that is. A negative limit counts
/// as 0.
[[nodiscard]] Vec2 clamp_length(Vec2 v, Fixed limit) noexcept;

/// `v` after it bounces off a surface. `normal` may have any length; with the zero vector, `v` stays as it
/// is.
[[nodiscard]] Vec2 reflect(Vec2 v, Vec2 normal) noexcept;

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Vec3 v) {
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

} // namespace retick
