// Floats that give the same bits everywhere, one or four at a time. Only solver.cpp includes this.
//
// All of it has internal linkage, and it calls no inline function of the standard library on a float: the
// linker could take the game's copy of that, built with other flags.
#pragma once

#include <retick/core/fixed.hpp>

#include <cfloat>
#include <cmath>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD > 0
#error                                                                                                       \
    "retick: the solver needs exact floats. Build this file without fast maths, and for 32-bit x86 with SSE2"
#endif

namespace retick::detail {
namespace {

/// While one exists, this thread rounds to the nearest and keeps tiny numbers, whatever a driver or
/// -ffast-math has set.
class PlainFloatMode {
public:
#if defined(__SSE2__) || defined(_M_X64)
    PlainFloatMode() : outer_(_mm_getcsr()) { _mm_setcsr(_MM_MASK_MASK); }
    ~PlainFloatMode() { _mm_setcsr(outer_); }
#else
    PlainFloatMode() {
        std::fegetenv(&outer_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~PlainFloatMode() { std::fesetenv(&outer_); }
#endif
    PlainFloatMode(const PlainFloatMode&) = delete;
    PlainFloatMode& operator=(const PlainFloatMode&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    unsigned outer_;
#else
    std::fenv_t outer_;
#endif
};

inline float least(float a, float b) {
    return a < b ? a : b;
}
inline float most(float a, float b) {
    return a > b ? a : b;
}
/// A NaN gives 0.
inline float within(float value, float limit) {
    return value > limit    ? limit
           : value < -limit ? -limit
           : value == value ? value
                            : 0; // NOLINT(misc-redundant-expression)
}

inline float raw_to_float(std::int64_t raw) {
    return static_cast<float>(raw) * 0x1p-32F;
}
inline float float_of(Fixed value) {
    return raw_to_float(value.raw());
}
inline Fixed fixed_of(float value) {
    return Fixed::from_raw(static_cast<std::int64_t>(within(value, 0x1p30F) * 0x1p32F));
}

#if (defined(__clang__) || __GNUC__ >= 12) && !defined(RETICK_NO_INT128)

// It becomes SSE2, NEON or WebAssembly's SIMD.
using Lanes = float __attribute__((vector_size(16)));

/// In each lane, `yes` if `a > b`, and else `no`.
inline Lanes where_greater(Lanes a, Lanes b, Lanes yes, Lanes no) {
    return a > b ? yes : no;
}

inline void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const Lanes low_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Lanes high_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Lanes low_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Lanes high_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    a = __builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5);
    b = __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7);
    c = __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5);
    d = __builtin_shufflevector(high_ab, high_cd, 2, 3, 6, 7);
}

#else

struct alignas(16) Lanes {
    float lane[4];

    float& operator[](std::size_t i) { return lane[i]; }
    float operator[](std::size_t i) const { return lane[i]; }
};

inline Lanes operator+(Lanes a, Lanes b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}
inline Lanes operator-(Lanes a, Lanes b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}
inline Lanes operator*(Lanes a, Lanes b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
}
inline Lanes operator/(Lanes a, Lanes b) {
    return {a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]};
}

inline Lanes where_greater(Lanes a, Lanes b, Lanes yes, Lanes no) {
    for (std::size_t i = 0; i < 4; ++i) {
        no[i] = a[i] > b[i] ? yes[i] : no[i];
    }
    return no;
}

inline void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
    const Lanes rows[] = {a, b, c, d};
    for (std::size_t i = 0; i < 4; ++i) {
        a[i] = rows[i][0];
        b[i] = rows[i][1];
        c[i] = rows[i][2];
        d[i] = rows[i][3];
    }
}

#endif

inline Lanes in_all(float value) {
    return Lanes{value, value, value, value};
}
inline Lanes most(Lanes a, Lanes b) {
    return where_greater(a, b, a, b);
}
inline Lanes least(Lanes a, Lanes b) {
    return where_greater(b, a, a, b);
}

/// A body within a tick. In both, the lanes are x, y, the angle and nothing.
struct Motion {
    Lanes velocity;
    Lanes moved;
};

/// A constraint that acts as a damped spring, and is stable at any stiffness.
struct Softness {
    float bias_rate = 0;
    float mass_scale = 1;
    float impulse_scale = 0;

    static Softness of(float hertz, float damping, float substep) {
        const float omega = 6.2831853F * hertz;
        const float first = 2 * damping + substep * omega;
        const float second = substep * omega * first;
        return {omega / first, second / (1 + second), 1 / (1 + second)};
    }
};

enum class Pass : std::uint8_t { warm_start, push_apart, relax };

} // namespace
} // namespace retick::detail
