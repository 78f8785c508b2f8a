// Random numbers that are part of the world's state.
#pragma once

#include <retick/core/fixed.hpp>

#include <utility>

namespace retick {
namespace detail {

/// An integer of any type, for an error message.
struct RandomBound {
    template <Integer T>
    constexpr RandomBound(T value) noexcept
        : bits(static_cast<std::uint64_t>(+value)), is_negative(std::cmp_less(+value, 0)) {}

    std::uint64_t bits;
    bool is_negative;
};

[[noreturn]] void fail_between(const char* requirement, RandomBound low, RandomBound high);
[[noreturn]] void fail_between_fixed(Fixed low, Fixed high);

} // namespace detail

/// A seeded generator, to keep as a singleton, a component or a field so that it is hashed and rolled back
/// with the rest. It is Philox4x32-10; docs/dev/random.md specifies every draw. It is not cryptographic.
///
/// It does not plug into the standard distributions or `std::shuffle`, whose results differ between
/// platforms. Do not draw twice in one expression, as in `f(r.next(), r.next())`: compilers differ in the
/// order.
class Random {
public:
    /// Seed 0, stream 0.
    constexpr Random() noexcept = default;

    /// Each pair of a seed and a stream is an independent sequence, however alike the numbers are. Making one
    /// costs nothing, so a stream may be a player's number or a tick.
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
        : seed_(seed), stream_(stream) {}

    /// 64 random bits.
    std::uint64_t next() noexcept;

    /// From 0 to `count - 1`, all equally likely. A count below 1 is misuse.
    template <detail::Integer T>
    T below(T count) {
        if (count <= 0) [[unlikely]] {
            detail::fail_range("the count given to Random::below", static_cast<std::int64_t>(+count), 1,
                               INT64_MAX);
        }
        return static_cast<T>(up_to(static_cast<std::uint64_t>(count) - 1));
    }

    /// From `low` to `high`, both included and all equally likely. `low > high` is misuse. The draw depends
    /// on the values alone, not on their types.
    template <detail::Integer Low, detail::Integer High>
    std::common_type_t<Low, High> between(Low low, High high) {
        using Common = std::common_type_t<Low, High>;
        if (std::cmp_greater(+low, +high)) [[unlikely]] {
            detail::fail_between("needs low <= high", low, high);
        }
        if (std::is_unsigned_v<Common> && std::cmp_less(+low, 0)) [[unlikely]] {
            detail::fail_between("cannot mix a negative bound with an unsigned one", low, high);
        }
        const auto first = static_cast<std::uint64_t>(+low);
        const std::uint64_t drawn = first + up_to(static_cast<std::uint64_t>(+high) - first);
        return static_cast<Common>(drawn);
    }

    Fixed between(Fixed low, Fixed high) {
        if (low > high) [[unlikely]] {
            detail::fail_between_fixed(low, high);
        }
        return Fixed::from_raw(between(low.raw(), high.raw()));
    }

    /// At least 0 and below 1.
    Fixed fraction() noexcept { return Fixed::from_raw(static_cast<std::int64_t>(next() >> 32)); }

    /// Never true at 0 or below, and always at 1 or above. It draws once whatever the probability.
    bool chance(Fixed probability) noexcept { return fraction() < probability; }

    /// Puts an array, a span or a vector in a random order. Every order is equally likely.
    template <class Items>
    void shuffle(Items&& items) {
        using std::swap;
        const std::span all{items};
        for (std::size_t count = all.size(); count > 1; --count) {
            swap(all[count - 1], all[below(count)]);
        }
    }

    /// Draws a new, independent generator, such as one for an entity that is being spawned.
    Random split() noexcept {
        const std::uint64_t seed = next();
        return Random{seed, next()};
    }

    friend constexpr bool operator==(const Random&, const Random&) = default;

private:
    friend struct detail::Describe<Random>;

    std::uint64_t up_to(std::uint64_t highest) noexcept;

    // Any three numbers are a valid state, so one from a file needs no check.
    std::uint64_t seed_ = 0;
    std::uint64_t stream_ = 0;
    std::uint64_t draws_ = 0;
};

template <>
struct detail::Describe<Random> {
    static constexpr TypeInfo word = scalar_info<std::uint64_t>(TypeKind::unsigned_integer);
    static constexpr FieldInfo fields[] = {{"seed", offsetof(Random, seed_), &word},
                                           {"stream", offsetof(Random, stream_), &word},
                                           {"draws", offsetof(Random, draws_), &word}};
    static constexpr TypeInfo info = structure_info<Random>("retick::Random", fields);
};

} // namespace retick
