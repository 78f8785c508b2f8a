#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace hash_bytes_test {

using namespace retick;

TEST(HashBytes, GivesThePublishedValueOfXxh3ForNoInput) {
    EXPECT_EQ(to_string(hash_bytes({})), "2d06800538d394c2");
}

TEST(HashBytes, PrintsLeadingZeros) {
    EXPECT_EQ(testing::PrintToString(Hash{0xAB}), "00000000000000ab");
}

} // namespace hash_bytes_test
