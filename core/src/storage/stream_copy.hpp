// A copy that goes around the processor's caches, for bytes that would not stay in them anyway.
#pragma once

#include "base/sse2.hpp"

#include <retick/core/detail/base/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace retick::detail {

/// A ring of slots that each take this many bytes does not stay in the caches.
inline constexpr std::size_t streaming_threshold = std::size_t{4} << 20U;

/// Copies one cache line. That saves reading the target into the cache, and leaves the source there.
/// Elsewhere than on x86 it is memcpy.
inline void stream_line(const std::byte* from, std::byte* to) {
#ifdef RETICK_SSE2
    for (std::size_t i = 0; i < cache_line; i += sizeof(__m128i)) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
    }
#else
    std::memcpy(to, from, cache_line);
#endif
}

inline void stream_copy(std::span<const std::byte> from, std::byte* to) {
    std::size_t done = 0;
#ifdef RETICK_SSE2
    done = std::min(from.size(), (0 - reinterpret_cast<std::uintptr_t>(to)) % cache_line);
    std::memcpy(to, from.data(), done);
    for (; from.size() - done >= cache_line; done += cache_line) {
        stream_line(from.data() + done, to + done);
    }
#endif
    std::memcpy(to + done, from.data() + done, from.size() - done);
}

/// Makes the streamed bytes as visible to other threads as ordinary writes are.
inline void end_streaming() {
#ifdef RETICK_SSE2
    _mm_sfence();
#endif
}

} // namespace retick::detail
