#include "parallel/parallel_memory.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/parallel/tasks.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>

#include <algorithm>
#include <bit>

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

/// A packed pool decays out of the order of indices, and tasks that followed that order would keep writing to
/// the same cache lines. So they follow the first packed pool that they write, if the members are common in
/// it. Otherwise the result is empty.
std::span<const std::uint32_t> members_in_pool_order(const Storage& storage, const Loop& loop,
                                                     std::span<const ComponentId> written,
                                                     Vector<std::uint32_t>& buffer) {
    const auto pool = std::find_if(written.begin(), written.end(), [&](ComponentId id) {
        return storage.layout()[id].store == Store::packed &&
               storage.length(entities_column(id)) / 16 < loop.count();
    });
    if (pool == written.end()) {
        return {};
    }
    buffer.resize(std::max(buffer.size(), std::bit_ceil(std::size_t{loop.count()} + 1)));
    const Loop::Members members = loop.members();
    std::uint32_t* next = buffer.data();
    for (const std::uint32_t index : storage.column<std::uint32_t>(entities_column(*pool)).elements()) {
        *next = index;
        next += members.is_member(index) ? 1 : 0;
    }
    return {buffer.data(), next};
}

} // namespace

WritingTasks::WritingTasks(World& world) : world_(world), registry_(Access::registry(world)) {
    registry_.tasks().require_no_tasks("parallel_each");
    memory_ = std::move(Access::parallel_memory(world));
    if (!memory_) {
        memory_ = std::make_unique<ParallelMemory>(Access::allocator(world));
    }
}

WritingTasks::~WritingTasks() {
    Access::parallel_memory(world_) = std::move(memory_);
}

void WritingTasks::run(const Loop& loop, std::span<const ComponentId> written, bool defers_changes,
                       const std::function<void(Task)>& body) {
    Scheduler* const scheduler = world_.scheduler();
    std::span<const std::uint32_t> order = loop.order();
    if (!loop.is_packed() && scheduler != nullptr) {
        order = members_in_pool_order(registry_.storage(), loop, written, memory_->order);
        is_reordered_ = !order.empty();
    }
    const Tasks tasks{loop, order, scheduler};

    if (defers_changes) {
        Vector<CallQueue>& queues = memory_->queues;
        while (queues.size() < tasks.count()) {
            queues.emplace_back(Access::allocator(world_), memory_->allocator_mutex);
        }
        reserve_evenly(queues);
        queues_ = queues;
    }

    ComponentIndex& readable = memory_->readable;
    readable = registry_.layout().index;
    for (const ComponentId id : written) {
        readable.table[readable.position(registry_.layout()[id].info.key)] = {};
    }
    registry_.tasks().begin_writing_tasks(readable);
    tasks.run(body);
    registry_.tasks().end_writing_tasks();
}

bool WritingTasks::apply_changes() {
    Vector<DeferredCall>& calls = memory_->calls;
    calls.clear();
    for (CallQueue& queue : queues_) {
        queue.drain_into(calls);
    }
    if (is_reordered_) {
        std::sort(calls.begin(), calls.end(), [](const DeferredCall& a, const DeferredCall& b) {
            return a.member != b.member ? a.member < b.member : a.sequence < b.sequence;
        });
    }
    bool had_room = true;
    for (const DeferredCall& call : calls) {
        had_room = call.invoke(call.stored, world_) && had_room;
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
