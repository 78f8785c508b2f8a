// Characters, in pixels.
#include "lab.hpp"

namespace character_test {

using namespace lab;

/// Its feet are 12 below its position.
class Walker : public testing::TestWithParam<Box> {
protected:
    void start(Vec2 feet, const Terrain& terrain, Vec2 gravity = {0, 900}) {
        lab = Lab{gravity, terrain};
        hero = lab.world.create(Transform{feet - Vec2{0, 12}}, Collider{GetParam()}, Character{});
        velocity = {};
    }
    /// Returns on how many of the ticks it was off the ground.
    int walk(Fixed speed, int ticks) {
        int in_air = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            velocity = lab.physics.move_and_slide(lab.world, lab.rate, hero,
                                                  Vec2{speed, velocity.y} + lab.physics.gravity() / 60);
            lab.run();
            in_air += state().on_ground ? 0 : 1;
            walls += state().on_wall || state().on_ceiling ? 1 : 0;
        }
        return in_air;
    }
    [[nodiscard]] const Character& state() const { return lab.world.get<Character>(hero); }
    [[nodiscard]] double feet() const { return lab.y(hero) + 12; }
    static Terrain hill(std::vector<Vec2> top) {
        top.insert(top.end(), {{top.back().x, 500}, {top.front().x, 500}});
        return *Terrain::build({.chains = {{top, true}}});
    }

    Lab lab;
    Entity hero;
    Vec2 velocity;
    int walls = 0;
};
INSTANTIATE_TEST_SUITE_P(Each, Walker, testing::Values(Box{{12, 24}}, static_cast<Box>(Capsule{24, 6})),
                         [](const auto& each) { return each.param.radius == 0 ? "Box" : "Capsule"; });

TEST_P(Walker, StandsOnThirtyDegreesWithoutMovingAndSlidesOffSixty) {
    start({0, -10}, hill({{-200, 115.47_fx}, {200, -115.47_fx}}));
    walk(0, 30);
    const Vec2 landed = lab.at(hero);
    EXPECT_NEAR(lab.x(hero), 0, 0.1);
    EXPECT_EQ(walk(0, 600), 0);
    EXPECT_EQ(lab.at(hero), landed);

    start({0, -20}, hill({{-200, 346.41_fx}, {200, -346.41_fx}}));
    EXPECT_EQ(walk(0, 40), 40);
    EXPECT_GT(feet(), 60);
}

TEST_P(Walker, JumpsSidewaysThroughOneWayTilesLandsOnThemAndDropsAgain) {
    start({20, 80}, tiles({"            ", "            ", "  ----------", "            ", "            ",
                           "############"}));
    walk(0, 5);
    velocity.y = -350;
    walk(120, 60);
    EXPECT_EQ(walls, 0);
    EXPECT_TRUE(state().on_ground);
    EXPECT_NEAR(feet(), 32, 0.3);
    EXPECT_NEAR(lab.x(hero), 140, 0.01);
    lab.world.get<Character>(hero).drops = true;
    walk(0, 1);
    lab.world.get<Character>(hero).drops = false;
    walk(0, 60);
    EXPECT_NEAR(feet(), 80, 0.3);
}

TEST_P(Walker, StaysOnTheGroundOverAHillOfTilesAtAnySpeed) {
    for (const int speed : {20, 100, 300}) {
        start({20, 32}, tiles({"    /##\\         ", "   /####\\  /\\    ", "#################"}));
        walk(0, 5);
        for (int tick = 0; tick < 2000 && lab.x(hero) < 240; ++tick) {
            ASSERT_EQ(walk(speed, 1), 0) << speed << " at " << lab.x(hero);
        }
        EXPECT_GE(lab.x(hero), 240);
        EXPECT_EQ(walls, 0) << speed;
        EXPECT_NEAR(feet(), 32, 0.3);
    }
}

TEST_P(Walker, ClimbsLowStepsButNeitherAHighOneNorASteepSlope) {
    for (const int speed : {15, 200}) {
        start({0, 0},
              hill({{-50, 0}, {20, 0}, {20, -5}, {40, -5}, {40, -10}, {60, -10}, {60, -18}, {99, -18}}));
        walk(speed, 400);
        EXPECT_NEAR(feet(), -10, 0.3) << speed;
        EXPECT_NEAR(lab.x(hero), 54, 0.5) << speed;
        EXPECT_TRUE(state().on_wall && state().on_ground);
        EXPECT_EQ(walk(-speed, 3000 / speed), 0) << speed;

        start({0, 0}, hill({{-50, 0}, {20, 0}, {70, -87}}));
        walk(speed, 400);
        EXPECT_NEAR(feet(), 0, 0.3) << speed;
    }
}

