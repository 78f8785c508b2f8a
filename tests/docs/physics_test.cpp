// The code of docs/guide/physics.md.
#include <retick/net/sync_test.hpp>
#include <retick/physics/physics.hpp>

#include <gtest/gtest.h>

namespace physics_page {

using namespace retick;

struct Thud {
    Vec2 at;
};
RETICK_STRUCT(Thud, at);

void step(World& world, const StepContext<None, Physics>& context) {
    const Physics& physics = context.assets();
    physics.step(world, context);
    for (const ContactBegan& contact : Physics::began(world)) {
        if (contact.impulse > 1) {
            context.emit(Thud{contact.point});
        }
    }
    physics.draw(world, context.debug());
}

TEST(PhysicsPage, ABallComesToRestAndIsFoundAndAWeightSwings) {
    SchemaBuilder builder;
    register_physics(builder);
    World world{builder.build()};
    world.create(Transform{{0, 10}}, Collider{Box{{40, 1}}}); // no Body, so it is static
    const Entity ball = world.create(Transform{}, Body{}, Collider{Circle{0.5_fx}, {.restitution = 0.5_fx}});

    const Physics physics{{.gravity = {0, 10}}};
    Game game{.world = world, .step = {step, physics}};

    SyncTest test{game};
    ASSERT_TRUE(test.run(400));
    world = test.world();
    EXPECT_TRUE(world.get<Body>(ball).is_asleep());

    const Vec2 muzzle{-10, 9};
    const Vec2 aim{1, 0};
    const Entity shooter;
    if (const auto hit = physics.raycast(world, muzzle, aim * 30, {.ignore = shooter})) {
        physics.apply_impulse(world, hit->entity, aim * 5, hit->point);
    }
    EXPECT_GT(world.get<Body>(ball).velocity.x, 6);
    const Vec2 blast{1, 7};
    for (const Entity entity : physics.overlap(world, Circle{2}, {blast})) {
        world.destroy(entity);
    }
    EXPECT_FALSE(world.alive(ball));

    const Entity weight = world.create(Transform{{3, 0}}, Body{}, Collider{Box{{1, 1}}});
    world.create(revolute_joint(world, Entity{}, weight, {0, 0}, {.limit = {-pi / 4, pi / 4}}));
    for (int tick = 0; tick < 200; ++tick) {
        game.step.step(world, game.step.first_inputs(1));
    }
    EXPECT_NEAR(world.get<Transform>(weight).angle.to_double(), 0.785, 0.01);
}

} // namespace physics_page
