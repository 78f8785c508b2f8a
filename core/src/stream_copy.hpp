// A copy that goes around the processor's caches, for bytes that would not stay in them anyway.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#if defined(__SSE2__) || defined(_M_X64)
#define RETICK_STREAMING_STORES
#include <emmintrin.h>
#endif

namespace retick::detail {

/// Saves reading the target into the cache, and leaves the source there. Elsewhere than on x86 it is memcpy.
inline void stream_copy(std::span<const std::byte> from, std::byte* to) {
    std::size_t done = 0;
#ifdef RETICK_STREAMING_STORES
    constexpr std::size_t line = 64;
    done = std::min(from.size(), (line - reinterpret_cast<std::uintptr_t>(to) % line) % line);
    std::memcpy(to, from.data(), done);
    for (; from.size() - done >= line; done += line) {
        for (std::size_t i = done; i < done + line; i += sizeof(__m128i)) {
            _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from.data() + i)));
        }
    }
#endif
    std::memcpy(to + done, from.data() + done, from.size() - done);
}

/// Makes the streamed bytes as visible to other threads as ordinary writes are.
inline void end_streaming() {
#ifdef RETICK_STREAMING_STORES
    _mm_sfence();
#endif
}

} // namespace retick::detail
