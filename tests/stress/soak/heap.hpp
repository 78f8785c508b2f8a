// Measures how much the program has allocated and not yet freed.
#pragma once

#include <malloc.h>

#include <cstddef>

/// Is there only under a sanitizer, which brings its own heap.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT(*-identifier-naming)

namespace soak {

inline std::size_t heap_in_use() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return __sanitizer_get_current_allocated_bytes();
    }
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

} // namespace soak
