#include "support/components.hpp"

#include <retick/core/parallel.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/tbb/tbb_scheduler.hpp>

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <array>
#include <cfenv>
#include <chrono>
#include <thread>

namespace tbb_scheduler_test {

using namespace support;
using namespace std::chrono_literals;

retick::Hash split_and_die(retick::World& world, const Scene& scene) {
    std::vector<retick::Entity> entities(500);
    world.create_many(entities, Position{});
    for (int tick = 0; tick < 5; ++tick) {
        parallel_each(world, scene.placed,
                      [](retick::Entity entity, Position& position, retick::DeferredChanges& changes) {
                          position.x += entity.index;
                          position.x % 3 == 0 ? changes.destroy(entity) : changes.create(position);
                      });
    }
    return hash(world);
}

TEST(TbbScheduler, GivesTheSerialResultInAnArenaOfAnySize) {
    const Scene scene{20'000};
    const retick::Schema& schema = scene.schema;
    retick::World serial{schema};
    const retick::Hash expected = split_and_die(serial, scene);

    const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 5};
    for (const int threads : {1, 2, 5}) {
        retick::TbbScheduler scheduler;
        retick::World world{schema, {.scheduler = &scheduler}};
        tbb::task_arena{threads}.execute([&] {
            EXPECT_EQ(scheduler.thread_count(), static_cast<std::size_t>(threads));
            EXPECT_EQ(split_and_die(world, scene), expected);
        });
    }
}

TEST(TbbScheduler, RunsTasksAtOnceInTheCallersRoundingMode) {
    const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 2};
    std::atomic<int> started = 0;
    std::array<int, 2> modes{};
    std::array<std::thread::id, 2> threads{};
    tbb::task_arena{2}.execute([&] {
        std::fesetround(FE_UPWARD);
        retick::TbbScheduler{}.run(2, [&](std::size_t i) {
            ++started;
            for (int waits = 0; started < 2 && waits < 30'000; ++waits) {
                std::this_thread::sleep_for(1ms);
            }
            modes[i] = std::fegetround();
            threads[i] = std::this_thread::get_id();
        });
        std::fesetround(FE_TONEAREST);
    });
    EXPECT_NE(threads[0], threads[1]);
    EXPECT_EQ(modes, (std::array{FE_UPWARD, FE_UPWARD}));
}

TEST(TbbScheduler, RunsEveryTaskInsideACancelledGroup) {
    std::atomic<int> ran = 0;
    tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        retick::TbbScheduler{}.run(40, [&](std::size_t) { ++ran; });
    });
    EXPECT_EQ(ran, 40);
}

} // namespace tbb_scheduler_test
