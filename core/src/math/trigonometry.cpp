// Sines, tangents and their inverses: each reduces its argument by symmetry, and sums a Taylor series.
#include "math/fixed_kernels.hpp"

#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

#include <bit>

namespace retick::detail {
namespace {

constexpr std::uint64_t pi_q62 = 0xc90f'daa2'2168'c235;
constexpr std::uint64_t tan_of_pi_over_8_q64 = 0x6a09'e667'f3bc'c909;

/// 1 / (2 pi) in Q96, as two words. So many bits leave even the largest angle exact to 2^-63 of a turn.
constexpr std::uint64_t turns_per_radian_high = 0x28be'60db;
constexpr std::uint64_t turns_per_radian_low = 0x9391'054a'7f09'd5f4;

/// For sin(x) / x and for cos(x), in x^2. They are accurate to 2^-41 up to pi / 4.
constexpr std::array sine_and_cosine_series{Series<7>{[](std::uint64_t k) { return factorial(2 * k + 1); }},
                                            Series<7>{[](std::uint64_t k) { return factorial(2 * k); }}};

/// For atan(x) / x, in x^2. It is accurate to 2^-41 up to tan(pi / 8).
constexpr Series<14> arctangent_series{nth_odd};

struct Sine {
    std::uint64_t absolute; // Q63
    bool negative;

    [[nodiscard]] Fixed rounded() const { return to_fixed(absolute, 63, negative); }
};

/// An angle's magnitude, as the nearest number of quarter turns and a remainder.
class ReducedAngle {
public:
    explicit ReducedAngle(Fixed angle) noexcept : negative_(angle < 0) {
        const std::uint64_t absolute = magnitude(angle.raw());
        const std::uint64_t turn_q64 =
            absolute * turns_per_radian_high + multiply_high(absolute, turns_per_radian_low);
        const auto remainder = static_cast<std::int64_t>(turn_q64 << 2);
        quarters_ = rounding_shift(turn_q64, 62);
        remainder_negative_ = remainder < 0;
        remainder_ = low_word(wide_product(magnitude(remainder), pi_q62) >> 63);
    }

    [[nodiscard]] Sine sine() const noexcept { return sine_at(quarters_, negative_); }
    [[nodiscard]] Sine cosine() const noexcept { return sine_at(quarters_ + 1, false); }

private:
    // Selects by index and by mask, as the quadrant cannot be predicted.
    [[nodiscard]] Sine sine_at(std::uint64_t quarters, bool negate) const noexcept {
        const std::uint64_t odd = quarters & 1;
        const std::uint64_t sum = sine_and_cosine_series[static_cast<std::size_t>(odd)].at_minus(
            multiply_high(remainder_, remainder_));
        const std::uint64_t flips = (quarters >> 1) ^ (std::uint64_t{remainder_negative_} & ~odd);
        return {multiply_high(sum, remainder_ | (0 - odd)), ((flips & 1) != 0) != negate};
    }

    bool negative_;
    bool remainder_negative_ = false;
    std::uint64_t quarters_ = 0;
    std::uint64_t remainder_ = 0; // Q64 radians, at most pi / 4
};

/// atan(small / large) in Q62. `large` is not zero.
std::uint64_t angle_in_octant(std::uint64_t small, std::uint64_t large) {
    const int shift = std::countl_zero(large);
    small = small << shift >> 1;
    large = large << shift >> 1;

    // The upper half of the octant is measured back from the diagonal.
    const bool upper = small > multiply_high(large, tan_of_pi_over_8_q64);
    const std::uint64_t slope = wide_quotient(UInt128{branchless_select(upper, large - small, small)} << 64,
                                              branchless_select(upper, large + small, large));
    const std::uint64_t angle =
        multiply_high(slope, arctangent_series.at_minus(multiply_high(slope, slope))) / 2;
    return branchless_select(upper, pi_q62 / 4 - angle, angle);
}

/// Both coordinates have the same scale, whatever it is.
Fixed angle_of(std::int64_t y, std::int64_t x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    const std::uint64_t rise = magnitude(y);
    const std::uint64_t run = magnitude(x);
    const bool steep = rise > run;
    const std::uint64_t in_octant =
        angle_in_octant(branchless_select(steep, run, rise), branchless_select(steep, rise, run));
    const std::uint64_t in_quadrant = branchless_select(steep, pi_q62 / 2 - in_octant, in_octant);
    return to_fixed(branchless_select(x < 0, pi_q62 - in_quadrant, in_quadrant), 62, y < 0);
}

/// The sides of a right triangle whose hypotenuse is 1, in Q48.
struct Legs {
    std::int64_t given;
    std::int64_t other;
};

Legs legs_from(Fixed leg) {
    const std::int64_t given = clamp(leg, -1, 1).raw() << 16;
    return {given,
            static_cast<std::int64_t>(nearest_sqrt((UInt128{1} << 96) - signed_product(given, given)))};
}

} // namespace
} // namespace retick::detail

namespace retick {

Fixed sin(Fixed angle) noexcept {
    return detail::ReducedAngle{angle}.sine().rounded();
}

Fixed cos(Fixed angle) noexcept {
    return detail::ReducedAngle{angle}.cosine().rounded();
}

Fixed tan(Fixed angle) noexcept {
    const detail::ReducedAngle reduced{angle};
    const detail::Sine sine = reduced.sine();
    const detail::Sine cosine = reduced.cosine();
    return Fixed::from_raw(
        detail::saturated_ratio(sine.absolute, cosine.absolute, sine.negative != cosine.negative));
}

Vec2 rotate(Vec2 v, Fixed angle) noexcept {
    const detail::ReducedAngle reduced{angle};
    const Vec2 sine_and_cosine{reduced.sine().rounded(), reduced.cosine().rounded()};
    return {cross(v, sine_and_cosine), dot(v, sine_and_cosine)};
}

Fixed atan2(Fixed y, Fixed x) noexcept {
    return detail::angle_of(y.raw(), x.raw());
}

Fixed asin(Fixed x) noexcept {
    const detail::Legs legs = detail::legs_from(x);
    return detail::angle_of(legs.given, legs.other);
}

Fixed acos(Fixed x) noexcept {
    const detail::Legs legs = detail::legs_from(x);
    return detail::angle_of(legs.other, legs.given);
}

} // namespace retick
