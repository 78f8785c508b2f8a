// Defines RETICK_AVX512 where single functions can be compiled for AVX-512. It is their attribute.
#pragma once

// MinGW's g++ misaligns AVX values on the stack, and MSVC has no __builtin_cpu_supports.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define RETICK_AVX512 [[gnu::target("avx512f,avx512bw,avx512vbmi2,bmi2,popcnt")]]
#include <immintrin.h>

namespace retick::detail {

/// Whether this processor can run such a function. One with VBMI2 has the other instructions too.
inline bool has_avx512() {
    return __builtin_cpu_supports("avx512vbmi2");
}

} // namespace retick::detail
#endif
