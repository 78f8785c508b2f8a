// The small functions of Vec2, against the same formulas in long double.
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#include <gtest/gtest.h>

#include <complex>

namespace vec_helpers_test {

using namespace retick;
using Point = std::complex<long double>;

Point exact(Vec2 v) {
    return Point(static_cast<long double>(v.x.raw()), static_cast<long double>(v.y.raw())) / 0x1p32L;
}

TEST(Vec2Helpers, AgreeWithTheirFormulasAtEverySize) {
    Random random{3};
    for (int i = 0; i < 3000; ++i) {
        const Fixed size = Fixed::from_raw(std::int64_t{1} << random.between(8, 60));
        const auto any = [&] {
            const Fixed x = random.between(-size, size);
            return Vec2{x, random.between(-size, size)};
        };
        const Vec2 a = any();
        const Vec2 b = any();
        const Fixed t = random.fraction();
        const long double slack = (4 + 8 * std::abs(exact(a))) * 0x1p-32L;
        EXPECT_LE(std::abs(exact(lerp(a, b, t)) - (exact(a) + (exact(b) - exact(a)) * exact({t, 0}))),
                  0x1p-31L);
        EXPECT_NEAR(angle_of(a).to_double(), static_cast<double>(std::arg(exact(a))), 1e-8);
        const Point normal = exact(b) / std::abs(exact(b));
        EXPECT_LE(std::abs(exact(reflect(a, b)) + std::conj(exact(a)) * normal * normal), slack);

        const Fixed limit = size * t;
        const Vec2 clamped = clamp_length(a, limit);
        EXPECT_FALSE(is_shorter(Vec2{limit, 0}, clamped));
        EXPECT_LE(std::abs(exact(clamped) -
                           exact(a) * std::min(1.0L, exact({limit, 0}).real() / std::abs(exact(a)))),
                  slack);
    }
}

TEST(Vec2Helpers, AreExactWhereAGameCountsOnIt) {
    EXPECT_EQ(clamp_length({3, 4}, 5), (Vec2{3, 4}));
    EXPECT_EQ(clamp_length({0, -9}, 2), (Vec2{0, -2}));
    EXPECT_EQ(clamp_length({3, 4}, -1), Vec2{});
    EXPECT_FALSE(is_shorter(Vec2{Fixed::max(), 0}, clamp_length({Fixed::min(), Fixed::min()}, Fixed::max())));
    EXPECT_EQ(reflect({0.1_fx, -7}, {0, 30}), (Vec2{0.1_fx, 7}));
    EXPECT_EQ(reflect({1, 2}, {}), (Vec2{1, 2}));
    EXPECT_EQ(angle_of({}), 0);
}

} // namespace vec_helpers_test
