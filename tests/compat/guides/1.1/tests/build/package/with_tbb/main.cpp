#include <retick/core/parallel.hpp>
#include <retick/tbb/tbb_scheduler.hpp>

#include <cstdio>

int main() {
    retick::SchemaBuilder builder;
    const auto all = builder.filter<>();
    const retick::Schema schema = builder.build();

    retick::TbbScheduler scheduler;
    retick::World world{schema, {.scheduler = &scheduler}};
    world.create();
    for (int tick = 0; tick < 8; ++tick) {
        parallel_each(world, all, [](retick::DeferredChanges& changes) { changes.create(); });
    }
    std::printf("%zu entities\n", world.size());
}
