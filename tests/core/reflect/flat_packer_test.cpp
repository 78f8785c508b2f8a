// Packing many values at once, beside packing each by itself, which takes another route.
#include <retick/core/bytes.hpp>
#include <retick/core/component.hpp>
#include <retick/core/random.hpp>

#include <gtest/gtest.h>

namespace flat_packer_test {

using namespace retick;

struct PaddedAtEnd {
    std::uint16_t a;
    std::uint8_t b;
};
struct PaddedInside {
    std::uint8_t a;
    std::uint64_t b[2];
};
struct ListedBackwards {
    std::uint32_t a, b, c;
};
struct Nested {
    PaddedAtEnd parts[3];
    std::uint64_t d;
};
struct ManyParts {
    PaddedAtEnd parts[9];
};
struct Dense {
    std::uint8_t bytes[21];
};
struct WholeLine {
    std::uint8_t a;
    std::uint64_t b[7];
};
struct OneByte {
    std::uint8_t a;
};
struct PaddedBackwards {
    std::uint16_t a;
    std::uint8_t b;
};
struct PastALine {
    std::uint8_t a;
    std::uint64_t b[8];
};
RETICK_STRUCT(WholeLine, a, b);
RETICK_STRUCT(OneByte, a);
RETICK_STRUCT(PaddedBackwards, b, a);
RETICK_STRUCT(PastALine, a, b);
RETICK_STRUCT(PaddedAtEnd, a, b);
RETICK_STRUCT(PaddedInside, a, b);
RETICK_STRUCT(ListedBackwards, c, a, b);
RETICK_STRUCT(Nested, parts, d);
RETICK_STRUCT(ManyParts, parts);
RETICK_STRUCT(Dense, bytes);

template <class T>
class PackingMany : public testing::Test {};
using Types = testing::Types<PaddedAtEnd, PaddedInside, ListedBackwards, Nested, ManyParts, Dense, WholeLine,
                             OneByte, PaddedBackwards, PastALine>;
TYPED_TEST_SUITE(PackingMany, Types, );

// Each buffer is exactly as large as it must be, so the sanitizer sees a move that goes past its end.
TYPED_TEST(PackingMany, GivesTheBytesOfPackingEachInTurn) {
    const detail::TypeInfo& type = detail::type_info_of<TypeParam>;
    Random random{1};
    for (const std::size_t count : {1U, 16U, 17U, 64U, 65U, 128U, 333U}) {
        std::vector<TypeParam> values(count);
        for (std::byte& byte : std::as_writable_bytes(std::span{values})) {
            byte = static_cast<std::byte>(random.next());
        }
        std::vector<std::uint64_t> bits((count + 63) / 64);
        std::vector<std::byte> all;
        std::vector<std::byte> chosen;
        for (std::size_t i = 0; i < count; ++i) {
            const std::vector<std::byte> one = to_bytes(values[i]);
            all.insert(all.end(), one.begin(), one.end());
            if (i < 128 || random.below(4) != 0) {
                bits[i / 64] |= std::uint64_t{1} << (i % 64);
                chosen.insert(chosen.end(), one.begin(), one.end());
            }
        }
        std::vector<std::byte> packed(all.size());
        detail::pack(type, std::as_bytes(std::span{values}), packed);
        EXPECT_EQ(packed, all) << count;
        std::vector<std::byte> buffer(chosen.size());
        EXPECT_EQ(detail::pack_where(type, std::as_bytes(std::span{values}), bits, buffer).size(),
                  chosen.size());
        EXPECT_EQ(buffer, chosen) << count;
    }
}

} // namespace flat_packer_test
