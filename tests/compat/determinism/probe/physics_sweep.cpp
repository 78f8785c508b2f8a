#include "support/physics_scenes.hpp"
#include "sweeps.hpp"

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
