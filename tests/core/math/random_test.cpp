// The generator against published values, and its draws against their specification in docs/dev/random.md.
#include <retick/core/detail/math/philox.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/random.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <vector>

namespace random_test {

using namespace retick;
using detail::philox;
using detail::PhiloxBlock;
__extension__ using Unsigned = unsigned __int128;

/// As it would come from a file.
Random unpacked(std::uint64_t seed, std::uint64_t stream, std::uint64_t draws) {
    const std::array words{seed, stream, draws};
    Random random;
    detail::unpack(detail::type_info_of<Random>, std::as_bytes(std::span{words}),
                   std::as_writable_bytes(std::span{&random, 1}));
    return random;
}

std::uint64_t specified_below(Random& random, Unsigned count) {
    for (;;) {
        const Unsigned product = random.next() * count;
        if (static_cast<std::uint64_t>(product) >= (Unsigned{1} << 64) % count) {
            return static_cast<std::uint64_t>(product >> 64);
        }
    }
}

/// Each of `outcomes` values must come up within five standard deviations of its share.
void expect_even(std::size_t outcomes, auto draw) {
    constexpr int each = 4000;
    std::map<decltype(draw()), int> counts;
    for (std::size_t i = 0; i < outcomes * each; ++i) {
        ++counts[draw()];
    }
    EXPECT_EQ(counts.size(), outcomes);
    for (const auto& [outcome, count] : counts) {
        EXPECT_NEAR(count, each, 5 * std::sqrt(each));
    }
}

// The known answers that Philox's authors publish with their Random123 library.
TEST(Random, MatchesThePublishedKnownAnswers) {
    EXPECT_EQ(philox({0, 0, 0, 0}, 0), (PhiloxBlock{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
    EXPECT_EQ(philox({~0U, ~0U, ~0U, ~0U}, UINT64_MAX),
              (PhiloxBlock{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
    EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0'a4093822),
              (PhiloxBlock{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));

    Random random;
    EXPECT_EQ(random.next(), 0xe169c58d'6627e8d5U);
    EXPECT_EQ(random.next(), 0x9b00dbd8'bc57ac4cU);
}

// C++26 requires this of the 10000th 32-bit value of std::philox4x32 with its default seed.
TEST(Random, MatchesTheValueThatTheCppStandardRequires) {
    Random random{20111115};
    for (int i = 1; i < 5000; ++i) {
        random.next();
    }
    EXPECT_EQ(random.next() >> 32, 1955073260U);
}

TEST(Random, TheStreamAndTheDrawsMakeUpTheCounter) {
    const PhiloxBlock block = philox({1, 2, 3, 4}, 99);
    EXPECT_EQ(unpacked(99, 0x4'00000003, 0x2'00000001 * 2 + 1).next(),
              std::uint64_t{block[3]} << 32 | block[2]);
    EXPECT_EQ(detail::signature(detail::type_info_of<Random>),
              "retick::Random{seed:u64,stream:u64,draws:u64}");
}

TEST(Random, DrawsFollowTheirSpecification) {
    Random random{7, 3};
    Random model = random;
    for (int i = 0; i < 2000; ++i) {
        const std::uint64_t count = (UINT64_MAX / 3 * 2 >> i % 64) + 1;
        ASSERT_EQ(random.below(count), specified_below(model, count));
        ASSERT_EQ(random.between(-3, i),
                  static_cast<int>(specified_below(model, static_cast<Unsigned>(i) + 4)) - 3);
        ASSERT_EQ(random.between(INT64_MIN, INT64_MAX), static_cast<std::int64_t>(model.next() ^ 1ULL << 63));
        ASSERT_EQ(random.between(-0.5_fx, 2) + 0.5_fx,
                  Fixed::from_raw(static_cast<std::int64_t>(specified_below(model, 0x2'8000'0001))));
        ASSERT_EQ(random.fraction().raw(), model.next() >> 32);
        ASSERT_EQ(random.chance(0.25_fx), model.next() >> 62 == 0);
        ASSERT_EQ(random.split(), (Random{model.next(), model.next()}));

        std::array items{0, 1, 2};
        std::array expected = items;
        random.shuffle(items);
        std::swap(expected[2], expected[specified_below(model, 3)]);
        std::swap(expected[1], expected[specified_below(model, 2)]);
        ASSERT_EQ(items, expected);
    }
    EXPECT_EQ(random, model);
}

TEST(Random, ADrawDoesNotDependOnTheWidthOfItsType) {
    Random narrow{1};
    Random wide{1};
    for (int i = 0; i < 100; ++i) {
        ASSERT_EQ(narrow.below(std::uint8_t{200}), wide.below(std::uint64_t{200}));
        ASSERT_EQ(narrow.between(std::int8_t{-128}, std::int8_t{127}), wide.between(-128LL, 127));
    }
}

TEST(Random, RangesAreEven) {
    Random random{2};
    expect_even(7, [&] { return random.between(-3, 3); });
    expect_even(3, [&] { return random.between(0, 2 * Fixed::epsilon()); });
    expect_even(10, [&] { return (random.fraction() * 10).to_int(); });

    // With this count a remainder would favour the lowest third, and a bare product every third value.
    constexpr std::uint64_t third = std::uint64_t{1} << 62;
    expect_even(3, [&] { return random.below(3 * third) / third; });
    expect_even(3, [&] { return random.below(3 * third) % 3; });
}

TEST(Random, EveryOrderOfAShuffleIsEquallyLikely) {
    Random random{3};
    expect_even(24, [&] {
        InlineVector<int, 8> items{1, 2, 3, 4};
        random.shuffle(items);
        return std::vector(items.begin(), items.end());
    });
    const Random before = random;
    random.shuffle(std::span<int>{});
    EXPECT_EQ(random, before);
}

TEST(Random, ChanceIsCertainAtItsEnds) {
    Random random{4};
    for (int i = 0; i < 1000; ++i) {
        ASSERT_FALSE(random.chance(0) || random.chance(-1));
        ASSERT_TRUE(random.chance(1) && random.chance(Fixed::max()));
    }
}

TEST(Random, NeighbouringStreamsSeedsAndSplitsAreUnrelated) {
    Random parent{5};
    for (auto [a, b] : {std::pair{Random{5, 0}, Random{5, 1}}, std::pair{Random{5, 0}, Random{6, 0}},
                        std::pair{Random{1, 2}, Random{2, 1}}, std::pair{parent.split(), parent}}) {
        expect_even(16, [one = &a, other = &b] { return std::pair{one->below(4), other->below(4)}; });
    }
    std::uint64_t stream = 0;
    expect_even(16, [&] { return Random{5, stream++}.below(16); });
}

TEST(Random, AnyBitsAreAValidState) {
    for (const std::uint64_t word : {std::uint64_t{0}, UINT64_MAX}) {
        Random random = unpacked(word, word, word);
        expect_even(6, [&] { return random.below(6); });
    }
}

TEST(RandomDeathTest, AnEmptyRangeIsMisuse) {
    EXPECT_DEATH(Random{}.below(0), "Random::below is 0, but must be at least 1");
    EXPECT_DEATH(Random{}.between(UINT64_MAX, -1), "low <= high: got 18446744073709551615 and -1");
    EXPECT_DEATH(Random{}.between(0.5_fx, 0), "low <= high: got 0.5 and 0");
    EXPECT_DEATH(Random{}.between(-1, 5U), "negative bound with an unsigned one: got -1 and 5");
}

} // namespace random_test
