// A declared struct to bytes and back.
#include "sample_types.hpp"

#include <retick/core/bytes.hpp>

#include <gmock/gmock.h>

namespace to_bytes_test {

using namespace retick;
using namespace sample_types;

TEST(ToBytes, LeavesOutPaddingAndFromBytesRefusesInvalidBytes) {
    std::vector<std::byte> bytes = to_bytes(Stick{true, -2});
    EXPECT_EQ(bytes.size(), 5U);
    EXPECT_EQ(from_bytes<Stick>(bytes).value().turn, -2);
    EXPECT_FALSE(from_bytes<Bang>(bytes));
    bytes[0] = std::byte{2};
    EXPECT_FALSE(from_bytes<Stick>(bytes));
}

} // namespace to_bytes_test
