// Sweeps the maths and the generator.
#include "sweeps.hpp"

#include <retick/core/fixed_text.hpp>
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#include <array>

namespace probe {
namespace {

using namespace retick;

/// Release 1.1 wrapped a result that was out of range. With that one in its place, the golden hash shows that
/// every other result has kept its bits.
Fixed as_released(Fixed result, std::uint64_t wrapped) {
    const bool is_at_limit = result == Fixed::min() || result == Fixed::max();
    return is_at_limit ? Fixed::from_raw(static_cast<std::int64_t>(wrapped)) : result;
}

void add_scalars(Results& results, Fixed a, Fixed b, Fixed c) {
    const auto x = static_cast<std::uint64_t>(a.raw());
    const auto y = static_cast<std::uint64_t>(b.raw());
    const detail::UInt128 product = detail::add_rounding_bias(detail::exact_product(a, b));
    results.add(as_released(a + b, x + y), as_released(a - b, x - y), as_released(-a, 0 - x),
                as_released(a * b, detail::low_word(product >> 32)), a / b, a % b, a < b, Fixed{a.raw()},
                a.to_int());
    results.add(abs(a), floor(a), ceil(a), round(a), clamp(a, b, c), lerp(a, b, c));
    results.add(sqrt(a), sin(a), cos(a), tan(a), atan2(a, b), asin(a), acos(a));
    results.add(exp(a), log(a), pow(a, b), pow(a, round(b)));
}

void add_vectors(Results& results, Fixed a, Fixed b, Fixed c) {
    const Vec2 flat{a, b};
    const Vec3 solid{a, b, c};
    results.add(dot(flat, {c, a}), cross(flat, {c, a}), length(flat), normalise(flat), rotate(flat, c));
    results.add(dot(solid, {c, a, b}), cross(solid, {c, a, b}), length(solid), normalise(solid));
}

void add_conversions(Results& results, Fixed a) {
    const std::string text = to_string(a);
    results.add_bytes(std::as_bytes(std::span{text.data(), text.size()}));
    results.add(*parse_fixed(text), *parse_fixed(text + "e-3"));
    results.add(a.to_float(), a.to_double(), Fixed::from_double(a.to_double() / 8));
}

void add_all(Results& results, Fixed a, Fixed b, Fixed c) {
    add_scalars(results, a, b, c);
    add_vectors(results, a, b, c);
    add_conversions(results, a);
}

Fixed of_any_size(Random& random) {
    const auto bits = static_cast<std::int64_t>(random.next());
    return Fixed::from_raw(bits >> random.below(64));
}

} // namespace

Hash sweep_maths() {
    constexpr Fixed step = Fixed::epsilon();
    constexpr std::array<Fixed, 12> edges{Fixed::min(), -Fixed::max(), -1, -step,  0,  step,
                                          0.5_fx,       1 - step,      1,  pi / 2, pi, Fixed::max()};
    Results results;
    for (const Fixed a : edges) {
        for (const Fixed b : edges) {
            for (const Fixed c : edges) {
                add_all(results, a, b, c);
            }
        }
    }
    Random random{1};
    for (int i = 0; i < 10'000; ++i) {
        // Braces fix the order of the draws, which the arguments of a call would not.
        const Vec3 any{of_any_size(random), of_any_size(random), of_any_size(random)};
        const Vec3 usual{random.between(-1_fx, 1), random.between(-25_fx, 25), random.between(-4_fx, 4)};
        add_all(results, any.x, any.y, any.z);
        add_all(results, usual.x, usual.y, usual.z);
        add_all(results, usual.y, usual.z, usual.x);
    }
    return results.hash();
}

Hash sweep_saturation() {
    Results results;
    Random random{2};
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 v{of_any_size(random), of_any_size(random), of_any_size(random)};
        const Fixed large = random.between(Fixed::min(), Fixed::max());
        results.add(v.x + large, v.x - large, v.x * v.y, mul_div(v.x, v.y, v.z),
                    is_shorter(Vec2{v.x, v.y}, {v.z, v.z}));
    }
    return results.hash();
}

Hash sweep_random() {
    Results results;
    std::array<std::uint8_t, 9> cards{1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (std::uint32_t i = 0; i < 2000; ++i) {
        Random random{i / 50, i % 50};
        results.add(random.next());
        results.add(static_cast<std::uint32_t>(random.below(std::size_t{i} + 1)));
        results.add(random.below(UINT64_MAX / 3 * 2));
        results.add(static_cast<std::int32_t>(random.between(-1000L, 1000L)));
        results.add(random.between(Fixed::min(), Fixed::max()));
        results.add(random.fraction());
        results.add(random.chance(0.3_fx));
        results.add(random.split().next());
        random.shuffle(cards);
        results.add(cards, random);
    }
    return results.hash();
}

} // namespace probe
