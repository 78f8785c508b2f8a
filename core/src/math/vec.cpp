#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

namespace retick {

Fixed angle_of(Vec2 v) noexcept {
    return atan2(v.y, v.x);
}

Vec2 lerp(Vec2 a, Vec2 b, Fixed t) noexcept {
    return {lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

Vec2 clamp_length(Vec2 v, Fixed limit) noexcept {
    const Vec2 longest{max(limit, 0), 0};
    if (!is_shorter(longest, v)) {
        return v;
    }
    Vec2 result = normalise(v) * longest.x;
    // Rounding may leave it a few steps too long, and then clamping it again would change it.
    for (Fixed shorter = longest.x; is_shorter(longest, result); result = normalise(v) * shorter) {
        shorter -= Fixed::from_raw(1 + (shorter.raw() >> Fixed::fraction_bits));
    }
    return result;
}

Vec2 reflect(Vec2 v, Vec2 normal) noexcept {
    const Vec2 unit = normalise(normal);
    const Vec2 along = unit * dot(v, unit);
    return v - along - along;
}

} // namespace retick
