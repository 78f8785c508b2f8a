#include <retick/core/detail/parallel/tasks.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <atomic>
#include <string>

namespace retick::detail {
namespace {

/// Members may differ in cost, and threads in speed. Spare tasks let those that finish early take more.
constexpr std::size_t tasks_per_thread = 16;

enum class TaskState : std::uint8_t { waiting, running, finished };

[[noreturn]] void fail_scheduler(const char* fault, std::size_t task, std::size_t count) {
    fail("Scheduler::run must run each of its " + std::to_string(count) +
         " tasks once and wait for it, but task " + std::to_string(task) + " " + fault);
}

} // namespace

Tasks::Tasks(const Loop& loop, std::span<const std::uint32_t> order, Scheduler* scheduler)
    : scheduler_(scheduler), order_(order.empty() ? nullptr : order.data()) {
    if (loop.count() == 0) {
        return;
    }
    const std::size_t threads = scheduler != nullptr ? std::min(scheduler->thread_count(), max_count) : 1;
    if (threads > 1) {
        const auto wanted = static_cast<std::uint32_t>(std::min(threads * tasks_per_thread, max_count));
        const std::uint32_t task_size = (loop.count() - 1) / wanted + 1;
        order_ != nullptr ? cut_positions(loop.count(), task_size)
                          : cut_bits(loop.bits(), loop.count(), task_size);
    }
    bounds_[++count_] = order_ != nullptr ? loop.count() : loop.end();
}

// Large tasks begin at multiples of 64, so that they share no cache line of a group or of a pool by entity.

void Tasks::cut_positions(std::uint32_t members, std::uint32_t task_size) {
    const std::uint32_t step = task_size < 64 ? task_size : blocks_for(task_size, 6) * 64;
    for (std::uint32_t position = step; position < members; position += step) {
        bounds_[++count_] = position;
    }
}

void Tasks::cut_bits(std::span<const std::uint64_t> bits, std::uint32_t members, std::uint32_t task_size) {
    std::uint32_t passed = 0;
    std::uint32_t next_cut = task_size;
    const auto pass = [&](std::uint32_t count, std::uint32_t next_index) {
        passed += count;
        if (passed >= next_cut && passed < members) {
            bounds_[++count_] = next_index;
            next_cut += task_size;
        }
    };
    if (task_size < 64) {
        for_each_bit(bits, [&](std::uint32_t index) { pass(1, index + 1); });
    } else {
        for (std::uint32_t word = 0; word < bits.size(); ++word) {
            pass(count_bits(bits[word]), (word + 1) * 64);
        }
    }
}

void Tasks::run(const std::function<void(Task)>& body) const {
    // The states are relaxed: the scheduler must order the tasks itself, and ThreadSanitizer should see
    // whether it does.
    std::array<std::atomic<TaskState>, max_count> states{};
    const auto run_task = [&](std::size_t number) {
        if (number >= count_) {
            fail_scheduler("does not exist", number, count_);
        }
        if (states[number].exchange(TaskState::running, std::memory_order_relaxed) != TaskState::waiting) {
            fail_scheduler("was run twice", number, count_);
        }
        body({number, bounds_[number], bounds_[number + 1], order_});
        states[number].store(TaskState::finished, std::memory_order_relaxed);
    };
    if (count_ == 1) {
        run_task(0);
    } else if (count_ > 1) {
        scheduler_->run(count_, std::cref(run_task));
    }
    for (std::size_t number = 0; number < count_; ++number) {
        if (states[number].load(std::memory_order_relaxed) != TaskState::finished) {
            fail_scheduler("had not finished when it returned", number, count_);
        }
    }
}

} // namespace retick::detail
