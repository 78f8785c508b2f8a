// Hashes bytes with AVX2 if the processor has it. The result is the same without.
#include "hash/xxh3.hpp"

#include <retick/snapshot/hash.hpp>

namespace retick {

std::uint64_t detail::xxh3_baseline(const void* data, std::size_t size) noexcept {
    return XXH3_64bits(data, size);
}

Hash hash_bytes(std::span<const std::byte> bytes) noexcept {
#ifdef RETICK_XXH3_X86
    if (__builtin_cpu_supports("avx2")) {
        return {detail::xxh3_avx2(bytes.data(), bytes.size())};
    }
#endif
    return {detail::xxh3_baseline(bytes.data(), bytes.size())};
}

std::string to_string(Hash hash) {
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash.value >>= 4U) {
        *digit = "0123456789abcdef"[hash.value & 15U];
    }
    return digits;
}

} // namespace retick
