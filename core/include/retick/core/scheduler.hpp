// Lets a game decide which threads run a parallel loop.
#pragma once

#include <cstddef>
#include <functional>

namespace retick {

/// The game's job system, as `parallel_each` uses it. retick starts no thread itself.
///
/// It must outlive the worlds that have it, and their copies. If several threads begin parallel loops at
/// once, they call it at once.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// How many threads can run tasks at once. It decides how finely a loop is cut, and never its result.
    [[nodiscard]] virtual std::size_t thread_count() const = 0;

    /// Calls `task(i)` once for each `i` below `task_count`, in any order and on any threads, the caller's
    /// too. Returns when all have finished. A task never waits for another.
    virtual void run(std::size_t task_count, const std::function<void(std::size_t)>& task) = 0;

protected:
    Scheduler() = default;
    Scheduler(const Scheduler&) = default;
    Scheduler& operator=(const Scheduler&) = default;
};

} // namespace retick
