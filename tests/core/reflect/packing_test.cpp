#include <retick/core/component.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/tick.hpp>

#include <gmock/gmock.h>

#include <cstring>

namespace packing_test {

using namespace retick::detail;

enum class Mood : std::int8_t { calm, angry };
enum Loose { loose_value };

struct Padded {
    std::int16_t points;
    bool alive;
};
RETICK_STRUCT(Padded, points, alive);

struct Nested {
    Mood mood;
    Padded parts[2];
    std::array<std::uint32_t, 1> flags;
};
RETICK_STRUCT(Nested, mood, parts, flags);

struct Swapped {
    std::uint8_t a, b;
};
RETICK_STRUCT(Swapped, b, a);

struct Assorted {
    retick::Entity target;
    retick::Tick since;
    Loose loose;
    char letter;
    double weight;
};

} // namespace packing_test

RETICK_STRUCT(packing_test::Assorted, target, since, loose, letter, weight);

namespace packing_test {

template <class T>
std::vector<std::uint8_t> packed(const T& value) {
    std::vector<std::uint8_t> bytes(type_info_of<T>.packed_size);
    pack(type_info_of<T>, std::as_bytes(std::span{&value, 1}), std::as_writable_bytes(std::span{bytes}));
    return bytes;
}

TEST(Packing, LeavesOutPaddingAtEveryDepth) {
    Nested value;
    std::memset(&value, 0xFF, sizeof value);
    value.mood = Mood::angry;
    value.parts[0].points = 0x0302;
    value.parts[0].alive = true;
    value.parts[1].points = 4;
    value.parts[1].alive = false;
    value.flags[0] = 9;
    EXPECT_THAT(packed(value), testing::ElementsAre(1, 2, 3, 1, 4, 0, 0, 9, 0, 0, 0));
}

TEST(Packing, FollowsTheListedOrder) {
    EXPECT_THAT(packed(Swapped{1, 2}), testing::ElementsAre(2, 1));
}

TEST(Packing, UnpackingRestoresEveryField) {
    const auto bytes = packed(Nested{Mood::angry, {{-7, false}, {300, true}}, {77}});
    Nested value{};
    unpack(type_info_of<Nested>, std::as_bytes(std::span{bytes}),
           std::as_writable_bytes(std::span{&value, 1}));
    EXPECT_EQ(value.mood, Mood::angry);
    EXPECT_EQ(value.parts[0].points, -7);
    EXPECT_EQ(value.parts[1].points, 300);
    EXPECT_TRUE(value.parts[1].alive);
    EXPECT_EQ(value.flags[0], 77U);
}

TEST(Packing, RefusesABadBoolAndAPartialValue) {
    auto bytes = packed(Nested{});
    const auto view = std::as_bytes(std::span{bytes});
    EXPECT_TRUE(is_valid_packed(type_info_of<Nested>, view));
    EXPECT_FALSE(is_valid_packed(type_info_of<Nested>, view.first(5)));
    bytes[6] = 2;
    EXPECT_FALSE(is_valid_packed(type_info_of<Nested>, view));
}

TEST(Packing, OnlyAnUnpaddedTypeInListedOrderTakesTheFastPath) {
    EXPECT_TRUE(type_info_of<retick::Tick>.dense);
    EXPECT_FALSE(type_info_of<Padded>.dense);
    EXPECT_FALSE(type_info_of<Swapped>.dense);
}

TEST(Packing, ASignatureSpellsOutNamesAndTypes) {
    EXPECT_EQ(signature(type_info_of<Nested>),
              "Nested{mood:i8,parts:array<Padded{points:i16,alive:bool},2>,flags:array<u32,1>}");
    EXPECT_EQ(
        signature(type_info_of<Assorted>),
        "packing_test::Assorted{target:entity,since:retick::Tick{value:i64},loose:i32,letter:u8,weight:f64}");
}

} // namespace packing_test
