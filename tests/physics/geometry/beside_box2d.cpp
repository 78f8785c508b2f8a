// Distances, manifolds, rays and masses, beside those of Box2D 2.4.
#include "support/physics_scenes.hpp"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <gtest/gtest.h>

namespace beside_box2d {

using namespace scenes;

b2Vec2 theirs(Vec2 v) {
    return {v.x.to_float(), v.y.to_float()};
}
b2Transform theirs(Transform at) {
    return {theirs(at.position), b2Rot{at.angle.to_float()}};
}
float apart(Vec2 ours, b2Vec2 other) {
    return (theirs(ours) - other).Length();
}

/// A shape on both sides.
struct Twin {
    Twin(Random& random, bool is_rounded)
        : shape(any_shape(random, 1)), at{within(random, 1.2_fx), between(random, -4, 4)} {
        while (!is_rounded && shape.hull.corners.size() == 2) {
            shape = any_shape(random, 1);
        }
        shape.radius = is_rounded || is_circle() ? shape.radius : 0;
        for (const Vec2 corner : shape.hull.corners) {
            corners.push_back(theirs(corner));
        }
        if (corners.size() > 2) {
            polygon.Set(corners.data(), static_cast<int32>(corners.size()));
        }
        circle.m_radius = polygon.m_radius = shape.radius.to_float();
    }
    [[nodiscard]] bool is_circle() const { return shape.hull.corners.size() == 1; }
    [[nodiscard]] const b2Shape& other() const {
        return is_circle() ? static_cast<const b2Shape&>(circle) : polygon;
    }

    Shape shape;
    Transform at;
    std::vector<b2Vec2> corners;
    b2PolygonShape polygon;
    b2CircleShape circle;
};

TEST(BesideBox2d, Distances) {
    Random random{1};
    int parted = 0;
    for (int round = 0; round < 3000; ++round) {
        const Twin a{random, true};
        const Twin b{random, true};
        b2DistanceInput input{{}, {}, theirs(a.at), theirs(b.at), true};
        input.proxyA.Set(a.corners.data(), static_cast<int32>(a.corners.size()), a.circle.m_radius);
        input.proxyB.Set(b.corners.data(), static_cast<int32>(b.corners.size()), b.circle.m_radius);
        b2SimplexCache cache{};
        b2DistanceOutput output{};
        b2Distance(&output, &cache, &input);
        const Separation ours = separation(a.shape, a.at, b.shape, b.at);
        ASSERT_NEAR(max(ours.distance, 0).to_float(), output.distance, 1e-5) << round;
        if (output.distance > 0) {
            ASSERT_LT(apart(ours.on_first, output.pointA) + apart(ours.on_second, output.pointB), 5e-3)
                << round;
            ++parted;
        }
    }
    EXPECT_GT(parted, 500);
}

TEST(BesideBox2d, Manifolds) {
    Random random{2};
    std::array<int, 3> counts{};
    for (int round = 0; round < 4000; ++round) {
        const Twin a{random, false};
        const Twin b{random, false};
        b2Manifold manifold{};
        if (!b.is_circle() && !a.is_circle()) {
            b2CollidePolygons(&manifold, &a.polygon, theirs(a.at), &b.polygon, theirs(b.at));
        } else if (!a.is_circle()) {
            b2CollidePolygonAndCircle(&manifold, &a.polygon, theirs(a.at), &b.circle, theirs(b.at));
        } else if (b.is_circle()) {
            b2CollideCircles(&manifold, &a.circle, theirs(a.at), &b.circle, theirs(b.at));
        } else {
            continue;
        }
        b2WorldManifold expected{};
        expected.Initialize(&manifold, theirs(a.at), a.circle.m_radius, theirs(b.at), b.circle.m_radius);
        const Manifold ours = collide(a.shape, a.at, b.shape, b.at);
        ASSERT_EQ(std::ssize(ours.points), manifold.pointCount) << round;
        ++counts[ours.points.size()];
        if (manifold.pointCount != 0 && apart(ours.normal, expected.normal) > 1e-3) {
            // Either may choose between two sides that are equally deep.
            ASSERT_NEAR(separation(a.shape, a.at, b.shape, b.at).distance.to_float(),
                        std::min(expected.separations[0], expected.separations[manifold.pointCount - 1]),
                        1e-3)
                << round;
            continue;
        }
        for (const Manifold::Point& point : ours.points) {
            const int last = manifold.pointCount - 1;
            const int i =
                apart(point.position, expected.points[0]) < apart(point.position, expected.points[last])
                    ? 0
                    : last;
            ASSERT_LT(apart(point.position, expected.points[i]), 1e-4) << round;
            ASSERT_NEAR(point.distance.to_float(), expected.separations[i], 1e-4) << round;
        }
    }
    EXPECT_GT(std::min({counts[0], counts[1], counts[2]}), 200);
}

TEST(BesideBox2d, RaysAndMasses) {
    Random random{3};
    int hits = 0;
    for (int round = 0; round < 3000; ++round) {
        const Twin target{random, false};
        const Vec2 from = rotate(Vec2{4, 0}, between(random, -4, 4));
        const Vec2 to = within(random, 2);
        b2RayCastOutput expected{};
        const bool is_hit =
            target.other().RayCast(&expected, {theirs(from), theirs(to), 1}, theirs(target.at), 0);
        const std::optional<CastHit> hit = cast({}, {from}, to - from, target.shape, target.at);
        ASSERT_EQ(hit.has_value(), is_hit) << round;
        if (hit) {
            ASSERT_NEAR(hit->fraction.to_float(), expected.fraction, 1e-4) << round;
            ASSERT_LT(apart(hit->normal, expected.normal), 1e-3) << round;
            ++hits;
        }
        b2MassData mass{};
        target.other().ComputeMass(&mass, 3);
        const MassProperties ours = mass_of(target.shape, 3);
        ASSERT_NEAR(ours.mass.to_float(), mass.mass, 1e-4);
        ASSERT_LT(apart(ours.centre, mass.center), 1e-5);
        ASSERT_NEAR(ours.inertia_per_mass.to_float(), mass.I / mass.mass - mass.center.LengthSquared(), 1e-5);
    }
    EXPECT_GT(hits, 300);
}

} // namespace beside_box2d
