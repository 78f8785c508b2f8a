// A scheduler that runs the tasks of each loop in a new random order.
#pragma once

#include <retick/core/scheduler.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

namespace support {

class ShufflingScheduler : public retick::Scheduler {
public:
    /// It claims to have `claimed` threads, which decides how a loop is cut, and really uses `real`.
    ShufflingScheduler(std::size_t claimed, std::size_t real, unsigned seed = 1)
        : claimed_(claimed), real_(real), seed_(seed) {}

    [[nodiscard]] std::size_t thread_count() const override { return claimed_; }

    void run(std::size_t task_count, const std::function<void(std::size_t)>& task) override {
        std::vector<std::size_t> order(task_count);
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), std::mt19937{seed_ + runs_++});
        // Each thread has a fixed share, so that none is left idle and no task is ordered after another's.
        const auto work = [&](std::size_t thread) {
            for (std::size_t i = thread; i < task_count; i += real_) {
                task(order[i]);
            }
        };
        std::vector<std::thread> others;
        for (std::size_t thread = 1; thread < real_; ++thread) {
            others.emplace_back(work, thread);
        }
        work(0);
        std::ranges::for_each(others, &std::thread::join);
    }

    [[nodiscard]] unsigned runs() const { return runs_; }

private:
    std::size_t claimed_;
    std::size_t real_;
    unsigned seed_;
    std::atomic<unsigned> runs_ = 0;
};

} // namespace support
