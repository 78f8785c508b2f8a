// Hints for the few places where a compiler's own choice of what to inline was measured to be wrong, or
// where it must know that a call writes nothing.
#pragma once

#if defined(__GNUC__)
#define RETICK_DETAIL_INLINE [[gnu::always_inline]] inline
#define RETICK_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define RETICK_DETAIL_NOINLINE [[gnu::noinline]]
#define RETICK_DETAIL_PURE [[gnu::pure]]
#elif defined(_MSC_VER)
#define RETICK_DETAIL_INLINE __forceinline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE __declspec(noinline)
#define RETICK_DETAIL_PURE
#else
#define RETICK_DETAIL_INLINE inline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE
#define RETICK_DETAIL_PURE
#endif
