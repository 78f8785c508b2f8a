#include "lab.hpp"

namespace terrain_test {

using namespace lab;

TEST(Tiles, ABallDroppedBesideASeamKeepsASidewaysSpeedOfExactlyZero) {
    Lab lab{{0, 900}, tiles({"    ", "    ", "####"})};
    const Entity ball = lab.add({15.5_fx, -60}, Circle{4}, {}, {.restitution = 0.9_fx});
    for (int tick = 0; tick < 600; ++tick) {
        lab.run();
        ASSERT_EQ(lab.body(ball).velocity.x, 0) << tick;
    }
    EXPECT_GT(lab.began.size(), 8U);
    EXPECT_EQ(lab.x(ball), 15.5);
}

TEST(Tiles, NothingCatchesOnASeamAndTheFloorIsOneContact) {
    const std::string floor(60, '#');
    TerrainPlan chains;
    for (int x = 0; x < 960; x += 16) {
        chains.chains.push_back({{{x, 0}, {x + 16, 0}, {x + 16, 16}, {x, 16}}, true});
    }
    for (const Terrain& terrain : {tiles({floor}), *Terrain::build(chains)}) {
        for (const Box shape : {Box{{10, 10}}, Box{{40, 10}}, static_cast<Box>(Circle{5})}) {
            Lab lab{{0, 2000}, terrain};
            const Entity body = lab.add({30, -5}, shape, {.velocity = {173, 0}}, {.friction = 0});
            lab.run(300);
            EXPECT_NEAR(lab.body(body).velocity.x.to_double(), 173, 0.01);
            EXPECT_NEAR(lab.angle(body), 0, 0.005);
            EXPECT_EQ(lab.began.size(), 1U);
            EXPECT_TRUE(lab.ended.empty());
        }
    }
}

TEST(Tiles, ABallRollsDownSlopesAsOnOnePlane) {
    Lab lab{{0, 100}, tiles({"\\     ", "#\\    ", "##\\   ", "###\\  ", "####\\ ", "#####\\"})};
    const Entity ball = lab.add(Vec2{4, 4} + normalise(Vec2{1, -1}) * 4, Circle{4}, {}, {.friction = 1});
    lab.run(120);
    EXPECT_NEAR(length(lab.body(ball).velocity).to_double(), 2 * 100 * 0.70711 * 2 / 3, 0.5);
}

TEST(Tiles, AChangeIsStateAndWakesWhatLayOnIt) {
    Lab lab{{0, 900}, tiles({"   ", "###", "###"})};
    const Entity box = lab.add({24, 11}, Box{{10, 10}});
    lab.run(60);
    ASSERT_TRUE(lab.body(box).is_asleep());
    const World before = lab.world;
    EXPECT_TRUE(lab.physics.set_tile(lab.world, lab.physics.cell_at({24, 20}), 0));
    EXPECT_FALSE(lab.physics.set_tile(lab.world, {3, 0}, 1));
    EXPECT_NEAR(lab.physics.raycast(lab.world, {24, 24}, {50, 0})->point.x.to_double(), 32, 1e-4);
    lab.run(60);
    EXPECT_NEAR(lab.y(box), 27, 0.3);
    lab.world = before;
    EXPECT_EQ(lab.physics.tile(lab.world, {1, 1}), 1);
    EXPECT_NEAR(lab.physics.raycast(lab.world, {30, 0}, {0, 50})->point.y.to_double(), 16, 1e-4);
    EXPECT_DEATH(lab.physics.set_tile(lab.world, {}, 9), "kind of a tile");
}

TEST(Tiles, OneThatIsFilledInLiftsOutWhatWasThere) {
    Lab lab{{0, 900}, tiles({"# # #", "#####"})};
    const Entity box = lab.add({24, 10}, Box{{12, 12}});
    const Entity hero = lab.world.create(Transform{{56, 9.8_fx}}, Collider{Box{{12, 12}}}, Character{});
    lab.run(60);
    lab.physics.set_tile(lab.world, {1, 0}, 1);
    lab.physics.set_tile(lab.world, {3, 0}, 1);
    for (int tick = 0; tick < 60; ++tick, lab.run()) {
        lab.physics.move_and_slide(lab.world, lab.rate, hero, {0, 15});
    }
    EXPECT_NEAR(lab.y(box), -6, 0.3);
    EXPECT_NEAR(lab.y(hero), -6, 0.3);
}

TEST(Tiles, ThePointOfAHitOrOfAContactLiesInTheTile) {
    for (int i = 0; i < 16; ++i) {
        Lab lab{{}, tiles({"   ", " # ", "   "})};
        const Vec2 out = rotate(Vec2{20, 0}, pi * i / 8);
        const Hit hit = *lab.physics.raycast(lab.world, Vec2{24, 24} + out, -out);
        EXPECT_EQ(lab.physics.cell_at(hit.point), (Cell{1, 1})) << i;
        EXPECT_FALSE(lab.physics.raycast(lab.world, hit.point, reflect(-out, hit.normal))) << i;
        lab.add(Vec2{24, 24} + out, Circle{2}, {.velocity = out * -30});
        lab.run(10);
        EXPECT_EQ(lab.physics.cell_at(lab.began.at(0).point), (Cell{1, 1})) << i;
    }
}

TEST(Tiles, RaysAgreeWithEachTileAsAShapeThroughChanges) {
    Random random{1};
    TerrainPlan plan = plan_of({"            "});
    plan.origin = {-96, -96};
    plan.tiles.resize(144);
    Lab lab{{0, 1}, *Terrain::build(plan)};
    int hits = 0;
    for (int round = 0; round < 1500; ++round) {
        const std::uint32_t changed = random.below(144U);
        plan.tiles[changed] = static_cast<TileKind>(std::max(random.between(-6, 3), 0));
        lab.physics.set_tile(lab.world, {static_cast<int>(changed % 12), static_cast<int>(changed / 12)},
                             plan.tiles[changed]);
        const Shape shape = round % 3 == 0 ? any_shape(random, 6) : Shape{};
        const Transform from{within(random, 120) + Vec2{0.013_fx, 0.007_fx}};
        const Vec2 way = within(random, 200);
        Fixed first = 2;
        for (int i = 0; i < 144; ++i) {
            const TileKind kind = plan.tiles[static_cast<std::size_t>(i)];
            const Hull hull = kind > 1 ? *hull_around(plan.kinds[kind - 1U].polygons[0])
                                       : Hull{{{0, 0}, {16, 0}, {16, 16}, {0, 16}}};
            const Transform at{plan.origin + Vec2{i % 12, i / 12} * 16};
            const auto hit = kind != 0 ? cast(shape, from, way, hull, at) : std::nullopt;
            first = min(first, hit ? hit->fraction : 2);
        }
        const std::optional<Hit> hit = lab.physics.shape_cast(lab.world, shape, from, way);
        ASSERT_NEAR((hit ? hit->fraction : 2).to_double(), first.to_double(), 1e-4) << round;
        ASSERT_EQ(lab.physics.overlap(lab.world, shape, from).has_terrain(), first == 0) << round;
        hits += hit && first != 0 ? 1 : 0;
    }
    EXPECT_GT(hits, 400);
}

TEST(Terrains, ABadPlanSaysWhatIsWrongAndWhere) {
    const auto problem = [](const TerrainPlan& plan) { return Terrain::build(plan).error().message; };
    EXPECT_THAT(problem({.width = 2, .tiles = {1, 1, 1}}), HasSubstr("3"));
    EXPECT_THAT(problem({.width = 2, .tiles = {1, 7}}), HasSubstr("(1, 0)"));
    EXPECT_THAT(problem({.chains = {{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}, true}}}), HasSubstr("crosses itself"));
    EXPECT_THAT(problem({.chains = {{{{0, 0}}}}}), HasSubstr("fewer than two"));
}

} // namespace terrain_test
