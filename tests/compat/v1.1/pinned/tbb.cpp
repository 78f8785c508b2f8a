// The scheduler for oneTBB.
#include "../../v1/pinned/print.hpp"

#include <retick/tbb/tbb_scheduler.hpp>

#include <atomic>

int main() {
    retick::TbbScheduler scheduler;
    std::atomic<std::size_t> sum = 0;
    scheduler.run(100, [&](std::size_t task) { sum += task; });
    print("tasks", scheduler.thread_count() > 0, sum.load());
}
