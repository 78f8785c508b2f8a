// Vectors against exact arithmetic. accuracy_test.cpp measures `normalise` and `rotate`.
#include "samples.hpp"

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

#include <sstream>

namespace vec_test {

using namespace retick;
using namespace samples;
__extension__ using Unsigned = unsigned __int128;

Exact times(Fixed a, Fixed b) {
    return Exact{a.raw()} * b.raw();
}

/// Sums whole steps and what is left apart, as three products can overflow 128 bits.
Fixed rounded_sum(std::initializer_list<Exact> products) {
    Exact steps = 0;
    Exact rest = 0;
    for (const Exact product : products) {
        steps += product / one;
        rest += product % one;
    }
    return saturated(nearest_quotient(std::clamp(steps, -one * one, one * one) * one + rest, one));
}

/// Finds the root bit by bit.
Fixed exact_length(Vec3 v) {
    Unsigned square = 0;
    for (const Fixed part : {v.x, v.y, v.z}) {
        square += static_cast<Unsigned>(times(part, part));
    }
    Unsigned root = 0;
    for (Unsigned bit = Unsigned{1} << 63; bit != 0; bit /= 2) {
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    }
    return saturated(static_cast<Exact>(square - root * root > root ? root + 1 : root));
}

TEST(Vec, OperatorsActOnEachCoordinate) {
    Vec2 flat{1, -2};
    EXPECT_EQ((flat += {3, 5}), (Vec2{4, 3}));
    EXPECT_EQ((flat -= {2, 7}), (Vec2{2, -4}));
    EXPECT_EQ(flat *= 1.5_fx, (Vec2{3, -6}));
    EXPECT_EQ(flat /= 3, (Vec2{1, -2}));
    EXPECT_EQ(2 * -flat, (Vec2{-2, 4}));

    Vec3 solid{1, -2, 4};
    EXPECT_EQ((solid += {3, 5, 7}), (Vec3{4, 3, 11}));
    EXPECT_EQ((solid -= {2, 7, 1}), (Vec3{2, -4, 10}));
    EXPECT_EQ(solid *= 1.5_fx, (Vec3{3, -6, 15}));
    EXPECT_EQ(solid /= 3, (Vec3{1, -2, 5}));
    EXPECT_EQ(2 * -solid, (Vec3{-2, 4, -10}));
    EXPECT_NE(solid, (Vec3{1, -2, 0}));
    EXPECT_EQ((std::ostringstream{} << flat / 2 << solid).str(), "(0.5, -1)(1, -2, 5)");
}

TEST(Vec, DotAndCrossRoundOnceAndSaturate) {
    Source source;
    for_pairs([&](Fixed p, Fixed q) {
        const Vec3 a{p, q, source.any()};
        for (const Vec3 b : {a, Vec3{q, -p, q}, Vec3{source.any(), source.any(), source.any()}}) {
            ASSERT_EQ(dot(Vec2{p, q}, Vec2{b.x, b.y}), rounded_sum({times(p, b.x), times(q, b.y)}));
            ASSERT_EQ(dot(a, b), rounded_sum({times(p, b.x), times(q, b.y), times(a.z, b.z)}));
            ASSERT_EQ(cross(a, b), (Vec3{rounded_sum({times(a.y, b.z), -times(a.z, b.y)}),
                                         rounded_sum({times(a.z, b.x), -times(a.x, b.z)}),
                                         rounded_sum({times(a.x, b.y), -times(a.y, b.x)})}));
        }
    });
    const Vec3 corner{Fixed::min(), Fixed::min(), Fixed::min()};
    EXPECT_EQ(length_squared(corner), Fixed::max());
    EXPECT_EQ(dot(corner, Vec3{Fixed::max(), Fixed::max(), Fixed::max()}), Fixed::min());
    EXPECT_EQ(length_squared(Vec2{3, 4}), 25);
    EXPECT_EQ(cross(Vec2{1, 0}, Vec2{0, 1}), 1);
}

TEST(Vec, LengthIsTheNearestValueAtAnySize) {
    Source source;
    for_pairs([&](Fixed x, Fixed y) {
        const Vec3 solid{x, y, source.bits() % 2 == 0 ? x : source.any()};
        ASSERT_EQ(length(Vec2{x, y}), exact_length({x, y, 0})) << solid;
        ASSERT_EQ(length(solid), exact_length(solid)) << solid;
    });
}

TEST(Vec, NoDistanceInTheDocumentedRangeOverflows) {
    const Vec3 corner{1 << 29, 1 << 29, 1 << 29};
    EXPECT_EQ(length(corner - -corner).to_int(), 1'859'775'393); // 2^30 * sqrt(3)
}

TEST(Vec, TheZeroVectorNormalisesToItself) {
    EXPECT_EQ(normalise(Vec2{}), Vec2{});
    EXPECT_EQ(normalise(Vec3{}), Vec3{});
}

TEST(Vec, HasAStableDescription) {
    EXPECT_EQ(detail::signature(detail::type_info_of<Vec2>), "retick::Vec2{x:fixed,y:fixed}");
    EXPECT_EQ(detail::signature(detail::type_info_of<Vec3>), "retick::Vec3{x:fixed,y:fixed,z:fixed}");
}

} // namespace vec_test
