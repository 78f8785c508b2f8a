#include "parallel/parallel_memory.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/parallel/tasks.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// Where the changes fall shifts from tick to tick, so each task gets the room that any has needed, up to a
/// limit.
void reserve_evenly(std::span<CallQueue> queues) {
    constexpr std::size_t least = 1024;
    constexpr std::size_t most = 65'536;
    std::size_t largest = least;
    for (const CallQueue& queue : queues) {
        largest = std::max(largest, queue.capacity());
    }
    for (CallQueue& queue : queues) {
        queue.reserve(std::min(largest, most));
    }
}

} // namespace

WritingTasks::WritingTasks(World& world) : world_(world) {
    Access::registry(world).require_no_tasks("parallel_each");
    memory_ = std::move(Access::parallel_memory(world));
    if (!memory_) {
        memory_ = std::make_unique<ParallelMemory>(Access::allocator(world));
    }
}

WritingTasks::~WritingTasks() {
    Access::parallel_memory(world_) = std::move(memory_);
}

void WritingTasks::run(const Loop& loop, std::span<const ComponentId> written, bool defers_changes,
                       const std::function<void(Task, DeferredChanges&)>& body) {
    Registry& registry = Access::registry(world_);
    const Tasks tasks{loop, Access::scheduler(world_)};
    task_count_ = tasks.count();
    Vector<CallQueue>& queues = memory_->queues;
    while (queues.size() < task_count_) {
        queues.emplace_back(Access::allocator(world_), memory_->allocator_mutex);
    }
    if (defers_changes) {
        reserve_evenly(queues);
    }

    ComponentIndex& readable = memory_->readable;
    readable = registry.layout().index;
    for (const ComponentId id : written) {
        readable.table[readable.position(registry.layout()[id].info.key)] = {};
    }

    const auto run_task = [&](Task task) {
        DeferredChanges changes{registry, queues[task.number]};
        body(task, changes);
    };
    registry.begin_tasks(readable, memory_->writable);
    tasks.run(std::cref(run_task));
    registry.end_tasks();
}

bool WritingTasks::apply_changes() {
    bool had_room = true;
    for (CallQueue& queue : std::span{memory_->queues}.first(task_count_)) {
        had_room = queue.flush(world_) && had_room;
    }
    return had_room;
}

void mark_packed_dirty(Storage& storage, ComponentId pool, const Loop& loop) {
    const RawColumn values = storage.raw_column(values_column(pool));
    if (loop.count() == values.size()) {
        static_cast<void>(values.edit(0, values.size()));
        return;
    }
    const std::uint32_t* sparse = storage.column<std::uint32_t>(sparse_column(pool)).data();
    for_each_bit(loop.bits(), [&](std::uint32_t index) { static_cast<void>(values.edit(sparse[index])); });
}

} // namespace retick::detail
