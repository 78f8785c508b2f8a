// Hints for the few places where a compiler's own choice was measured to slow a game's loops.
#pragma once

// For what a loop over a filter runs for each member, and for a lookup, whose checks can then leave a loop.
#if defined(__GNUC__)
#define RETICK_DETAIL_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define RETICK_DETAIL_INLINE __forceinline
#else
#define RETICK_DETAIL_INLINE inline
#endif

// Unless the compiler knows that a call in a loop writes nothing, it cannot vectorise the loop.
#if defined(__GNUC__)
#define RETICK_DETAIL_PURE [[gnu::pure]]
#else
#define RETICK_DETAIL_PURE
#endif

// A loop of a few instructions runs at half speed where it straddles a cache line. Clang unrolls unasked.
#if defined(__GNUC__) && !defined(__clang__)
#define RETICK_DETAIL_UNROLL _Pragma("GCC unroll 8")
#else
#define RETICK_DETAIL_UNROLL
#endif
