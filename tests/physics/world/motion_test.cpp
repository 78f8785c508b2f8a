// Bodies, beside the formulas of mechanics.
#include "lab.hpp"

#include <retick/core/culling.hpp>

#include <cmath>

namespace motion_test {

using namespace lab;

/// The length that stands for a metre, and the tick rate.
class InAnyUnit : public testing::TestWithParam<std::pair<int, int>> {
protected:
    InAnyUnit() { lab.rate = {rate}; }

    const Fixed unit = GetParam().first;
    const double metre = GetParam().first;
    const int rate = GetParam().second;
    Lab lab{{0, 10 * unit}};
};
INSTANTIATE_TEST_SUITE_P(Each, InAnyUnit,
                         testing::Values(std::pair{1, 60}, std::pair{64, 60}, std::pair{16, 30},
                                         std::pair{160, 144}),
                         [](const auto& each) { return "Of" + std::to_string(each.param.first); });

TEST_P(InAnyUnit, ABodyFallsByHalfGTSquared) {
    const Entity ball = lab.add({}, Circle{unit});
    const Entity slow = lab.add({5 * unit, 0}, Circle{unit}, {.gravity_scale = 0.5_fx});
    lab.run(2 * rate);
    EXPECT_NEAR(lab.y(ball) / metre, 20, 0.05);
    EXPECT_NEAR(lab.y(slow) / metre, 10, 0.05);
}

TEST_P(InAnyUnit, ABallBouncesToTheSquareOfItsRestitution) {
    lab.add_floor(unit);
    const Entity ball = lab.add({0, -10.5_fx * unit}, Circle{unit / 2}, {}, {.restitution = 0.8_fx});
    double top = 0;
    for (int tick = 0; tick < 3 * rate; ++tick, lab.run()) {
        top = lab.began.empty() ? 0 : std::max(top, -lab.y(ball) / metre - 0.5);
    }
    EXPECT_NEAR(top, 6.4, 0.2);
    lab.run(20 * rate);
    EXPECT_TRUE(lab.body(ball).is_asleep());
}

TEST_P(InAnyUnit, ABoxSlidesOnlyPastTheAngleOfFriction) {
    const double limit = std::atan(0.6);
    for (const double slope : {limit - 0.02, limit + 0.1}) {
        lab.world.clear();
        const Transform ramp{{}, Fixed::from_double(slope)};
        lab.world.create(ramp, Collider{Box{Vec2{100, 1} * unit}});
        const Entity box = lab.add(ramp.to_world({0, -unit * 3 / 4}), Box{{unit, unit / 2}});
        lab.world.get<Transform>(box).angle = ramp.angle;
        lab.run(2 * rate);
        EXPECT_NEAR(ramp.to_local(lab.at(box)).x.to_double() / metre,
                    std::max(20 * (std::sin(slope) - 0.6 * std::cos(slope)), 0.0), 0.03);
    }
}

TEST_P(InAnyUnit, APendulumHasItsPeriod) {
    const Entity bob = lab.add(rotate(Vec2{0, 4 * unit}, 0.1_fx), Circle{unit / 10}, {.can_sleep = false});
    lab.world.create(revolute_joint(lab.world, {}, bob, {}));
    std::vector<int> crossings;
    for (int tick = 0; crossings.size() < 11 && tick < 30 * rate; ++tick) {
        const double before = lab.x(bob);
        lab.run();
        if ((before < 0) != (lab.x(bob) < 0)) {
            crossings.push_back(tick);
        }
    }
    EXPECT_NEAR((crossings.at(10) - crossings[0]) / 5.0 / rate, 2 * pi.to_double() * std::sqrt(0.4), 0.02);
}

TEST_P(InAnyUnit, CollisionsKeepMomentumAndAnElasticOneKeepsEnergy) {
    const Entity a = lab.add({}, Circle{unit}, {.velocity = {6 * unit, 0}, .gravity_scale = 0},
                             {.friction = 0, .restitution = 1});
    const Entity b = lab.add({5 * unit, unit}, Circle{unit}, {.gravity_scale = 0}, {.density = 3});
    lab.run(rate);
    const Vec2 of_a = lab.body(a).velocity / unit;
    const Vec2 of_b = lab.body(b).velocity / unit;
    EXPECT_GT(of_b.y, 1);
    EXPECT_LT(length(of_a + 3 * of_b - Vec2{6, 0}), 0.0001_fx);
    EXPECT_NEAR((length_squared(of_a) + 3 * length_squared(of_b)).to_double(), 36, 0.1);
}

TEST_P(InAnyUnit, ABoxRestsOnOneAHundredthOfItsMass) {
    lab.add_floor(unit);
    const Entity light = lab.add({0, -unit / 2}, Box{{unit, unit}});
    const Entity heavy = lab.add({0, -unit * 3 / 2}, Box{{unit, unit}}, {}, {.density = 100});
    lab.run(10 * rate);
    EXPECT_NEAR(lab.y(light) / metre, -0.5, 0.03);
    EXPECT_NEAR(lab.y(heavy) / metre, -1.5, 0.06);
    EXPECT_NEAR(lab.x(heavy) / metre, 0, 0.05);
    EXPECT_TRUE(lab.body(heavy).is_asleep());
}

TEST(Bodies, APyramidOfTwentyRowsStandsForAMinute) {
    Lab lab;
    lab.add_floor();
    std::vector<std::pair<Entity, Vec2>> boxes;
    lay_out_pyramid(20, [&](Vec2 at) { boxes.emplace_back(lab.add(at, crate, {.can_sleep = false}), at); });
    lab.run(3600);
    for (const auto& [box, start] : boxes) {
        ASSERT_LT(length(lab.at(box) - start), 0.08_fx);
        ASSERT_LT(length(lab.body(box).velocity), 0.005_fx);
    }
}

TEST(Bodies, TenCratesStandOnEachOtherInMetresAndInPixels) {
    for (const auto& [size, gravity] : {std::pair{1, 10}, {16, 900}, {32, 2000}}) {
        Lab lab{{0, gravity}};
        lab.add_floor(size);
        Entity top;
        for (int i = 0; i < 10; ++i) {
            top =
                lab.add(Vec2{Fixed{i % 2} / 50, -i - 0.5_fx} * size, Box{{size, size}}, {.can_sleep = false});
        }
        lab.run(1200);
        EXPECT_LT(length(lab.at(top) / size + Vec2{0, 9.5_fx}), 0.2_fx) << size;
    }
}

TEST(Bodies, ABallBouncesOffARowOfBricksAsOffOneWallAndGainsNothingInACorner) {
    for (int start = -40; start <= 40; ++start) {
        for (const int tilt : {0, 1}) {
            Lab lab{{}};
            lab.world.create(Transform{{-20, 8}}, Collider{Box{{40, 16}}});
            lab.world.create(Transform{{20, 8}, -0.3_fx * tilt}, Collider{Box{{40, 16}}});
            const Entity ball = lab.add({Fixed{start} / 4 - 15, -25}, Circle{5}, {.velocity = {180, 240}},
                                        {.friction = 0, .restitution = 1});
            lab.run(12);
            EXPECT_NEAR(length(lab.body(ball).velocity).to_double(), 300, 1) << start;
            EXPECT_TRUE(tilt != 0 || length(lab.body(ball).velocity - Vec2{180, -240}) < 3) << start;
        }
    }
}

TEST(FastBodies, AFlipperHitsEveryBallInItsWay) {
    for (int i = 0; i < 40; ++i) {
        Lab lab{{}};
        const Entity flipper =
            lab.world.create(Transform{}, Body{.type = BodyType::kinematic, .spin = 10 + i % 2 * 15});
        lab.world.create(Transform{{1, 0}}, Collider{Box{{2, 0.15_fx}}}, PartOf{flipper});
        const Entity ball =
            lab.add(rotate(Vec2{0.8_fx + Fixed{i} / 40, 0}, 0.4_fx + Fixed{i} / 50), Circle{0.15_fx});
        for (; lab.angle(flipper) < 1.5; lab.run()) {
            const Vec2 local = lab.world.get<const Transform>(flipper).to_local(lab.at(ball));
            ASSERT_TRUE(local.y > 0 || length(local) > 1.9_fx) << i;
        }
        EXPECT_GT(length(lab.body(ball).velocity), 7) << i;
    }
}

TEST(Bodies, TinyOnesStackFarFromTheOrigin) {
    Lab lab;
    const Vec2 far{900'000, -900'000};
    lab.world.create(Transform{far + Vec2{0, 1}}, Collider{Box{{10, 2}}});
    Entity top;
    for (int i = 0; i < 5; ++i) {
        top = lab.add(far - Vec2{0, (i + 0.5_fx) / 20}, Box{Vec2{1, 1} / 20});
    }
    lab.run(300);
    EXPECT_LT(length(lab.at(top) - far + Vec2{0, 0.225_fx}), 0.01_fx);
    EXPECT_TRUE(lab.body(top).is_asleep());
}

TEST(Bodies, ForcesImpulsesAndDampingFollowNewton) {
    Lab lab{{}};
    const Entity pushed = lab.add({}, Box{{2, 2}});
    const Entity struck = lab.add({0, 50}, Box{{2, 2}});
    const Entity upright = lab.add({0, 100}, Box{{2, 2}}, {.fixed_rotation = true});
    const Entity damped =
        lab.add({0, 150}, crate, {.velocity = {8, 0}, .spin = 8, .damping = 1, .spin_damping = 2});
    lab.world.set(pushed, Force{{8, 0}, 8});
    lab.physics.apply_impulse(lab.world, struck, {4, 0}, Vec2{0, 49});
    lab.physics.apply_impulse(lab.world, upright, {4, 0}, Vec2{0, 99});
    lab.run(60);
    EXPECT_NEAR(lab.x(pushed), 1, 0.01);
    EXPECT_NEAR(lab.body(pushed).spin.to_double(), 3, 0.001);
    EXPECT_NEAR(lab.x(struck), 1, 0.001);
    EXPECT_NEAR(lab.angle(struck), 1.5, 0.001);
    EXPECT_EQ(lab.angle(upright), 0);
    EXPECT_NEAR(lab.body(damped).velocity.x.to_double(), 8 / std::exp(1), 0.02);
    EXPECT_NEAR(lab.body(damped).spin.to_double(), 8 / std::exp(2), 0.02);
}

TEST(Bodies, OneWithPartsTurnsAboutTheirCentreAndTakesThemWithIt) {
    Lab lab{{}};
    const Entity body = lab.add({}, crate, {.spin = pi});
    const Entity part = lab.world.create(Transform{{4, 0}}, Collider{crate, {.density = 3}}, PartOf{body});
    EXPECT_NEAR(lab.physics.mass_of(lab.world, body).inertia_per_mass.to_double(), 1.0 / 6 + 3, 1e-5);
    lab.run(60);
    EXPECT_LT(length(lab.at(body) - Vec2{6, 0}), 0.001_fx);
    EXPECT_EQ(lab.physics.raycast(lab.world, {2, -5}, {0, 10})->entity, part);
    lab.world.destroy(body);
    EXPECT_FALSE(lab.physics.raycast(lab.world, {2, -5}, {0, 10}));
    lab.run();
    EXPECT_FALSE(lab.world.alive(part));
}

TEST(Bodies, AKinematicOneKeepsItsVelocityAndCarriesOthers) {
    Lab lab;
    const Entity lift = lab.add({0, 0.5_fx}, Box{{8, 1}}, {.type = BodyType::kinematic});
    const Entity box = lab.add({0, -0.5_fx}, crate);
    lab.run(90);
    ASSERT_TRUE(lab.body(box).is_asleep());
    lab.world.get<Body>(lift).velocity = {1, -1};
    lab.run(120);
    EXPECT_NEAR(lab.x(lift), 2, 1e-6);
    EXPECT_NEAR(lab.x(box), 2, 0.1);
    EXPECT_NEAR(lab.y(box), -2.5, 0.02);
}

TEST(Bodies, LayersAndMasksChooseWhatMeetsAndOneWayStopsOnlyFromAbove) {
    Lab lab;
    lab.add_floor(1, {.layer = 2, .one_way = true});
    const Entity ghost = lab.add({0, -1}, crate, {}, {.mask = 1});
    const Entity thrown = lab.add({5, 4}, crate, {.velocity = {0, -12}});
    lab.run(180);
    EXPECT_GT(lab.y(ghost), 10);
    EXPECT_NEAR(lab.y(thrown), -0.5, 0.02);
}

TEST(Bodies, ACulledOneStaysWhereItIs) {
    Lab lab;
    const Entity culled = lab.add({}, crate, {.velocity = {3, 0}});
    const Entity other = lab.add({0, -2}, crate);
    lab.world.add<Culled>(culled);
    lab.run(60);
    EXPECT_EQ(lab.at(culled), Vec2{});
    EXPECT_NEAR(lab.y(other), -1, 0.02);
}

TEST(Bodies, ABadColliderIsNamed) {
    const auto step_with = [](const Collider& collider) {
        Lab lab;
        lab.world.create(Transform{}, collider);
        lab.run();
    };
    EXPECT_DEATH(step_with({}), "collider of .* neither a size nor a radius");
    EXPECT_DEATH(step_with({Box{{-1, 1}}}), "collider of .*negative");
    EXPECT_DEATH(step_with({crate, {.restitution = 2}}), "restitution 2");
}

TEST(FastBodies, ABallAtAHundredPixelsATickStaysInAThinBox) {
    Lab lab{{}};
    for (const int side : {-1, 1}) {
        lab.world.create(Transform{{201 * side, 0}}, Collider{Box{{2, 304}}});
        lab.world.create(Transform{{0, 151 * side}}, Collider{Box{{404, 2}}});
    }
    const Entity ball =
        lab.add({}, Circle{4}, {.velocity = Vec2{80, 100} * 60}, {.friction = 0, .restitution = 1});
    for (int tick = 0; tick < 10'000; ++tick) {
        lab.run();
        ASSERT_TRUE(std::abs(lab.x(ball)) < 197 && std::abs(lab.y(ball)) < 147) << tick;
    }
    EXPECT_NEAR(length(lab.body(ball).velocity).to_double() / 60, std::hypot(80, 100), 0.5);
    EXPECT_GT(lab.began.size(), 3000U);
}

TEST(FastBodies, TwoBulletsMeetAndOneMovesAThinPlank) {
    Lab lab{{}};
    const Entity left = lab.add({-20, 0}, Circle{0.1_fx}, {.velocity = {500, 0}}, {.restitution = 1});
    const Entity right = lab.add({21, 0}, Circle{0.1_fx}, {.velocity = {-500, 0}});
    const Entity bullet = lab.add({-20, 50}, Circle{0.1_fx}, {.velocity = {500, 0}});
    const Entity plank = lab.add({0, 50}, Box{{0.1_fx, 4}}, {.velocity = {-1, 0}});
    lab.run(10);
    EXPECT_NEAR(lab.body(left).velocity.x.to_double(), -500, 1);
    EXPECT_NEAR(lab.body(right).velocity.x.to_double(), 500, 1);
    EXPECT_LT(lab.x(bullet), lab.x(plank));
    EXPECT_NEAR(lab.body(plank).velocity.x.to_double(), (500 * 0.0314 - 0.4) / 0.4314, 1);
}

TEST(FastBodies, NoSpinningShapeLeavesARoomOfTilesOrOfThinWalls) {
    Random random{5};
    Lab of_tiles{{0, 500}, tiles({"######", "#    #", "#    #", "#    #", "######"})};
    Lab of_chain{{0, 500},
                 *Terrain::build({.chains = {{{{16, 16}, {80, 16}, {80, 64}, {16, 64}, {16, 16}}}}})};
    for (int round = 0; round < 150; ++round) {
        Lab& lab = round % 2 == 0 ? of_tiles : of_chain;
        lab.world.clear();
        std::vector<Entity> bodies;
        for (int i = 0; i < 4; ++i) {
            bodies.push_back(
                add_shape(lab.world, {{28 + 13 * i, 40}}, any_shape(random, 5), {.restitution = 0.9_fx}));
            lab.world.set(bodies.back(),
                          Body{.velocity = within(random, 6000), .spin = between(random, -50, 50)});
        }
        for (int tick = 0; tick < 60; ++tick) {
            lab.run();
            for (const Entity body : bodies) {
                const Vec2 centre = lab.physics.mass_of(lab.world, body).centre;
                ASSERT_TRUE(abs(centre.x - 48) < 32 && abs(centre.y - 40) < 24) << round;
            }
        }
    }
}

TEST(Sleep, AnyChangeThatMattersWakesTheWholeIsland) {
    Lab asleep;
    const Entity floor = asleep.add_floor();
    const Entity lower = asleep.add({0, -0.5_fx}, crate);
    const Entity upper = asleep.add({0, -1.5_fx}, crate);
    const Entity apart = asleep.add({0, -20}, crate, {.gravity_scale = 0});
    asleep.run(120);
    const std::function<void(Lab&)> changes[] = {
        [&](Lab& lab) {
            lab.world.get<Body>(lower).velocity = {1, 0};
        },
        [&](Lab& lab) { lab.world.get<Body>(lower).gravity_scale = -9; },
        [&](Lab& lab) { lab.world.set(lower, Body{}); },
        [&](Lab& lab) {
            lab.world.set(lower, Force{{1, 0}});
        },
        [&](Lab& lab) { lab.world.get<Transform>(lower).position.x = 9; },
        [&](Lab& lab) { lab.world.get<Transform>(floor).position.y = 9; },
        [&](Lab& lab) { lab.world.get<Collider>(floor).options.sensor = true; },
        [&](Lab& lab) { lab.world.set(floor, Collider{crate}); },
        [&](Lab& lab) { lab.world.get<Collider>(floor) = {crate}; },
        [&](Lab& lab) { lab.world.destroy(lower); },
        [&](Lab& lab) { lab.world.destroy(floor); },
        [&](Lab& lab) { lab.world.remove<Collider>(lower); },
        [&](Lab& lab) {
            lab.add({0.9_fx, -0.5_fx}, crate);
        },
        [&](Lab& lab) {
            lab.world.create(Transform{{0.9_fx, -0.5_fx}}, Collider{crate});
        },
        [&](Lab& lab) { lab.world.create(weld_joint(lab.world, {}, lower, {})); }};
    for (std::size_t i = 0; i < std::size(changes); ++i) {
        Lab lab = asleep;
        lab.run();
        ASSERT_TRUE(lab.body(upper).is_asleep());
        changes[i](lab);
        lab.run();
        EXPECT_FALSE(lab.body(upper).is_asleep()) << i;
        EXPECT_TRUE(lab.body(apart).is_asleep()) << i;
    }
}

} // namespace motion_test
