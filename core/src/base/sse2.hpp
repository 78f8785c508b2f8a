// Defines RETICK_SSE2 where those instructions may be assumed, which is on every 64-bit x86.
#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#define RETICK_SSE2
#include <emmintrin.h>
#endif
