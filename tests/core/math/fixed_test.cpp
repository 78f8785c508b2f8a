// The operators, conversions and roundings of Fixed against exact arithmetic.
#include "samples.hpp"

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>

#include <cmath>
#include <limits>

namespace fixed_test {

using namespace retick;
using namespace samples;

static_assert(std::is_trivially_copyable_v<Fixed> && sizeof(Fixed) == 8);
static_assert(std::is_convertible_v<int, Fixed> && std::is_convertible_v<std::uint64_t, Fixed>);
static_assert(!std::is_constructible_v<Fixed, float> && !std::is_constructible_v<Fixed, double> &&
              !std::is_constructible_v<Fixed, bool>);
static_assert(!std::is_constructible_v<double, Fixed> && !std::is_constructible_v<int, Fixed>);
static_assert(!std::is_invocable_v<std::multiplies<>, Fixed, double>);
static_assert(1.5_fx * 3 / 2 - 1 == 1.25_fx && Fixed{} == 0);

TEST(Fixed, SumsAndProductsSaturate) {
    for_pairs([](Fixed a, Fixed b) {
        ASSERT_EQ(a + b, saturated(Exact{a.raw()} + b.raw()));
        ASSERT_EQ(a - b, saturated(Exact{a.raw()} - b.raw()));
        ASSERT_EQ(-a, saturated(-Exact{a.raw()}));
        ASSERT_EQ(a * b, saturated(nearest_quotient(Exact{a.raw()} * b.raw(), one))) << a << " * " << b;
    });
    EXPECT_EQ(1 / Fixed{} + 1, Fixed::max());
}

TEST(Fixed, MulDivRoundsOnce) {
    Source source;
    for_pairs([&](Fixed a, Fixed b) {
        const Fixed c = source.any();
        const Exact product = Exact{a.raw()} * b.raw();
        ASSERT_EQ(mul_div(a, b, c), saturated(c != 0        ? nearest_quotient(product, c.raw())
                                              : product < 0 ? INT64_MIN
                                              : product > 0 ? INT64_MAX
                                                            : 0))
            << a << " * " << b << " / " << c;
    });
    EXPECT_EQ(mul_div(100'000, 100'000, 50'000), 200'000);
}

TEST(Fixed, DistancesOnALargeMapCompareRightly) {
    Random random{1};
    for (int i = 0; i < 10'000; ++i) {
        const auto draw = [&] { return std::int64_t{random.between(-100'000, 100'000)}; };
        const std::array at{draw(), draw(), draw(), draw()};
        const Vec2 a{at[0], at[1]};
        const std::int64_t squared = at[0] * at[0] + at[1] * at[1];
        ASSERT_EQ(a.x * a.x + a.y * a.y < Fixed{30'000} * 30'000, squared < 900'000'000);
        ASSERT_EQ(is_shorter(a, {at[2], at[3]}), squared < at[2] * at[2] + at[3] * at[3]);
    }
    constexpr Fixed far = Fixed::min();
    EXPECT_TRUE(is_shorter(Vec3{far, far, Fixed::max()}, Vec3{far, far, far}));
    EXPECT_TRUE(is_shorter(Vec2{}, Vec2{0, Fixed::epsilon()}));
}

TEST(Fixed, QuotientsAreNearestAndSaturate) {
    for_pairs([](Fixed a, Fixed b) {
        if (b != 0) {
            ASSERT_EQ(a / b, saturated(nearest_quotient(a.raw() * one, b.raw()))) << a << " / " << b;
            ASSERT_EQ(a % b, wrapped(Exact{a.raw()} % b.raw())) << a << " % " << b;
        }
    });
}

TEST(Fixed, DivisionByZeroIsDefined) {
    for (const Fixed a : edges()) {
        EXPECT_EQ(a / 0, a > 0 ? Fixed::max() : a < 0 ? Fixed::min() : 0);
        EXPECT_EQ(a % 0, 0);
    }
}

TEST(Fixed, AssignmentsMatchTheirOperators) {
    Fixed x = 7;
    EXPECT_EQ(x += 2, 9);
    EXPECT_EQ(x -= 0.5_fx, 8.5_fx);
    EXPECT_EQ(x *= 3, 25.5_fx);
    EXPECT_EQ(x /= 2, 12.75_fx);
    EXPECT_EQ(x %= 5, 2.75_fx);
}

TEST(Fixed, IntegersOfAnyTypeConvertOrSaturate) {
    for (const Fixed edge : edges()) {
        const std::int64_t whole = edge.raw();
        EXPECT_EQ(Fixed{whole}, saturated(whole * one));
        EXPECT_EQ(Fixed{static_cast<std::uint64_t>(whole)},
                  saturated(static_cast<std::uint64_t>(whole) * one));
        EXPECT_EQ(Fixed{static_cast<std::uint32_t>(whole)},
                  saturated(static_cast<std::uint32_t>(whole) * one));
        EXPECT_EQ(Fixed{static_cast<std::int16_t>(whole)}, saturated(static_cast<std::int16_t>(whole) * one));
    }
}

TEST(Fixed, DoublesConvertToTheNearest) {
    for_pairs([](Fixed a, Fixed b) {
        const double value = std::ldexp(static_cast<double>(a.raw()), -30 - static_cast<int>(b.raw() & 15));
        ASSERT_EQ(Fixed::from_double(value), saturated(static_cast<Exact>(std::round(value * 0x1p32))))
            << value;
        ASSERT_EQ(a.to_double(), static_cast<double>(real(a)));
        ASSERT_EQ(a.to_float(), static_cast<float>(real(a)));
    });
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(Fixed::from_double(Limits::infinity()), Fixed::max());
    EXPECT_EQ(Fixed::from_double(Limits::lowest()), Fixed::min());
    EXPECT_EQ(Fixed::from_double(Limits::quiet_NaN()), 0);
    EXPECT_EQ(Fixed::from_double(-Limits::denorm_min()), 0);
}

TEST(Fixed, RoundingFunctionsAreExactOrSaturate) {
    const auto expected = [](long double value) { return saturated(static_cast<Exact>(value * 0x1p32L)); };
    for_pairs([&](Fixed a, Fixed b) {
        const Fixed x = a + b;
        ASSERT_EQ(abs(x), expected(std::abs(real(x))));
        ASSERT_EQ(floor(x), expected(std::floor(real(x))));
        ASSERT_EQ(ceil(x), expected(std::ceil(real(x))));
        ASSERT_EQ(round(x), expected(std::round(real(x))));
        ASSERT_EQ(x.to_int(), std::floor(real(x)));
    });
}

TEST(Fixed, ClampKeepsAValueBetweenItsBounds) {
    EXPECT_EQ(clamp(-3, -1, 2), -1);
    EXPECT_EQ(clamp(0.5_fx, -1, 2), 0.5_fx);
    EXPECT_EQ(clamp(Fixed::max(), -1, 2), 2);
    EXPECT_EQ(clamp(0, 2, -1), -1);
}

TEST(Fixed, LerpRoundsOnceAndNeverWraps) {
    Source source;
    for_pairs([&](Fixed a, Fixed b) {
        ASSERT_EQ(lerp(a, b, 0), a);
        ASSERT_EQ(lerp(a, b, 1), b);
        const Fixed t = source.any() / 4;
        const Exact exact = a.raw() * one + (Exact{b.raw()} - a.raw()) * t.raw();
        ASSERT_EQ(lerp(a, b, t), saturated(nearest_quotient(exact, one))) << a << ", " << b << ", " << t;
    });
    EXPECT_EQ(lerp(Fixed::min(), Fixed::max(), Fixed::min()), Fixed::min());
    EXPECT_EQ(lerp(Fixed::max(), Fixed::min(), Fixed::min()), Fixed::max());
}

TEST(Fixed, NumericLimitsDescribeItsArithmetic) {
    using Limits = std::numeric_limits<Fixed>;
    // The list compiles only if every function returns a Fixed.
    const auto values = {Limits::lowest(),     Limits::min(),         Limits::max(),
                         Limits::epsilon(),    Limits::round_error(), Limits::infinity(),
                         Limits::denorm_min(), Limits::quiet_NaN(),   Limits::signaling_NaN()};
    EXPECT_EQ(std::vector(values),
              (std::vector<Fixed>{Fixed::from_raw(INT64_MIN), Fixed::from_raw(INT64_MIN),
                                  Fixed::from_raw(INT64_MAX), Fixed::from_raw(1), 0.5_fx, 0, 0, 0, 0}));

    EXPECT_EQ(Limits::is_modulo, Fixed::max() + Fixed::epsilon() == Fixed::min());
    EXPECT_EQ(Limits::max_digits10, std::ssize(to_string(Fixed::max())) - 1);
    static_assert(Limits::radix == 2 && Limits::digits == 63 && Limits::digits10 == 18);
    static_assert(Limits::is_specialized && Limits::is_signed && Limits::is_exact && Limits::is_bounded);
    static_assert(!Limits::is_integer && !Limits::is_iec559 && !Limits::traps && !Limits::tinyness_before);
    static_assert(!Limits::has_infinity && !Limits::has_quiet_NaN && !Limits::has_signaling_NaN);
    static_assert(Limits::has_denorm == std::denorm_absent && !Limits::has_denorm_loss);
    static_assert(Limits::min_exponent == 0 && Limits::min_exponent10 == 0);
    static_assert(Limits::max_exponent == 0 && Limits::max_exponent10 == 0);
    static_assert(Limits::round_style == std::round_to_nearest);
}

TEST(Fixed, HasANameSoThatItCanBeAComponent) {
    EXPECT_EQ(detail::type_info_of<Fixed>.name, "retick::Fixed");
    EXPECT_EQ(detail::signature(detail::type_info_of<Fixed>), "fixed");
}

} // namespace fixed_test
