#include "stress/memory/counted_heap.hpp"
#include "support/components.hpp"

#include <retick/core/parallel.hpp>

#include <gtest/gtest.h>

namespace parallel_memory_test {

using namespace retick;
using namespace support;

struct Backwards : Scheduler {
    [[nodiscard]] std::size_t thread_count() const override { return 4; }
    void run(std::size_t task_count, const std::function<void(std::size_t)>& task) override {
        while (task_count != 0) {
            task(--task_count);
        }
    }
};

TEST(Memory, ParallelAndConstLoopsAllocateNothingAfterWarmingUpWhereverTheChangesFall) {
    const Scene scene{10'000};
    Backwards scheduler;
    World world{scene.schema, {.scheduler = &scheduler}};
    std::vector<Entity> entities(3000);
    world.create_many(entities, Position{}, Velocity{1, 1}, Health{});

    std::uint32_t tick = 0;
    const auto play = [&](std::uint32_t end) {
        const std::size_t before = counted_heap::heap.allocations;
        for (; tick < end; ++tick) {
            parallel_each(world, scene.living, [&](Entity entity, Health&, DeferredChanges& changes) {
                if (entity.index / 100 == tick) {
                    changes.destroy(entity);
                    changes.create(Position{}, Velocity{1, 1}, Health{});
                }
            });
            parallel_each(world, scene.moving, [](Position& p, const Velocity& v) { p.x += v.x; });
            std::size_t members = 0;
            parallel_each(std::as_const(world), scene.placed, [&](const Position&) { ++members; });
            std::as_const(world).each(scene.living, [&](const Health&) { ++members; });
            EXPECT_EQ(members, 2 * entities.size());
        }
        return counted_heap::heap.allocations - before;
    };
    EXPECT_GT(play(3), 0U);
    EXPECT_EQ(play(30), 0U);
}

} // namespace parallel_memory_test
