// Prints a name and a hash on each line, in the form of golden.txt.
#include "arena/bots.hpp"
#include "sweeps.hpp"

#include <cstdio>

int main() {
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
    print("arena", retick::hash(arena::play_bots({}, 2, 600))); // as `retick-demo offline` plays it
}
