#include "support/navigation_scenes.hpp"
#include "sweeps.hpp"

retick::Hash probe::sweep_navigation() {
    const retick::Navigation navigation = scenes::busy_navigation();
    retick::World world{scenes::navigation_schema()};
    Results results;
    for (int tick = 0; tick < 240; ++tick) {
        scenes::busy_step(world, navigation);
        results.add(hash(world).value);
    }
    return results.hash();
}
