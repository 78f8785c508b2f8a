// Runs parallel loops on oneTBB. The target is retick::tbb.
#pragma once

#include <retick/core/scheduler.hpp>

namespace retick {

/// Uses the task arena of the thread that begins a loop, so `tbb::task_arena` and `tbb::global_control` limit
/// its threads. The tasks get that thread's floating-point settings. While it waits, it takes no other work.
class TbbScheduler final : public Scheduler {
public:
    [[nodiscard]] std::size_t thread_count() const override;
    void run(std::size_t task_count, const std::function<void(std::size_t)>& task) override;
};

} // namespace retick
