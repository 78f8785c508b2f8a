// What InlineString holds, refuses and compares equal to.
#include <retick/core/inline_string.hpp>

#include <gtest/gtest.h>

#include <sstream>
#include <string>

namespace inline_string_test {

using retick::InlineString;

static_assert(std::is_trivially_copyable_v<InlineString<5>> && std::is_standard_layout_v<InlineString<5>>);
static_assert(InlineString<3>{"abc"}.size() == 3 && InlineString<3>{}.empty());

TEST(InlineString, HoldsAnyBytesUpToItsCapacity) {
    InlineString<6> text = "ab";
    text.append(std::string_view{"\0\xff", 2});
    EXPECT_TRUE(text.try_append("cd"));
    EXPECT_EQ(text.view(), (std::string_view{"ab\0\xff"
                                             "cd",
                                             6}));
    EXPECT_TRUE(text.try_assign("sixsix"));
    EXPECT_EQ((std::ostringstream{} << text).str(), "sixsix");
    text.clear();
    EXPECT_EQ(text, "");
}

TEST(InlineString, TextThatDoesNotFitChangesNothing) {
    InlineString<4> text = "abc";
    EXPECT_FALSE(text.try_append("de"));
    EXPECT_FALSE(text.try_assign("vwxyz"));
    EXPECT_EQ(text, "abc");
}

TEST(InlineString, MayBeGivenItsOwnText) {
    InlineString<8> text = "abc";
    text.append(text);
    text.assign(text.view().substr(1));
    EXPECT_EQ(text, "bcabc");
}

TEST(InlineString, ComparesWithAnyTextByUnsignedBytes) {
    const InlineString<4> text = "abc";
    EXPECT_EQ(text, InlineString<4>{"abc"});
    EXPECT_EQ(text, InlineString<9>{"abc"});
    EXPECT_EQ(std::string{"abc"}, text);
    EXPECT_NE(text, "ab");
    EXPECT_LT(text, "abd");
    EXPECT_LT(text, InlineString<4>{"\xe9"});
}

TEST(InlineStringDeathTest, OverflowNamesTheSizeAndTheCapacity) {
    InlineString<4> text = "abc";
    const char* message = "InlineString overflow: a size of 5 is over the capacity of 4";
    EXPECT_DEATH(text.append("de"), message);
    EXPECT_DEATH(text.assign("vwxyz"), message);
}

} // namespace inline_string_test
