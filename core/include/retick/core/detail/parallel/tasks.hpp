// Cuts a loop into tasks, and runs them on a world's scheduler.
#pragma once

#include <retick/core/deferred_changes.hpp>
#include <retick/core/scheduler.hpp>

namespace retick::detail {

/// Consecutive members of a loop: those whose cursors are from `first` up to `last`.
struct Task {
    std::size_t number = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// Tasks of nearly equal numbers of members, in the loop's order.
class Tasks {
public:
    Tasks(const Loop& loop, Scheduler* scheduler);

    [[nodiscard]] std::size_t count() const { return count_; }
    /// Returns when `body` has run for each. A scheduler that misses or repeats one is misuse.
    void run(const std::function<void(Task)>& body) const;

private:
    static constexpr std::size_t max_count = 256;

    void cut_positions(std::uint32_t members, std::uint32_t task_size);
    void cut_bits(std::span<const std::uint64_t> bits, std::uint32_t members, std::uint32_t task_size);

    Scheduler* scheduler_;
    std::size_t count_ = 0;
    std::array<std::uint32_t, max_count + 1> bounds_{};
};

/// The tasks of a loop that may write, and the changes that they defer.
class WritingTasks {
public:
    /// Inside another parallel loop this is misuse.
    explicit WritingTasks(World& world);
    WritingTasks(const WritingTasks&) = delete;
    WritingTasks& operator=(const WritingTasks&) = delete;
    ~WritingTasks();

    /// While the tasks run, it is misuse to change the world, or to look up a value in a `written` pool.
    void run(const Loop& loop, std::span<const ComponentId> written, bool defers_changes,
             const std::function<void(Task, DeferredChanges&)>& body);

    /// Call it once the loop has ended. Returns whether every change found room.
    bool apply_changes();

private:
    World& world_;
    /// Is taken out of the world meanwhile, since a deferred call may begin another parallel loop.
    std::unique_ptr<ParallelMemory> memory_;
    std::size_t task_count_ = 0;
};

/// Marks the lines that hold the values of a loop's members in a packed pool.
void mark_packed_dirty(Storage& storage, ComponentId pool, const Loop& loop);

} // namespace retick::detail
