// Values by their types' descriptions, against the same values in C++.
#include "support/rich_components.hpp"

#include <retick/core/value.hpp>

#include <gmock/gmock.h>

namespace value_test {

using namespace retick;
using namespace rich;
using testing::HasSubstr;

template <class T>
std::string parsed(std::string_view text) {
    T value{};
    const Result<> result = ValueEditor::of(value).parse(text);
    return result ? to_string(ValueView::of(value)) : result.error().message;
}

TEST(Type, ListsItsFieldsAndTheNamesOfAnEnum) {
    const std::vector<Type::Field> fields = Type::of<Unit>().fields();
    ASSERT_EQ(fields.size(), 9U);
    EXPECT_EQ(fields[2].name, "speed");
    EXPECT_EQ(fields[2].offset, offsetof(Unit, speed));
    EXPECT_EQ(fields[2].type.kind(), TypeKind::fixed);
    EXPECT_EQ(fields[4].type.capacity(), 3U);
    EXPECT_EQ(fields[4].type.element(), Type::of<Slot>());
    EXPECT_NE(fields[4].type, fields[5].type);
    ASSERT_EQ(fields[1].type.enumerators().size(), 3U);
    EXPECT_EQ(fields[1].type.enumerators()[0].name, "nobody");
    EXPECT_EQ(fields[1].type.enumerators()[0].value, -1);
    EXPECT_EQ(to_string(fields[1].type), "i8") << "names are in no hash and no file";
}

TEST(Value, IsReadAndWrittenByItsPath) {
    Unit unit{.name = "Ann", .slots = {{1, false}, {2, true}}};
    const ValueEditor editor = ValueEditor::of(unit);
    EXPECT_EQ(editor.at("slots[1].ammo")->as<int>(), 2);
    EXPECT_EQ(editor.at("speed")->as<int>(), std::nullopt);
    ASSERT_TRUE(editor.at("Spare[1].ammo")->set(65535));
    ASSERT_TRUE(editor.at("speed")->set(3));
    ASSERT_TRUE(editor.at("team")->set(Team::blue));
    ASSERT_TRUE(editor.at("slots[0]")->set(Slot{9, true}));
    EXPECT_EQ(editor.at("spare[1].ammo")->as<std::int16_t>(), std::nullopt);
    EXPECT_EQ(unit.spare[1].ammo, 65535);
    EXPECT_EQ(to_string(editor),
              "{points: 100, team: blue, speed: 3, name: \"Ann\", slots: [{ammo: 9, jammed: true}, "
              "{ammo: 2, jammed: true}], spare: [{ammo: 6, jammed: false}, {ammo: 65535, jammed: "
              "false}], weight: 0, mass: 0, seed: 0}");
}

TEST(Value, AWrongPathOrValueSaysWhyAndChangesNothing) {
    Unit unit;
    const ValueEditor editor = ValueEditor::of(unit);
    EXPECT_EQ(editor.at("pionts").error().message, "there is no field \"pionts\". The nearest is \"points\"");
    EXPECT_EQ(editor.at("slots[0]").error().message, "there is no element 0, of 0");
    EXPECT_THAT(editor.at("points.x").error().message, HasSubstr("no field \"x\""));
    for (const char* path : {"spare[", "spare[x]", "spare[1", "spare..ammo", "spare[-1]"}) {
        EXPECT_THAT(editor.at(path).error().message, HasSubstr("is not a path")) << path;
    }
    EXPECT_THAT(editor.at("team")->set(300).error().message, HasSubstr("from -128 to 127"));
    EXPECT_THAT(editor.at("name")->set(3).error().message, HasSubstr("not a number"));
    EXPECT_THAT(editor.at("points")->set(1.5_fx).error().message, HasSubstr("is a i32, and not a fixed"));
    EXPECT_EQ(to_bytes(unit), to_bytes(Unit{}));
}

TEST(Value, ParsesWhatPeopleType) {
    for (const char* text : {"1500", " +1500 ", "1500.0", "1.5e3", "15E+2", "0x5DC", "#0005dc", "1500."}) {
        EXPECT_EQ(parsed<std::int16_t>(text), "1500") << text;
    }
    EXPECT_EQ(parsed<std::int64_t>("-9223372036854775808"), "-9223372036854775808");
    EXPECT_EQ(parsed<std::uint64_t>("18446744073709551615"), "18446744073709551615");
    EXPECT_EQ(parsed<std::uint8_t>("-0"), "0");
    EXPECT_EQ(parsed<bool>("TRUE"), "true");
    EXPECT_EQ(parsed<Team>("Blue"), "blue");
    EXPECT_EQ(parsed<Team>("-1"), "nobody");
    EXPECT_EQ(parsed<Team>("7"), "7");
    EXPECT_EQ(parsed<Fixed>("+.5"), "0.5");
    EXPECT_EQ(parsed<float>("0.1"), "0.1");
    EXPECT_EQ(parsed<double>("-inf"), "-inf");
    EXPECT_EQ(parsed<float>("1e-60"), "0");
    EXPECT_EQ(parsed<InlineString<4>>(" a b"), "\" a b\"");
}

TEST(Value, RefusesWhatDoesNotFit) {
    for (const char* text : {"1.5", "1,500", "15e-1", "12px", "1 500"}) {
        EXPECT_THAT(parsed<int>(text), HasSubstr("is not a whole number")) << text;
    }
    for (const char* text : {"256", "-1", "1e3", "99999999999999999999"}) {
        EXPECT_THAT(parsed<std::uint8_t>(text), HasSubstr("must be from 0 to 255")) << text;
    }
    EXPECT_THAT(parsed<int>(""), HasSubstr("is not a number"));
    EXPECT_THAT(parsed<int>("#f80"), HasSubstr("six or eight digits"));
    EXPECT_THAT(parsed<int>("--1"), HasSubstr("is not a number"));
    EXPECT_THAT(parsed<Team>("bleu"), HasSubstr("The nearest is \"blue\""));
    EXPECT_THAT(parsed<Fixed>("1,5"), HasSubstr("is not a number, such as"));
    EXPECT_THAT(parsed<Fixed>("2147483648"), HasSubstr("out of range"));
    EXPECT_THAT(parsed<float>("1e39"), HasSubstr("out of the range"));
    EXPECT_THAT(parsed<bool>("yes\x1b"), HasSubstr("\"yes?\" is neither"));
    EXPECT_THAT(parsed<InlineString<4>>("abcde"), HasSubstr("has 5 bytes, and there is room for 4"));
    EXPECT_THAT(parsed<Entity>("1"), HasSubstr("cannot be read"));
}

TEST(Value, AVectorIsSplicedAsAStandardOne) {
    InlineVector<Slot, 4> slots{{1}, {2}, {3}};
    const ValueEditor editor = ValueEditor::of(slots);
    ASSERT_TRUE(editor.splice(0, 1, 2));
    EXPECT_EQ(to_bytes(slots), to_bytes(InlineVector<Slot, 4>{{6}, {6}, {2}, {3}}));
    EXPECT_EQ(editor.splice(0, 0, 1).error().code, ErrorCode::too_large);
    ASSERT_TRUE(editor.splice(0, 3, 2, editor.edit_bytes(2, 2)));
    EXPECT_EQ(to_bytes(slots), to_bytes(InlineVector<Slot, 4>{{2}, {3}, {3}}));
    EXPECT_EQ(editor[0].splice(0, 0, 1).error().code, ErrorCode::mismatch);
}

} // namespace value_test
