// The error bounds of docs/guide/math.md, measured against long double. Each test prints the worst that it
// saw.
#include "samples.hpp"

#include <retick/core/math.hpp>
#include <retick/core/vec.hpp>

#include <cmath>
#include <cstdio>
#include <limits>

namespace accuracy_test {

using namespace retick;
using namespace samples;

/// Compares results with true values. Errors are in steps of 2^-32.
class MathErrorBounds : public testing::Test {
protected:
    void SetUp() override {
        if (std::numeric_limits<long double>::digits < 64) {
            GTEST_SKIP() << "long double is too narrow here to judge a 64-bit number";
        }
    }

    void TearDown() override {
        std::printf("%s: %d results, the worst off by %.4Lf of its bound\n",
                    testing::UnitTest::GetInstance()->current_test_info()->name(), count_, worst_share_);
    }

    void check(Fixed result, long double truth, long double bound, Fixed a, Fixed b = 0) {
        truth = std::clamp(truth, real(Fixed::min()), real(Fixed::max()));
        const long double error = std::abs(real(result) - truth) * 0x1p32L;
        ++count_;
        worst_share_ = std::max(worst_share_, error / bound);
        if (!(error <= bound) && !HasFailure()) {
            ADD_FAILURE() << result << " is off by " << error << " steps, for " << a << " and " << b;
        }
    }

    /// The edges, numbers of every size, and an even spread over the range that matters most.
    void for_arguments(Fixed usual_limit, auto visit) {
        for (const Fixed x : edges()) {
            visit(x);
        }
        for (int i = 0; i < 200'000; ++i) {
            visit(source.any());
            visit(source.within(usual_limit));
        }
    }

