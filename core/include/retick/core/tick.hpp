// The simulation's measure of time.
#pragma once

#include <retick/core/component.hpp>

#include <compare>
#include <cstdint>
#include <iosfwd>

namespace retick {

/// A point in simulated time: the number of steps taken so far. A distance between ticks is a plain integer.
struct Tick {
    std::int64_t value = 0;

    constexpr Tick& operator++() noexcept { return *this += 1; }
    constexpr Tick& operator--() noexcept { return *this -= 1; }
    constexpr Tick& operator+=(std::int64_t ticks) noexcept { return *this = *this + ticks; }
    constexpr Tick& operator-=(std::int64_t ticks) noexcept { return *this = *this - ticks; }

    friend constexpr Tick operator+(Tick tick, std::int64_t ticks) noexcept { return {tick.value + ticks}; }
    friend constexpr Tick operator-(Tick tick, std::int64_t ticks) noexcept { return {tick.value - ticks}; }
    friend constexpr std::int64_t operator-(Tick a, Tick b) noexcept { return a.value - b.value; }
    friend constexpr auto operator<=>(Tick, Tick) = default;
};

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Tick tick) {
    return out << tick.value;
}

RETICK_STRUCT(retick::Tick, value);

} // namespace retick
