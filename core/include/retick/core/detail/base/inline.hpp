// Hints for the few places where a compiler's own choice was measured to be wrong.
#pragma once

#if defined(__GNUC__)
#define RETICK_DETAIL_INLINE [[gnu::always_inline]] inline
#define RETICK_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define RETICK_DETAIL_NOINLINE [[gnu::noinline]]
#define RETICK_DETAIL_COLD [[gnu::noinline, gnu::cold]]
#define RETICK_DETAIL_PURE [[gnu::pure]]
#elif defined(_MSC_VER)
#define RETICK_DETAIL_INLINE __forceinline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE __declspec(noinline)
#define RETICK_DETAIL_COLD __declspec(noinline)
#define RETICK_DETAIL_PURE
#else
#define RETICK_DETAIL_INLINE inline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE
#define RETICK_DETAIL_COLD
#define RETICK_DETAIL_PURE
#endif

// A loop of a few instructions runs at half speed where it straddles a cache line. Clang unrolls unasked.
#if defined(__GNUC__) && !defined(__clang__)
#define RETICK_DETAIL_UNROLL _Pragma("GCC unroll 8")
#else
#define RETICK_DETAIL_UNROLL
#endif

// The condition of a long loop. With only [[likely]], g++ expects too few turns to align the loop.
#if defined(__GNUC__)
#define RETICK_DETAIL_NEARLY_ALWAYS(condition) (__builtin_expect_with_probability(condition, 1, 0.999) != 0)
#else
#define RETICK_DETAIL_NEARLY_ALWAYS(condition) (condition)
#endif
