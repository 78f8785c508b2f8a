#include "stress/memory/counted_heap.hpp"
#include "support/navigation_scenes.hpp"

#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>

namespace motion_memory_test {

using namespace scenes;

TEST(Memory, StepsQueriesAndRollbacksOfPhysicsAllocateNothingAfterWarmingUp) {
    const Physics physics = busy_physics();
    World world{physics_schema()};
    while (world.tick() < Tick{150}) {
        busy_step(world, physics);
    }
    const World start = world;
    History history{8};
    std::size_t found = 0;
    const auto play = [&] {
        const std::size_t before = counted_heap::heap.allocations;
        for (world = start; world.tick() < Tick{400}; history.save(world)) {
            busy_step(world, physics);
            found += physics.overlap(world, Circle{9}, {{20, 20}}).is_free() ? 0U : 1U;
            found += physics.nearest(world, {20, 10}, 50) ? 1U : 0U;
        }
        return counted_heap::heap.allocations - before;
    };
    play();
    play();
    EXPECT_EQ(play(), 0U);
    EXPECT_EQ(found, 1500U);
}

TEST(Memory, NorDoThoseOfNavigation) {
    const Navigation navigation = busy_navigation();
    World world{navigation_schema()};
    busy_step(world, navigation);
    const World start = world;
    std::size_t allocations = 0;
    for (int round = 0; round < 12 && (round == 0 || allocations != 0); ++round) {
        const std::size_t before = counted_heap::heap.allocations;
        for (world = start; world.tick() < Tick{30};) {
            busy_step(world, navigation);
        }
        allocations = counted_heap::heap.allocations - before;
    }
    EXPECT_EQ(allocations, 0U);
}

TEST(Memory, ABodyInAPileHasAtMost250BytesOfState) {
    const Physics physics{{{0, 10}}};
    World world{physics_schema()};
    lay_out_pit([&](Vec2 at, Box shape) { world.create(Transform{at}, Collider{shape}); });
    lay_out_pile(1000, [&](Vec2 at, Box shape) {
        world.create(Transform{at}, Body{.can_sleep = false}, Collider{shape});
    });
    for (int tick = 0; tick < 600; ++tick) {
        physics.step(world, Rate{});
    }
    EXPECT_LE(world_to_bytes(world, {.compress = false})->size(), 250U * 1000);
}

} // namespace motion_memory_test
