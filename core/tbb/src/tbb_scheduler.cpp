#include <retick/tbb/tbb_scheduler.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace retick {

std::size_t TbbScheduler::thread_count() const {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void TbbScheduler::run(std::size_t task_count, const std::function<void(std::size_t)>& task) {
    // Being isolated, the tasks all run even if the game cancels the group that the step is in.
    tbb::task_group_context context{tbb::task_group_context::isolated, tbb::task_group_context::fp_settings};
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, task_count, task, tbb::simple_partitioner{}, context); });
}

} // namespace retick
