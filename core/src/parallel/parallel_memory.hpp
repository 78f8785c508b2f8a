// What a world keeps from one parallel loop to the next, so that a steady tick allocates nothing.
#pragma once

#include <retick/core/detail/ecs/layout.hpp>
#include <retick/core/detail/parallel/call_queue.hpp>

namespace retick::detail {

struct ParallelMemory {
    explicit ParallelMemory(Allocator* allocator)
        : queues(VectorAllocator<CallQueue>{allocator}), calls(queues.get_allocator()),
          order(queues.get_allocator()) {}

    ComponentIndex readable; // the schema's index, without the components that the loop writes
    Mutex allocator_mutex;
    Vector<CallQueue> queues; // one for each task
    Vector<DeferredCall> calls;
    Vector<std::uint32_t> order;
};

} // namespace retick::detail
