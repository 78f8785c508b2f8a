// Listing set bits, beside testing each bit in turn. The share that is set, and the route, decide how they
// are listed.
#include <retick/core/detail/storage/bit_batches.hpp>
#include <retick/core/random.hpp>

#include <gmock/gmock.h>

namespace bit_batches_test {

using namespace retick;

using detail::BitRoute;

struct ListingBits : testing::TestWithParam<std::tuple<std::uint32_t, BitRoute>> {
    ListingBits() {
        const std::uint32_t in_a_thousand = std::get<0>(GetParam());
        Random random{in_a_thousand};
        for (std::uint32_t index = 0; index < words.size() * 64; ++index) {
            const bool is_in_gap = index >= 2'000 && index < 2'300;
            const bool is_in_run = index >= 5'000 && index < 5'300;
            if (is_in_run || (!is_in_gap && random.below(1'000U) < in_a_thousand)) {
                words[index / 64] |= std::uint64_t{1} << (index % 64);
                indices.push_back(index);
            }
        }
    }

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(indices.size()); }

    std::vector<std::uint64_t> words = std::vector<std::uint64_t>(1'200); // past the reach of a 16-bit offset
    std::vector<std::uint32_t> indices;
    BitRoute route = std::get<1>(GetParam());
};
INSTANTIATE_TEST_SUITE_P(SharesAndRoutes, ListingBits,
                         testing::Combine(testing::Values(0U, 2U, 30U, 100U, 750U, 995U, 1'000U),
                                          testing::Values(BitRoute::portable, BitRoute::sse2,
                                                          BitRoute::vbmi2)));

TEST_P(ListingBits, BatchesHoldEachIndexInOrder) {
    for (const bool may_run : {false, true}) {
        std::vector<std::uint32_t> found;
        bool has_run = false;
        for (detail::BitBatches batch{words, count(), route}; batch.next(may_run);) {
            has_run = has_run || batch.is_run();
            for (std::size_t i = 0; i < batch.size(); ++i) {
                const std::size_t offset = batch.is_run() ? i : batch.offsets()[i];
                found.push_back(static_cast<std::uint32_t>(batch.first() + offset));
            }
        }
        EXPECT_EQ(found, indices);
        EXPECT_EQ(has_run, may_run);
    }
}

TEST_P(ListingBits, AListHoldsEachIndexInOrderAndStaysWithinItsRoom) {
    // The most is written past the end when the last word has only its first bit.
    indices.push_back(static_cast<std::uint32_t>(words.size() * 64));
    words.push_back(1);
    constexpr std::uint32_t untouched = ~0U;
    std::vector<std::uint32_t> list(indices.size() + detail::list_bits_room + 64, untouched);
    detail::list_bits(words, count(), list.data(), route);
    EXPECT_THAT(std::vector(list.end() - 64, list.end()), testing::Each(untouched));
    list.resize(indices.size());
    EXPECT_EQ(list, indices);
}

} // namespace bit_batches_test
