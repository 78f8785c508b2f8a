// That all of physics is state, and that each contact begins and ends once.
#include "lab.hpp"
#include "support/shuffling_scheduler.hpp"

#include <retick/core/culling.hpp>
#include <retick/net/sync_test.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <cfenv>
#include <map>

namespace rollback_test {

using namespace lab;

/// The hash after each tick of the busy scene, with nothing else done to its world.
const std::vector<Hash>& straight_run() {
    static const std::vector<Hash> hashes = [] {
        const Physics physics = busy_physics();
        World world{physics_schema()};
        std::vector<Hash> all;
        for (int tick = 0; tick < 560; ++tick) {
            busy_step(world, physics);
            all.push_back(hash(world));
        }
        return all;
    }();
    return hashes;
}

TEST(State, NoCacheReachesAResult) {
    const Physics physics = busy_physics();
    World cold{physics_schema()};
    World misled = cold;
    World saved = cold;
    Random random{1};
    for (const Hash expected : straight_run()) {
        World fresh = cold;
        busy_step(fresh, physics);
        cold = fresh;
        ASSERT_EQ(hash(cold), expected) << cold.tick().value;

        saved = misled;
        for (int wrong = random.between(-2, 4); wrong > 0; --wrong) {
            busy_step(misled, physics, wrong);
        }
        misled = saved;
        busy_step(misled, physics);
        ASSERT_EQ(hash(misled), expected) << misled.tick().value;
    }
}

TEST(State, NorDoThreadsTheRoundingModeOrASave) {
    const Physics physics = busy_physics();
    support::ShufflingScheduler scheduler{4, 2};
    World world{physics_schema(), {.check_writes = true, .scheduler = &scheduler}};
    for (const Hash expected : straight_run()) {
        std::fesetround(FE_UPWARD);
        busy_step(world, physics);
        EXPECT_EQ(std::fegetround(), FE_UPWARD);
        std::fesetround(FE_TONEAREST);
        ASSERT_EQ(hash(world), expected) << world.tick().value;
        if (world.tick().value % 50 == 0) {
            ASSERT_TRUE(world_from_bytes(*world_to_bytes(world), world));
        }
    }
    Lab alone;
    alone.add_floor();
    lay_out_pyramid(25, [&](Vec2 at) { alone.add(at, crate); });
    Lab shared = alone;
    shared.world = World{alone.world.schema(), {.scheduler = &scheduler}};
    shared.world = alone.world;
    alone.run(20);
    shared.run(20);
    EXPECT_EQ(hash(shared.world), hash(alone.world));
    EXPECT_GE(scheduler.runs(), 20U);
}

TEST(State, ABoxThatWasSavedWhileItSlidIsAwakeAgainAndRepeats) {
    Lab lab;
    lab.add_floor();
    const Entity box = lab.add({0, -0.5_fx}, crate, {.velocity = {5, 0}});
    lab.run(10);
    const World saved = lab.world;
    std::array<std::vector<Hash>, 2> runs;
    for (std::vector<Hash>& hashes : runs) {
        lab.world = saved;
        EXPECT_FALSE(lab.body(box).is_asleep());
        for (int tick = 0; tick < 120; ++tick, lab.run()) {
            hashes.push_back(hash(lab.world));
        }
        EXPECT_TRUE(lab.body(box).is_asleep());
        EXPECT_NEAR(lab.x(box), 25 / 12.0, 0.05);
    }
    EXPECT_EQ(runs[0], runs[1]);
}

TEST(Events, EachContactOfTheBusySceneBeginsAndEndsInTurn) {
    const Physics physics = busy_physics();
    World world{physics_schema()};
    std::map<std::pair<Entity, Entity>, int> open;
    const auto count = [&] {
        for (const ContactEnded& contact : Physics::ended(world)) {
            ASSERT_GE((--open[{contact.a, contact.b}]), 0) << world.tick().value;
        }
        for (const ContactBegan& contact : Physics::began(world)) {
            ASSERT_TRUE((++open[{contact.a, contact.b}] == 1 || !contact.b)) << world.tick().value;
        }
    };
    for (int tick = 0; tick < 800; ++tick) {
        busy_step(world, physics);
        count();
    }
    world.clear();
    physics.step(world, Rate{});
    count();
    EXPECT_GT(open.size(), 300U);
    EXPECT_THAT(open, testing::Each(testing::Pair(testing::_, 0)));
}

TEST(Events, ALandingHasItsPointNormalAndImpulse) {
    Lab lab{{}};
    const Entity floor = lab.add_floor();
    const Entity ball = lab.add({3, -2}, Circle{0.5_fx}, {.velocity = {0, 7}}, {.restitution = 0.5_fx});
    lab.run(60);
    ASSERT_EQ(lab.began.size(), 1U);
    const ContactBegan hit = lab.began[0];
    EXPECT_TRUE(hit.a == floor && hit.b == ball && !hit.is_sensor);
    EXPECT_LT(length(hit.point - Vec2{3, 0}), 0.06_fx);
    EXPECT_EQ(hit.normal, (Vec2{0, -1}));
    EXPECT_NEAR(hit.impulse.to_double(), 0.7854 * 7 * 1.5, 0.01);
    EXPECT_EQ(lab.ended.size(), 1U);
}

TEST(Events, ASensorReportsWhatIsMovedByHandAndWhatFliesThroughIt) {
    Lab lab{{}};
    const Entity walker = lab.world.create(Transform{{0, 9}}, Collider{crate});
    const Entity bullet = lab.add({-20, 0}, Circle{0.1_fx}, {.velocity = {700, 0}});
    const Entity sensor = lab.world.create(Transform{}, Collider{crate, {.sensor = true}});
    lab.run(5);
    lab.world.get<Transform>(walker).position = {};
    lab.run(5);
    lab.world.destroy(walker);
    lab.run();
    ASSERT_TRUE(lab.began.size() == 2 && lab.ended.size() == 2);
    EXPECT_TRUE(lab.began[0].a == sensor && lab.began[0].b == bullet && lab.began[0].is_sensor);
    EXPECT_TRUE(lab.ended[1].a == sensor && lab.ended[1].b == walker);
    EXPECT_EQ(lab.body(bullet).velocity.x, 700);
}

TEST(Events, FiveRollbacksOverAnEntryGiveOneBeginAndNoEnd) {
    Lab lab{{}};
    lab.world.create(Transform{{104.5_fx + 50, 0}}, Collider{Box{{100, 100}}, {.sensor = true}});
    lab.add({1, 0}, Circle{4}, {.velocity = {60, 0}});
    lab.run(95);
    const World saved = lab.world;
    for (int rollback = 0; rollback <= 5; ++rollback) {
        lab.world = saved;
        lab.began.clear();
        lab.run(5);
        EXPECT_TRUE(lab.began.empty());
        lab.run(1);
        EXPECT_EQ(lab.began.size(), 1U);
        lab.run(20);
        EXPECT_TRUE(lab.began.size() == 1 && lab.ended.empty());
    }
}

TEST(State, TheBusyScenePassesTheSyncTestWithCulling) {
    SchemaBuilder builder;
    register_physics(builder);
    const auto bodies = builder.filter<const Body, const Transform>();
    const auto step = [](World& world, const StepContext<None, Physics>& context) {
        busy_step(world, context.assets());
        world.set_tick(context.tick());
    };
    const auto cull = [bodies](World& world, PlayerSet /*local*/) {
        world.each(bodies, [&](Entity entity, const Body& /*body*/, const Transform& place) {
            place.position.x > 20 ? void(world.add<Culled>(entity)) : void();
        });
    };
    const Result<> result = SyncTest{
        {.world = World{builder.build()}, .step = {step, busy_physics()}, .cull = cull},
        {.rollback_depth = 3}}.run(150);
    EXPECT_TRUE(result) << result.error().message;
}

} // namespace rollback_test
