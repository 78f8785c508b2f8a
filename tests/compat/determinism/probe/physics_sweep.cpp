#include "support/physics_scenes.hpp"
#include "sweeps.hpp"

#include <chrono>

retick::Hash probe::sweep_physics() {
    const retick::Physics physics = scenes::busy_physics();
    retick::World world{scenes::physics_schema()};
    Results results;
    for (int tick = 0; tick < 560; ++tick) {
        scenes::busy_step(world, physics);
        results.add(hash(world).value);
    }
    return results.hash();
}

double probe::time_physics() {
    using namespace scenes;
    const Physics physics{{{0, 10}}};
    World world{physics_schema()};
    lay_out_pit([&](Vec2 at, Box shape) { world.create(Transform{at}, Collider{shape}); });
    lay_out_pile(1000, [&](Vec2 at, Box shape) {
        world.create(Transform{at}, Body{.can_sleep = false}, Collider{shape});
    });
    auto start = std::chrono::steady_clock::now();
    for (int tick = -600; tick < 1000; ++tick) {
        start = tick == 0 ? std::chrono::steady_clock::now() : start;
        physics.step(world, Rate{});
    }
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}
