// xxHash is compiled in from its header, once for each instruction set, so a game links no xxHash library.
#pragma once

#define XXH_INLINE_ALL
#if defined(__GNUC__) && !defined(__clang__)
// g++ 12 warns about its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#include <xxhash.h>
#pragma GCC diagnostic pop
#else
#include <xxhash.h>
#endif

#include <cstddef>
#include <cstdint>

static_assert(XXH_VERSION_NUMBER >= 800,
              "retick needs xxHash 0.8 or later: earlier versions give other hashes");

namespace retick::detail {

[[nodiscard]] std::uint64_t xxh3_baseline(const void* data, std::size_t size) noexcept;
// This one's file is compiled for AVX2. It must use no inline function that other files share, or the linker
// could pick that copy for all of them.
[[nodiscard]] std::uint64_t xxh3_avx2(const void* data, std::size_t size) noexcept;

} // namespace retick::detail
