// Square roots, and the lengths and directions of vectors.
#include "math/fixed_kernels.hpp"

#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

#include <bit>

namespace retick::detail {
namespace {

/// 1 / sqrt(x) in Q15, at the middle of each 256th of [1/4, 1).
constexpr auto inverse_sqrt_table = [] {
    std::array<std::uint16_t, 192> guesses{};
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        const std::uint64_t x_q9 = nth_odd(64 + i);
        std::uint64_t guess = 0;
        for (std::uint64_t bit = 0x8000; bit != 0; bit /= 2) {
            guess += (guess + bit) * (guess + bit) * x_q9 <= std::uint64_t{1} << 39 ? bit : 0;
        }
        guesses[i] = static_cast<std::uint16_t>(guess);
    }
    return guesses;
}();

int leading_zeros(UInt128 value) {
    return high_word(value) != 0 ? std::countl_zero(high_word(value))
                                 : 64 + std::countl_zero(low_word(value));
}

/// A square other than zero, scaled by a power of four to lie in [1/4, 1).
class ScaledSquare {
public:
    explicit ScaledSquare(UInt128 square) noexcept : shift_(leading_zeros(square) / 2) {
        const std::uint64_t scaled_q64 = high_word(square << (2 * shift_));
        inverse_root_ = std::uint64_t{inverse_sqrt_table[static_cast<std::size_t>(scaled_q64 >> 56) - 64]}
                        << 47;
        root_ = multiply_high(scaled_q64, inverse_root_);
        refine();
        refine();
        refine();
    }

    /// Accurate to about 58 bits.
    [[nodiscard]] std::uint64_t root() const noexcept {
        return shift_ > 2 ? rounding_shift(root_, shift_ - 2) : root_ << (2 - shift_);
    }

    /// `part` divided by the root, which must be no smaller.
    [[nodiscard]] Fixed divide_by_root(Fixed part) const noexcept {
        return to_fixed(multiply_high(magnitude(part.raw()) << shift_, inverse_root_), 62, part < 0);
    }

private:
    /// A step of Goldschmidt's method, which doubles the number of correct bits. The table gives 8.
    void refine() noexcept {
        const std::uint64_t factor_q63 = ((std::uint64_t{3} << 60) - multiply_high(root_, inverse_root_))
                                         << 2;
        root_ = multiply_high(root_, factor_q63) << 1;
        inverse_root_ = multiply_high(inverse_root_, factor_q63) << 1;
    }

    int shift_;                      // the square was shifted left by twice this
    std::uint64_t root_ = 0;         // Q62
    std::uint64_t inverse_root_ = 0; // Q62
};

UInt128 exact_square(Vec2 v) {
    return exact_product(v.x, v.x) + exact_product(v.y, v.y);
}

UInt128 exact_square(Vec3 v) {
    return exact_square(Vec2{v.x, v.y}) + exact_product(v.z, v.z);
}

Fixed fixed_sqrt(UInt128 square) {
    return Fixed::from_raw(with_sign(nearest_sqrt(square), false));
}

} // namespace

std::uint64_t nearest_sqrt(UInt128 square) noexcept {
    if (square == 0) {
        return 0;
    }
    // The nearest root r has r(r - 1) < square <= r(r + 1). The estimate of a small one is seldom off.
    std::uint64_t root = ScaledSquare{square}.root();
    while (wide_product(root, root + 1) < square) {
        ++root;
    }
    while (wide_product(root, root - 1) >= square) {
        --root;
    }
    return root;
}

} // namespace retick::detail

namespace retick {

Fixed sqrt(Fixed x) noexcept {
    return x < 0 ? 0
                 : detail::fixed_sqrt(detail::UInt128{detail::magnitude(x.raw())} << Fixed::fraction_bits);
}

Fixed length(Vec2 v) noexcept {
    return detail::fixed_sqrt(detail::exact_square(v));
}

Fixed length(Vec3 v) noexcept {
    return detail::fixed_sqrt(detail::exact_square(v));
}

Vec2 normalise(Vec2 v) noexcept {
    if (v == Vec2{}) {
        return v;
    }
    const detail::ScaledSquare square{detail::exact_square(v)};
    return {square.divide_by_root(v.x), square.divide_by_root(v.y)};
}

Vec3 normalise(Vec3 v) noexcept {
    if (v == Vec3{}) {
        return v;
    }
    const detail::ScaledSquare square{detail::exact_square(v)};
    return {square.divide_by_root(v.x), square.divide_by_root(v.y), square.divide_by_root(v.z)};
}

} // namespace retick
