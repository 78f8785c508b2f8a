// Hints for the few places where a compiler's own choice of what to inline was measured to be wrong.
#pragma once

#if defined(__GNUC__)
#define RETICK_DETAIL_INLINE [[gnu::always_inline]] inline
#define RETICK_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define RETICK_DETAIL_NOINLINE [[gnu::noinline]]
#elif defined(_MSC_VER)
#define RETICK_DETAIL_INLINE __forceinline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE __declspec(noinline)
#else
#define RETICK_DETAIL_INLINE inline
#define RETICK_DETAIL_INLINE_LAMBDA
#define RETICK_DETAIL_NOINLINE
#endif
