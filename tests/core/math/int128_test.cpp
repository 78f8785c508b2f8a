// The portable 128-bit integer against the compiler's own.
#include "samples.hpp"

#include <retick/core/detail/math/int128_portable.hpp>

namespace int128_test {

using retick::Fixed;
using retick::detail::PortableUInt128;
__extension__ using Native = unsigned __int128;

std::uint64_t bits(Fixed value) {
    return static_cast<std::uint64_t>(value.raw());
}

Native native(PortableUInt128 value) {
    return Native{static_cast<std::uint64_t>(value >> 64)} << 64 | static_cast<std::uint64_t>(value);
}

PortableUInt128 portable(std::uint64_t high, std::uint64_t low) {
    return (PortableUInt128{high} << 64) + low;
}

TEST(PortableUInt128, MultipliesAsTheCompilerDoes) {
    samples::for_pairs([](Fixed a, Fixed b) {
        ASSERT_EQ(native(PortableUInt128::product(bits(a), bits(b))), Native{bits(a)} * bits(b));
        ASSERT_EQ(native(PortableUInt128::signed_product(a.raw(), b.raw())),
                  static_cast<Native>(samples::Exact{a.raw()} * b.raw()));
    });
}

TEST(PortableUInt128, DividesAsTheCompilerDoes) {
    samples::Source source;
    samples::for_pairs([&](Fixed a, Fixed b) {
        const std::uint64_t divisor = std::max<std::uint64_t>(bits(b), 1);
        for (const std::uint64_t high : {bits(a) % divisor, divisor - 1}) {
            for (const std::uint64_t low : {bits(a), source.bits()}) {
                ASSERT_EQ(PortableUInt128::quotient(portable(high, low), divisor),
                          (Native{high} << 64 | low) / divisor);
            }
        }
    });
}

TEST(PortableUInt128, AddsShiftsAndComparesAsTheCompilerDoes) {
    samples::Source source;
    samples::for_pairs([&](Fixed a, Fixed b) {
        const PortableUInt128 x = portable(bits(a), bits(b));
        const PortableUInt128 y = portable(bits(b), bits(source.any()));
        const auto shift = static_cast<int>(source.bits() % 128);
        ASSERT_EQ(native(x), Native{bits(a)} << 64 | bits(b));
        ASSERT_EQ(native(x + y), native(x) + native(y));
        ASSERT_EQ(native(x - y), native(x) - native(y));
        ASSERT_EQ(native(x << shift), native(x) << shift);
        ASSERT_EQ(native(x >> shift), native(x) >> shift);
        ASSERT_EQ(x < y, native(x) < native(y));
        ASSERT_EQ(x == y, native(x) == native(y));
    });
}

TEST(ProductIn64Bits, IsTheWideProductRoundedAndSaturated) {
    const auto expect_same = [](Fixed a, Fixed b) {
        ASSERT_EQ(retick::detail::product_in_64_bits(a.raw(), b.raw()), (a * b).raw())
            << a.raw() << " " << b.raw();
    };
    for (const Fixed a : samples::edges()) {
        for (const Fixed b : samples::edges()) {
            expect_same(a, b);
        }
    }
    samples::Source source;
    for (int i = 0; i < 200'000; ++i) {
        expect_same(source.any(), source.any());
    }
}

} // namespace int128_test
