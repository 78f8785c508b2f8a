// Operands for the maths tests, and exact arithmetic to check the results with.
#pragma once

#include <retick/core/fixed.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace samples {

using retick::Fixed;

__extension__ using Exact = __int128;

inline constexpr Exact one = Exact{1} << 32;

/// Every power of two, its neighbours and their negatives. Zero and both ends of the range are among them.
inline std::vector<Fixed> edges() {
    std::vector<Fixed> values;
    for (int bit = 0; bit < 64; ++bit) {
        for (const int offset : {-1, 0, 1}) {
            const Exact raw = (Exact{1} << bit) + offset;
            values.push_back(Fixed::from_raw(static_cast<std::int64_t>(raw)));
            values.push_back(Fixed::from_raw(static_cast<std::int64_t>(-raw)));
        }
    }
    return values;
}

class Source {
public:
    std::uint64_t bits() { return engine_(); }

    /// Small sizes are as likely as large ones. A quarter end in zeros, which makes ties and exact results.
    Fixed any() {
        const auto raw = static_cast<std::int64_t>(bits()) >> bits() % 64;
        const std::uint64_t zeros = bits() % 4 == 0 ? bits() % 64 : 0;
        return Fixed::from_raw(raw >> zeros << zeros);
    }

    /// Evenly from -limit to limit.
    Fixed within(Fixed limit) {
        const auto span = static_cast<std::uint64_t>(limit.raw()) * 2 + 1;
        return Fixed::from_raw(static_cast<std::int64_t>(bits() % span)) - limit;
    }

private:
    std::mt19937_64 engine_{5};
};

/// Calls `check` with every pair of edges, and with random pairs, until the test has failed.
void for_pairs(auto check) {
    const auto visit = [&](Fixed a, Fixed b) {
        if (!testing::Test::HasFailure()) {
            check(a, b);
        }
    };
    const std::vector<Fixed> all = edges();
    for (const Fixed a : all) {
        for (const Fixed b : all) {
            visit(a, b);
        }
    }
    Source source;
    for (int i = 0; i < 200'000; ++i) {
        const Fixed a = source.any();
        visit(a, source.any());
    }
}

/// Halves go away from zero.
inline Exact nearest_quotient(Exact dividend, Exact divisor) {
    const Exact twice_rest = dividend % divisor * 2;
    const bool round_away = std::max(twice_rest, -twice_rest) >= std::max(divisor, -divisor);
    return dividend / divisor + (round_away ? ((dividend < 0) == (divisor < 0) ? 1 : -1) : 0);
}

inline Fixed wrapped(Exact raw) {
    return Fixed::from_raw(static_cast<std::int64_t>(raw));
}

inline Fixed saturated(Exact raw) {
    return wrapped(std::clamp<Exact>(raw, INT64_MIN, INT64_MAX));
}

inline long double real(Fixed value) {
    return static_cast<long double>(value.raw()) * 0x1p-32L;
}

} // namespace samples
