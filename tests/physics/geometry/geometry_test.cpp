#include "support/physics_scenes.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace geometry_test {

using namespace scenes;
using testing::HasSubstr;
constexpr double half_turn = std::numbers::pi;

TEST(Mass, FollowsTheFormulasInMetresAndInPixels) {
    for (const int unit : {1, 300}) {
        const double u = unit;
        const auto expect = [&](const Shape& shape, double area, double inertia) {
            const MassProperties mass = mass_of(shape, 2);
            EXPECT_NEAR(mass.mass.to_double() / (u * u), 2 * area, 1e-5);
            EXPECT_NEAR(mass.inertia_per_mass.to_double() / (u * u), inertia / area, 1e-5);
            EXPECT_NEAR(length(mass.centre).to_double() / u, 0, 1e-6);
        };
        expect(Circle{2 * unit}, 4 * half_turn, 8 * half_turn);
        expect(Box{{2 * unit, 3 * unit}}, 6, 6.5);
        // A square of 2 by 2, and two half discs whose flat sides are 1 from the centre.
        expect(Capsule{4 * unit, unit}, 4 + half_turn, 8.0 / 3 + half_turn * 1.5 + 8.0 / 3);
    }
    EXPECT_LT(length(mass_of(Hull{{{0, 0}, {3, 0}, {0, 6}}}).centre - Vec2{1, 2}), 0.00001_fx);
}

TEST(Hulls, HoldEveryPointAndHaveOnlyThoseAsCorners) {
    Random random{1};
    for (int round = 0; round < 200; ++round) {
        std::vector<Vec2> points(1 + random.below(8U));
        std::generate(points.begin(), points.end(), [&] {
            return Vec2{random.between(0, 8) / 2, random.below(4)};
        });
        const Hull hull = *hull_around(points);
        EXPECT_THAT(std::vector(hull.corners.begin(), hull.corners.end()), testing::IsSubsetOf(points));
        for (const Vec2 point : points) {
            ASSERT_LT(separation(hull, {}, {}, {point}).distance, 0.00001_fx) << round;
        }
    }
}

TEST(Shapes, ABadOneSaysWhy) {
    const auto problem = [](const Shape& shape) { return check(shape).error().message; };
    EXPECT_THAT(problem(Hull{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}}), HasSubstr("convex"));
    EXPECT_THAT(problem(Hull{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), HasSubstr("convex"));
    EXPECT_THAT(problem(Hull{{{0, 0}, {1, 0}, {2, 0}}}), HasSubstr("convex"));
    EXPECT_THAT(problem(Hull{{{0, 0}, {0, 0}, {1, 1}}}), HasSubstr("apart"));
    EXPECT_THAT(problem(Hull{}), HasSubstr("no corner"));
    EXPECT_THAT(problem(Circle{-1}), HasSubstr("radius is -1"));
    EXPECT_THAT(problem(Box{{40'000, 1}}), HasSubstr("more than 16384"));
    EXPECT_THAT(problem(Box{{-1, 1}}), HasSubstr("negative"));
    InlineVector<Vec2, 9> ring;
    for (int i = 0; i < 9; ++i) {
        ring.push_back(rotate(Vec2{1, 0}, 2 * pi * i / 9));
    }
    EXPECT_THAT(hull_around(ring).error().message, HasSubstr("9 corners"));
    EXPECT_DEATH((void)mass_of(Circle{-1}), "radius is -1");
}

TEST(Casts, StopWhereTheShapesFirstTouch) {
    Random random{2};
    int hits = 0;
    for (int round = 0; round < 1500; ++round) {
        const Fixed unit = round % 2 == 0 ? 1 : 100;
        const Shape shape = round % 3 == 0 ? Shape{} : any_shape(random, unit);
        const Shape target = any_shape(random, unit);
        const Transform from{within(random, 3 * unit), between(random, -4, 4)};
        const Transform at{within(random, unit), between(random, -4, 4)};
        const Vec2 way = within(random, 6 * unit);
        const auto distance_at = [&](Fixed fraction) {
            return separation(target, at, shape, {from.position + way * fraction, from.angle}).distance /
                   unit;
        };
        const std::optional<CastHit> hit = cast(shape, from, way, target, at);
        const Fixed end = hit ? hit->fraction : 1;
        for (int i = 0; end != 0 && i <= 20; ++i) {
            ASSERT_GT(distance_at(end * i / 20), -0.0001_fx) << round;
        }
        ASSERT_TRUE(!hit || distance_at(end) < 0.0001_fx) << round;
        if (hit && end != 0) {
            ASSERT_LT(abs(separation(target, at, {}, {hit->point}).distance) / unit, 0.0001_fx) << round;
            ++hits;
        }
    }
    EXPECT_GT(hits, 150);
}

} // namespace geometry_test
