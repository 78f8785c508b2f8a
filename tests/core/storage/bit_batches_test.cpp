// Listing set bits, beside testing each bit in turn. The share that is set decides how they are listed.
#include <retick/core/detail/storage/bit_batches.hpp>
#include <retick/core/random.hpp>

#include <gmock/gmock.h>

namespace bit_batches_test {

using namespace retick;

/// Its parameter is how many bits in a thousand are set.
struct ListingBits : testing::TestWithParam<std::uint32_t> {
    ListingBits() {
        Random random{GetParam()};
        for (std::uint32_t index = 0; index < words.size() * 64; ++index) {
            const bool is_in_gap = index >= 2'000 && index < 2'300;
            const bool is_in_run = index >= 5'000 && index < 5'300;
            if (is_in_run || (!is_in_gap && random.below(1'000U) < GetParam())) {
                words[index / 64] |= std::uint64_t{1} << (index % 64);
                indices.push_back(index);
            }
        }
    }

    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(indices.size()); }

    std::vector<std::uint64_t> words = std::vector<std::uint64_t>(1'200); // past the reach of a 16-bit offset
    std::vector<std::uint32_t> indices;
};
INSTANTIATE_TEST_SUITE_P(Shares, ListingBits, testing::Values(0, 2, 30, 100, 750, 995, 1'000));

TEST_P(ListingBits, BatchesHoldEachIndexInOrder) {
    for (const bool may_run : {false, true}) {
        std::vector<std::uint32_t> found;
        bool has_run = false;
        for (detail::BitBatches batch{words, count()}; batch.next(may_run);) {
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
    detail::list_bits(words, count(), list.data());
    EXPECT_THAT(std::vector(list.end() - 64, list.end()), testing::Each(untouched));
    list.resize(indices.size());
    EXPECT_EQ(list, indices);
}

} // namespace bit_batches_test
