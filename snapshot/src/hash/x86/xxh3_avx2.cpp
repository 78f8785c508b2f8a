// XXH3 with AVX2. cmake/xxhash.cmake gives this file its compiler options.
#include "hash/xxh3.hpp"

std::uint64_t retick::detail::xxh3_avx2(const void* data, std::size_t size) noexcept {
    return XXH3_64bits(data, size);
}
