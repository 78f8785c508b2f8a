// RETICK_DETAIL_FOR_EACH(macro, a, b, ...) expands to macro(a) macro(b) ..., for up to 64 arguments.
#pragma once

#define RETICK_DETAIL_FOR_EACH(macro, ...)                                                                   \
    __VA_OPT__(RETICK_DETAIL_SCAN_64(RETICK_DETAIL_STEP(macro, __VA_ARGS__)))

// A macro cannot call itself, so each step leaves the next one behind for a later scan to expand.
#define RETICK_DETAIL_STEP(macro, first, ...)                                                                \
    macro(first) __VA_OPT__(RETICK_DETAIL_NEXT_STEP RETICK_DETAIL_CALL(macro, __VA_ARGS__))
#define RETICK_DETAIL_NEXT_STEP() RETICK_DETAIL_STEP
#define RETICK_DETAIL_CALL ()

#define RETICK_DETAIL_SCAN_64(...)                                                                           \
    RETICK_DETAIL_SCAN_16(RETICK_DETAIL_SCAN_16(RETICK_DETAIL_SCAN_16(RETICK_DETAIL_SCAN_16(__VA_ARGS__))))
#define RETICK_DETAIL_SCAN_16(...)                                                                           \
    RETICK_DETAIL_SCAN_4(RETICK_DETAIL_SCAN_4(RETICK_DETAIL_SCAN_4(RETICK_DETAIL_SCAN_4(__VA_ARGS__))))
#define RETICK_DETAIL_SCAN_4(...) RETICK_DETAIL_SCAN(RETICK_DETAIL_SCAN(RETICK_DETAIL_SCAN(__VA_ARGS__)))
#define RETICK_DETAIL_SCAN(...) __VA_ARGS__
