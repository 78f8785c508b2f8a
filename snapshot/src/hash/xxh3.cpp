// The one place that calls xxHash.
#include <retick/snapshot/hash.hpp>

#ifdef RETICK_XXHASH_DISPATCH
#include <xxh_x86dispatch.h> // renames XXH3_64bits to the variant that picks its vectors at run time
#else
#define XXH_INLINE_ALL // a distribution's compiled library can be several times slower than its header
#include <xxhash.h>
#endif

namespace retick {

Hash hash_bytes(std::span<const std::byte> bytes) noexcept {
    const Hash result{XXH3_64bits(bytes.data(), bytes.size())};
#if defined(RETICK_XXHASH_DISPATCH) && defined(__GNUC__)
    // Debian's build of the dispatcher leaves the upper halves of the vector registers in use. Until they are
    // cleared, the game's own SSE loops run several times slower.
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroupper");
    }
#endif
    return result;
}

std::string to_string(Hash hash) {
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash.value >>= 4U) {
        *digit = "0123456789abcdef"[hash.value & 15U];
    }
    return digits;
}

} // namespace retick
