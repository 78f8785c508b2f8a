#include "lab.hpp"

namespace joint_test {

using namespace lab;

TEST(Joints, ARodKeepsItsLengthAndARopeOnlyLimitsIt) {
    Lab lab;
    const Entity on_rod = lab.add({3, 0}, crate);
    const Entity on_rope = lab.add({20, 1}, crate);
    lab.world.create(distance_joint(lab.world, {}, on_rod, {}, {3, 0}));
    lab.world.create(distance_joint(lab.world, {}, on_rope, {20, 0}, {20, 1}, {.limit = {0, 4}}));
    for (int tick = 0; tick < 200; ++tick) {
        lab.run();
        ASSERT_NEAR(length(lab.at(on_rod)).to_double(), 3, 0.01);
        ASSERT_NEAR(lab.y(on_rope), std::min(1 + 5 * (tick + 1) * (tick + 1) / 3600.0, 4.0), 0.03);
    }
}

TEST(Joints, ASpringSagsByGravityOverItsFrequencySquared) {
    Lab lab;
    const Entity hung = lab.add({0, 2}, crate);
    const Entity sliding = lab.add({9, 2}, crate);
    lab.world.create(distance_joint(lab.world, {}, hung, {}, {0, 2}, {.spring = {1}}));
    lab.world.create(prismatic_joint(lab.world, {}, sliding, {9, 2}, {0, 3}, {.spring = {1}}));
    lab.run(400);
    EXPECT_NEAR(lab.y(hung), 2 + 10 / 39.478, 0.01);
    EXPECT_NEAR(lab.y(sliding), 2 + 10 / 39.478, 0.01);
}

TEST(Joints, AMotorLiftsOnlyWhatItsForceAllowsAndStopsAtTheLimit) {
    for (const int force : {9, 11}) {
        Lab lab;
        const Entity slider = lab.add({}, crate);
        const Entity arm = lab.add({11, 0}, crate);
        lab.world.create(prismatic_joint(lab.world, {}, slider, {}, {0, -1}, {{-1, 2}, {1, force}}));
        lab.world.create(revolute_joint(lab.world, {}, arm, {10, 0}, {{-0.3_fx, 0.2_fx}, {-1, force}}));
        lab.run(300);
        EXPECT_NEAR(lab.y(slider), force < 10 ? 1 : -2, 0.01);
        EXPECT_NEAR(lab.x(slider), 0, 0.001);
        EXPECT_NEAR(lab.angle(arm), force < 10 ? 0.2 : -0.3, 0.01);
    }
}

TEST(Joints, WeldedBodiesMoveAsOne) {
    Lab lab{{}};
    const Entity a = lab.add({}, crate, {.velocity = {0, 2}});
    const Entity b = lab.add({1, 0}, crate);
    lab.world.create(weld_joint(lab.world, a, b, {0.5_fx, 0}));
    lab.run(60);
    EXPECT_NEAR(lab.angle(a), lab.angle(b), 0.001);
    EXPECT_NEAR(lab.angle(a), -1 / (2 * (1.0 / 6 + 0.25)), 0.03); // their angular momentum over their inertia
    EXPECT_NEAR(lab.y(a) + lab.y(b), 2, 0.001);
    EXPECT_TRUE(lab.began.empty());
}

TEST(Joints, ACarDrivesAtTheSpeedOfItsWheels) {
    Lab lab;
    lab.add_floor();
    const Entity chassis = lab.add({0, -1}, Box{{3, 0.5_fx}});
    for (const Vec2 hub : {Vec2{-1, -0.5_fx}, Vec2{1, -0.5_fx}}) {
        lab.world.create(wheel_joint(lab.world, chassis, lab.add(hub, Circle{0.5_fx}), hub, {0, 1},
                                     {.motor = {8, 3}, .spring = {4}}));
    }
    lab.run(300);
    EXPECT_NEAR(lab.body(chassis).velocity.x.to_double(), 4, 0.05);
    EXPECT_NEAR(lab.angle(chassis), 0, 0.02);
}

TEST(Joints, AChainOfTwentyHoldsTogether) {
    Lab lab;
    Entity last;
    for (int i = 0; i < 20; ++i) {
        const Entity link = lab.add({i + 0.5_fx, 0}, Box{{1, 0.2_fx}});
        lab.world.create(revolute_joint(lab.world, std::exchange(last, link), link, {i, 0}));
    }
    for (int tick = 0; tick < 600; ++tick, lab.run()) {
        ASSERT_LT(length(lab.at(last)).to_double(), 19.5 * 1.02);
    }
}

TEST(Joints, EndWithEitherBodyAndWakeWhatTheyHeld) {
    for (int way = 0; way < 3; ++way) {
        Lab lab;
        const Entity hook = lab.world.create(Transform{});
        const Entity box = lab.add({0, 2}, crate);
        const Entity joint = lab.world.create(revolute_joint(lab.world, hook, box, {}));
        lab.run(90);
        ASSERT_TRUE(lab.body(box).is_asleep());
        way == 2 ? void(lab.world.get<Transform>(hook).position.y = 9)
                 : lab.world.destroy(way == 0 ? hook : joint);
        lab.run(60);
        EXPECT_GT(lab.y(box), 6) << way;
        EXPECT_EQ(lab.world.alive(joint), way == 2);
    }
}

TEST(Joints, ABadOneSaysWhy) {
    Lab lab;
    lab.world.create(revolute_joint(lab.world, {}, lab.add({}, crate), {}, {.limit = {1, 0}}));
    EXPECT_DEATH(lab.run(), "low limit is above");
}

} // namespace joint_test
