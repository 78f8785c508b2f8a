// Prints a name and a hash on each line, in the form of golden.txt. With any argument, it times physics
// instead.
#include "arena/bots.hpp"
#include "sweeps.hpp"

#include <cstdio>

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        std::printf("%.0f microseconds for a step of a pile of 1,000\n", probe::time_physics());
        return 0;
    }
    const auto print = [](const char* name, retick::Hash hash) {
        std::printf("%s %s\n", name, to_string(hash).c_str());
    };
    print("maths", probe::sweep_maths());
    print("saturation", probe::sweep_saturation());
    print("random", probe::sweep_random());
    print("world", probe::sweep_world(retick::PoolLayout::packed));
    print("world_by_entity", probe::sweep_world(retick::PoolLayout::by_entity));
    print("lists", probe::sweep_lists());
    print("physics", probe::sweep_physics());
    print("navigation", probe::sweep_navigation());
    print("arena", retick::hash(arena::play_bots({}, 2, 600))); // as `retick-demo offline` plays it
}