    Source source;

private:
    int count_ = 0;
    long double worst_share_ = 0;
};

TEST_F(MathErrorBounds, Sqrt) {
    for_arguments(100, [&](Fixed x) { check(sqrt(x), std::sqrt(real(max(x, 0))), 0.5001L, x); });
}

TEST_F(MathErrorBounds, SinAndCos) {
    for_arguments(7, [&](Fixed x) {
        check(sin(x), std::sin(real(x)), 0.502L, x);
        check(cos(x), std::cos(real(x)), 0.502L, x);
    });
}

TEST_F(MathErrorBounds, Tan) {
    const auto visit = [&](Fixed x) {
        const long double truth = std::tan(real(x));
        check(tan(x), truth, 0.503L + truth * truth * 0x1p-28L, x);
    };
    for_arguments(7, visit);
    for (int i = 0; i < 20'000; ++i) {
        const long double pole = ((source.any().to_int() >> 2) + 0.5L) * std::acos(-1.0L);
        visit(Fixed::from_raw(std::llround(pole * 0x1p32L) + (source.any().raw() >> 40)));
    }
}

TEST_F(MathErrorBounds, Atan2) {
    const auto visit = [&](Fixed y, Fixed x) {
        check(atan2(y, x), std::atan2(real(y), real(x)), 0.502L, y, x);
    };
    for_pairs(visit);
    for_arguments(10, [&](Fixed y) { visit(y, source.within(10)); });
}

TEST_F(MathErrorBounds, AsinAndAcos) {
    for_arguments(1, [&](Fixed drawn) {
        for (const Fixed x : {drawn, 1 - drawn, drawn - 1}) {
            check(asin(x), std::asin(real(clamp(x, -1, 1))), 0.502L, x);
            check(acos(x), std::acos(real(clamp(x, -1, 1))), 0.502L, x);
        }
    });
}

TEST_F(MathErrorBounds, Exp) {
    for_arguments(24, [&](Fixed x) {
        const long double truth = std::exp(real(min(x, 22)));
        check(exp(x), truth, 0.5L + truth * 0x1p-27L, x);
    });
}

TEST_F(MathErrorBounds, Log) {
    for_arguments(4, [&](Fixed x) { check(log(x), std::log(real(max(x, 0))), 0.5001L, x); });
}

TEST_F(MathErrorBounds, Pow) {
    const auto visit = [&](Fixed x, Fixed y) {
        const long double truth = std::clamp(std::pow(real(x), real(y)), -0x1p31L, 0x1p31L);
        const long double bound = 0.5L + std::abs(truth) * (1 + std::abs(real(y))) * 0x1p-25L;
        check(pow(x, y), std::isnan(truth) ? 0 : truth, std::isnan(truth) ? 0.5L : bound, x, y);
    };
    for_pairs(visit);
    for_arguments(8, [&](Fixed x) { visit(x, x < 0 ? round(source.within(12)) : source.within(12)); });
}

TEST_F(MathErrorBounds, Normalise) {
    for_pairs([&](Fixed x, Fixed y) {
        if (x == 0 && y == 0) {
            return;
        }
        const Fixed z = source.any();
        const long double flat = std::hypot(real(x), real(y));
        check(normalise(Vec2{x, y}).x, real(x) / flat, 0.5001L, x, y);
        check(normalise(Vec2{x, y}).y, real(y) / flat, 0.5001L, x, y);

        const long double solid = std::hypot(flat, real(z));
        const Vec3 unit = normalise(Vec3{x, y, z});
        check(unit.x, real(x) / solid, 0.5001L, x, y);
        check(unit.y, real(y) / solid, 0.5001L, x, y);
        check(unit.z, real(z) / solid, 0.5001L, x, y);
    });
}

TEST_F(MathErrorBounds, Rotate) {
    for_arguments(7, [&](Fixed angle) {
        const Vec2 v{source.any(), source.any()};
        const long double sine = std::sin(real(angle));
        const long double cosine = std::cos(real(angle));
        const long double bound = 0.5L + 0.502L * (std::abs(real(v.x)) + std::abs(real(v.y)));
        check(rotate(v, angle).x, real(v.x) * cosine - real(v.y) * sine, bound, angle);
        check(rotate(v, angle).y, real(v.x) * sine + real(v.y) * cosine, bound, angle);
    });
}

TEST(MathFunctions, FamiliarValuesAreExact) {
    EXPECT_EQ(sin(pi), 0);
    EXPECT_EQ(sin(pi / 2), 1);
    EXPECT_EQ(cos(pi), -1);
    EXPECT_EQ(acos(-1_fx), pi);
    EXPECT_EQ(atan2(0_fx, -1), pi);
    EXPECT_EQ(exp(0_fx), 1);
    EXPECT_EQ(log(1_fx), 0);
    EXPECT_EQ(pow(81_fx, 0.25_fx), 3);
}

TEST(MathFunctions, OddAndEvenFunctionsAreExactlySo) {
    for_pairs([](Fixed a, Fixed b) {
        if (a != Fixed::min() && a != 0 && abs(tan(a)) != Fixed::max()) {
            ASSERT_EQ(sin(-a), -sin(a));
            ASSERT_EQ(cos(-a), cos(a));
            ASSERT_EQ(tan(-a), -tan(a));
            ASSERT_EQ(asin(-a), -asin(a));
            ASSERT_EQ(atan2(-a, b), -atan2(a, b));
        }
    });
}

TEST(MathFunctions, WholePowersAreExact) {
    for (int base = -300; base <= 300; ++base) {
        Exact power = 1;
        for (int exponent = 0; exponent <= 32 && power == saturated(power).raw(); ++exponent, power *= base) {
            ASSERT_EQ(pow(Fixed{base}, exponent), saturated(power * one)) << base << "^" << exponent;
        }
    }
    EXPECT_EQ(pow(0.5_fx, -30), 1 << 30);
    EXPECT_EQ(pow(1.5_fx, 32).raw(), 1'853'020'188'851'841); // 3^32
}

} // namespace accuracy_test
