// Literals, parsing and printing.
#include "samples.hpp"

#include <retick/core/fixed_text.hpp>

#include <gmock/gmock.h>

#include <iomanip>
#include <sstream>

namespace fixed_text_test {

using namespace retick;
using namespace samples;
using testing::HasSubstr;

static_assert((0.1_fx).raw() == 429'496'730 && (1.5_fx).raw() == 0x1'8000'0000);
static_assert(1'000.000'0_fx == 1000 && 25e-2_fx == .25_fx && 1.E+3_fx == 1000 && 7_fx == 7);
static_assert(2147483647.9999999998_fx == Fixed::max()); // which no double could tell from 2^31

/// The C library prints the exact value, given enough places.
std::string decimal(long double value, int places) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(places) << value;
    return text.str();
}

std::vector<Fixed> assorted() {
    std::vector<Fixed> values = edges();
    Source source;
    std::generate_n(std::back_inserter(values), 10'000, [&] { return source.any(); });
    return values;
}

TEST(FixedText, PrintsPlainDecimals) {
    EXPECT_EQ(to_string(Fixed{}), "0");
    EXPECT_EQ(to_string(-12.5_fx), "-12.5");
    EXPECT_EQ(to_string(0.001_fx), "0.001");
    EXPECT_EQ(to_string(-Fixed::epsilon()), "-0.0000000002");
    EXPECT_EQ(to_string(Fixed::min()), "-2147483648");
    EXPECT_EQ(to_string(-Fixed::max()), "-2147483647.9999999998");
    EXPECT_EQ((std::ostringstream{} << std::setw(6) << 0.1_fx).str(), "   0.1");
}

TEST(FixedText, PrintsTheShortestTextThatReadsBack) {
    for (const Fixed value : assorted()) {
        const std::string text = to_string(value);
        ASSERT_EQ(*parse_fixed(text), value);
        if (const std::size_t point = text.find('.'); point != std::string::npos) {
            const auto shorter = parse_fixed(decimal(real(value), static_cast<int>(text.size() - point) - 2));
            ASSERT_TRUE(!shorter || *shorter != value) << text;
        }
    }
}

TEST(FixedText, ParsesToTheNearestHoweverCloseTheTie) {
    for (const Fixed value : assorted()) {
        if (value < 0 || value == Fixed::max()) {
            continue;
        }
        const std::string tie = decimal(real(value) + 0x1p-33L, 33);
        const std::string just_below = tie.substr(0, tie.size() - 1) + "4" + std::string(50, '9');
        ASSERT_EQ(*parse_fixed(tie), value + Fixed::epsilon()) << tie;
        ASSERT_EQ(*parse_fixed("-" + tie), -value - Fixed::epsilon()) << tie;
        ASSERT_EQ(*parse_fixed(just_below), value) << just_below;
    }
}

TEST(FixedText, AnExponentMovesThePoint) {
    Source source;
    Exact scale = 1;
    for (int places = 0; places < 30; ++places, scale *= 10) {
        for (int i = 0; i < 300; ++i) {
            const std::int64_t digits = source.any().raw();
            const Exact raw = nearest_quotient(digits * one, scale);
            const auto parsed = parse_fixed(std::to_string(digits) + "e-" + std::to_string(places));
            ASSERT_EQ(static_cast<bool>(parsed), wrapped(raw).raw() == raw) << digits << "e-" << places;
            ASSERT_TRUE(!parsed || *parsed == wrapped(raw)) << digits << "e-" << places;
        }
    }
    EXPECT_EQ(*parse_fixed("+.0025E3"), 2.5_fx);
    EXPECT_EQ(*parse_fixed("0." + std::string(99, '0') + "1e100"), 1);
    EXPECT_EQ(*parse_fixed("1" + std::string(100, '0') + "e-100"), 1);
    EXPECT_EQ(*parse_fixed("0e99999999999999999999999"), 0);
    EXPECT_EQ(*parse_fixed("9e-99999999999999999999999"), 0);
}

TEST(FixedText, SaysWhatIsWrongWithBadText) {
    for (const std::string text :
         {"", "-", ".", "e5", "1e", "1e+", "+-1", "1.2.3", " 1", "1 ", "1,5", "1'000", "0x10", "nan", "1f"}) {
        const auto parsed = parse_fixed(text);
        ASSERT_FALSE(parsed) << text;
        EXPECT_EQ(parsed.error().code, ErrorCode::invalid_argument);
        EXPECT_THAT(parsed.error().message, HasSubstr('"' + text + "\" is not a decimal number"));
    }
    for (const char* text : {"2147483648", "2147483647.9999999999", "-2147483648.0000000002", "4294967296",
                             "18446744073709551616", "1e10", "1e99999999999999999999999"}) {
        const auto parsed = parse_fixed(text);
        ASSERT_FALSE(parsed) << text;
        EXPECT_THAT(parsed.error().message, HasSubstr("out of range"));
    }
}

} // namespace fixed_text_test
