// What this program has taken from operator new.
#pragma once

#include <cstddef>

namespace counted_heap {

struct Heap {
    std::size_t allocations = 0; ///< So far.
    std::size_t bytes = 0;       ///< In use now.
};

inline Heap heap;

} // namespace counted_heap