TEST_P(Walker, StopsAtACeilingAndSlidesDownAWallOfTiles) {
    start({24, 80}, tiles({"###", "# #", "# #", "# #", "# #", "###"}));
    walk(0, 5);
    velocity.y = -6000;
    walk(100, 1);
    EXPECT_TRUE(state().on_ceiling);
    EXPECT_EQ(velocity.y, 0);
    EXPECT_NEAR(feet(), 40, 0.3);
    EXPECT_EQ(walk(100, 30), 17); // as in a free fall of 40
    EXPECT_EQ(state().wall_normal, (Vec2{-1, 0}));
}

TEST_P(Walker, RidesALiftInEveryDirection) {
    for (const bool one_way : {false, true}) {
        start({0, 0}, {});
        const Entity lift =
            lab.add({0, 4}, Box{{48, 8}}, {.type = BodyType::kinematic}, {.one_way = one_way});
        walk(0, 5);
        for (const Vec2 way : {Vec2{90, 0}, Vec2{0, -200}, Vec2{-50, 400}, Vec2{30, -30}, Vec2{}}) {
            lab.world.get<Body>(lift).velocity = way;
            EXPECT_EQ(walk(0, 40), 0);
        }
        EXPECT_EQ(state().ground, lift);
        EXPECT_LT(length(lab.at(hero) - lab.at(lift) + Vec2{0, 16}), 0.3_fx);
    }
}

TEST_P(Walker, JumpsAsHighFromARisingLiftAndWithALightBoxOnItsHead) {
    for (const int rise : {0, 240}) {
        start({0, 0}, {});
        const Entity lift =
            lab.add({0, 4}, Box{{48, 8}}, {BodyType::kinematic, {0, -rise}}, {.one_way = true});
        if (rise == 0) {
            lab.add({0, -26.2_fx}, Box{{4, 4}});
        }
        walk(0, 20);
        velocity.y = -300;
        double height = 0;
        for (int tick = 0; tick < 60; ++tick, walk(0, 1)) {
            height = std::max(height, lab.y(lift) - 4 - feet());
        }
        EXPECT_NEAR(height, 48, 8) << rise;
        EXPECT_EQ(state().ground, lift) << rise;
    }
}

TEST_P(Walker, StandsBetweenTwoSteepSlopesAndKnowsWhenItIsCrushed) {
    start({3, -40}, hill({{-100, -160}, {0, 0}, {100, -160}}));
    walk(0, 60);
    EXPECT_EQ(walk(0, 100), 0);
    EXPECT_FALSE(state().is_crushed);

    start({0, 0}, hill({{-100, 0}, {100, 0}}));
    lab.add({0, -44}, Box{{60, 20}}, {BodyType::kinematic, {0, 60}});
    walk(0, 9);
    EXPECT_FALSE(state().is_crushed);
    walk(0, 4);
    EXPECT_TRUE(state().is_crushed);
}

TEST_P(Walker, SetsOffASensorThatItDashesThroughOnce) {
    for (int x = 20; x < 80; x += 3) {
        start({0, 12}, {}, {});
        lab.world.create(Transform{{x, 0}}, Collider{Circle{2}, {.sensor = true}});
        walk(3000, 2);
        walk(0, 3);
        EXPECT_TRUE(lab.began.size() == 1 && lab.ended.size() == 1) << x;
    }
}

TEST_P(Walker, PushesACrateToTheWallAndNoFurther) {
    start({24, 32}, tiles({"         #", "         #", "##########"}));
    const Entity box = lab.add({60, 24}, Box{{16, 16}});
    walk(60, 60);
    EXPECT_GT(lab.x(hero), 75);
    walk(60, 180);
    EXPECT_NEAR(lab.x(box), 136, 0.5);
    EXPECT_NEAR(lab.y(box), 24, 0.5);
    EXPECT_NEAR(lab.x(hero), 122, 1);
}

TEST_P(Walker, FromTheTopDownSlidesAlongWallsAndNeverEntersThem) {
    start({40, 44},
          tiles({"########", "#      #", "#      #", "#      #", "#   /\\ #", "#  /## #", "########"}), {});
    EXPECT_EQ(lab.physics.move_and_slide(lab.world, lab.rate, hero, {600, -600}), (Vec2{600, 0}));
    EXPECT_NEAR(lab.x(hero), 50, 0.01);
    Random random{1};
    for (int tick = 0; tick < 3000; ++tick) {
        velocity = tick % 10 == 0 ? within(random, tick % 30 == 0 ? 5000 : 200) : velocity;
        lab.physics.move_and_slide(lab.world, lab.rate, hero, velocity);
        ASSERT_FALSE(lab.physics.overlap(lab.world, GetParam(), {lab.at(hero)}).has_terrain()) << tick;
        ASSERT_TRUE(std::abs(lab.x(hero) - 64) < 48 && std::abs(lab.y(hero) - 56) < 40) << tick;
    }
}

} // namespace character_test
