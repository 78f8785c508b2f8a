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
    const std::uint32_t* order = nullptr; // the index at each cursor, or null if a cursor is an index
};

/// Tasks of nearly equal numbers of members.
class Tasks {
public:
    /// They follow `order`, which lists the members' indices. If that is empty they follow the loop's bits.
    Tasks(const Loop& loop, std::span<const std::uint32_t> order, Scheduler* scheduler);

    [[nodiscard]] std::size_t count() const { return count_; }
    /// Returns when `body` has run for each. A scheduler that misses or repeats one is misuse.
    void run(const std::function<void(Task)>& body) const;

private:
    static constexpr std::size_t max_count = 256;

    void cut_positions(std::uint32_t members, std::uint32_t task_size);
    void cut_bits(std::span<const std::uint64_t> bits, std::uint32_t members, std::uint32_t task_size);

    Scheduler* scheduler_;
    const std::uint32_t* order_;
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
             const std::function<void(Task)>& body);

    [[nodiscard]] DeferredChanges changes_of(const Task& task, Entity member) const {
        return {registry_, queues_[task.number], member.index};
    }

    /// Call it once the loop has ended. Returns whether every change found room.
    bool apply_changes();

private:
    World& world_;
    Registry& registry_;
    /// Is taken out of the world meanwhile, since a deferred call may begin another parallel loop.
    std::unique_ptr<ParallelMemory> memory_;
    std::span<CallQueue> queues_;
    bool is_reordered_ = false; // the tasks did not follow the loop's order
};

/// Marks the lines that hold the values of a loop's members in a packed pool.
void mark_packed_dirty(Storage& storage, ComponentId pool, const Loop& loop);

} // namespace retick::detail
