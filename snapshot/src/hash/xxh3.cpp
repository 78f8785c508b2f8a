// Hashes bytes with the widest vectors that the processor has. The result is the same with all of them.
#include "hash/xxh3.hpp"

#include <retick/snapshot/hash.hpp>

namespace retick {

Hash hash_bytes(std::span<const std::byte> bytes) noexcept {
#ifdef RETICK_XXH3_X86
    if (__builtin_cpu_supports("avx512f")) {
        return {detail::xxh3_avx512(bytes.data(), bytes.size())};
    }
    if (__builtin_cpu_supports("avx2")) {
        return {detail::xxh3_avx2(bytes.data(), bytes.size())};
    }
#endif
    return {XXH3_64bits(bytes.data(), bytes.size())};
}

std::string to_string(Hash hash) {
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, hash.value >>= 4U) {
        *digit = "0123456789abcdef"[hash.value & 15U];
    }
    return digits;
}

} // namespace retick
