#include "storage/stream_copy.hpp"

#if defined(RETICK_SSE2) && defined(__GNUC__)
#include <cpuid.h>
#endif

namespace retick::detail {
namespace {

/// Of the largest cache that one core can use, or 0 if that is not known. The C library's figure can be that
/// of all the processor's chips together.
std::uint64_t last_cache_size() {
    std::uint64_t largest = 0;
#if defined(RETICK_SSE2) && defined(__GNUC__)
    constexpr unsigned intel_leaf = 4;
    constexpr unsigned amd_leaf = 0x8000'001D;
    for (const unsigned leaf : {intel_leaf, amd_leaf}) {
        unsigned kind = 0;
        unsigned shape = 0;
        unsigned sets = 0;
        unsigned flags = 0;
        for (unsigned cache = 0;
             cache < 8 && __get_cpuid_count(leaf, cache, &kind, &shape, &sets, &flags) != 0 &&
             (kind & 0x1FU) != 0;
             ++cache) {
            const std::uint64_t ways = (shape >> 22U) + 1;
            const std::uint64_t partitions = (shape >> 12U & 0x3FFU) + 1;
            const std::uint64_t line_size = (shape & 0xFFFU) + 1;
            largest = std::max(largest, ways * partitions * line_size * (std::uint64_t{sets} + 1));
        }
    }
#endif
    return largest;
}

} // namespace

std::size_t streaming_threshold() {
    constexpr std::uint64_t most = 4U << 20U;
    // Eight slots of this size fill half the cache, and other cores use it too.
    static const std::uint64_t share = last_cache_size() / 16;
    return static_cast<std::size_t>(share != 0 ? std::min(share, most) : most);
}

} // namespace retick::detail
