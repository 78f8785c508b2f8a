// Files with mistakes, files as people save them, and files that ask for too much.
#include "content/game.hpp"
#include "support/folder.hpp"

#include <retick/snapshot/hash_assets.hpp>

#include <gmock/gmock.h>

#include <fstream>

namespace errors_test {

using namespace retick;
using namespace rich;
using testing::HasSubstr;

TEST(PrefabErrors, GiveTheFileThePlaceAndTheCause) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("Unti": {})", R"(a: there is no component "Unti". The nearest is "Unit")"},
        {R"("extend": "b")", R"(a: there is no component "extend". The nearest is "extends")"},
        {R"("Unit": {"pionts": 1})", R"(a.Unit: there is no field "pionts". The nearest is "points")"},
        {R"("Unit": {"team": "bleu"})", R"(a.Unit.team: there is no value "bleu". The nearest is "blue")"},
        {R"("Gun": {"bullet": "boat"})", R"(a.Gun.bullet: there is no prefab "boat". The nearest is "boot")"},
        {R"("extends": "bot")", R"(a: there is no prefab "bot". The nearest is "boot")"},
        {R"("Aim": {"target": "toe"}, "children": {"top": {}})",
         R"(a.Aim.target: in "a" there is no child "toe". The nearest is "top")"},
        {R"("Unit": {"slots": [{}, {"ammo": 70000}]})",
         R"(a.Unit.slots[1].ammo: "70000" is out of range: it must be from 0 to 65535)"},
        {"\"Unit\": {\"points\": 1.5\n}", R"(a.Unit.points: "1.5" is not a whole number)"},
        {R"("Unit": {"speed": 3e9})",
         R"(a.Unit.speed: "3e9" is out of range: a Fixed is at least -2147483648 and below 2147483648)"},
        {R"("Unit": {"slots": [{}, {}, {}, {}]})",
         "a.Unit.slots: it has 4 elements, and there is room for 3"},
        {R"("Unit": {"points": null})", "a.Unit.points: expected a number, not null"},
        {R"("Place": [1, 2, 3])", "a.Place.at: expected an object, or the array [x, y], not an array of 3"},
        {R"("Unit": {"points": 1, "Points": 2})", R"(a.Unit: "Points" is given twice)"},
        {R"("Place": {}, "Place": {})", R"(a: "Place" is given twice)"},
        {R"("children": {}, "children": {})", R"(a: "children" is given twice)"},
        {R"("children": {"x": null})", R"(a: there is no child "x" to remove)"},
        {R"("children": {"x/y": {}})", R"(a: a child cannot be named "x/y", which is a path)"},
        {R"("Weather": {})", R"(a: "Weather" is a singleton, which no entity can have)"},
        {R"("Hierarchy": {})", R"(a: a Hierarchy is written as "children")"},
        {R"("StableId": {"value": 3})",
         "a.StableId: it takes no value, so write true or false, not an object"},
        {R"("Aim": {"target": 3})",
         R"(a.Aim.target: expected the name of a child, "." for the prefab itself, or null, not "3")"},
        {R"("extends": "a")", R"(a: this makes a cycle: "a" needs "a")"},
        {R"("Asleep": true, })", "JSON has no comma after the last value"},
        {"\"\\u001b[2J\": {}", R"(a: there is no component "?[2J". The nearest is "Aim")"},
    };
    for (const auto& [body, message] : cases) {
        EXPECT_EQ(error_of(prefabs_from(std::string{"{ // one\r\n\"boot\": {},\r\n\"a\": {"} + body + "}}")),
                  std::string{"units.json:3: "} + message);
    }
    EXPECT_EQ(
        error_of(prefabs_from(
            R"({"a": {"extends": "b"}, "b": {"children": {"x": {"extends": "c"}}}, "c": {"extends": "b"}})")),
        R"(units.json:1: c: this makes a cycle: "b" needs "c" needs "b")");
    EXPECT_THAT(error_of(prefabs_from(R"({"a": {"children": {"b": {}}}})", SchemaBuilder{}.build())),
                HasSubstr("retick::Hierarchy in the schema"));
    for (const char* text : {"", "[]", "{\"a\": {}} x", "{\"a\": 1e999}", "{\"\xe9\": {}}", "{/*"}) {
        EXPECT_THAT(error_of(prefabs_from(text)), testing::StartsWith("units.json:1: ")) << text;
    }
}

TEST(PrefabFiles, AFolderIsReadWithoutItsHiddenAndOtherFiles) {
    const support::Folder folder;
    EXPECT_THAT(error_of(load_prefabs(folder / "none", content_schema())),
                HasSubstr("none: cannot read it: No such file"));
    EXPECT_THAT(error_of(load_prefabs(folder / "", content_schema())), HasSubstr("no .json or .jsonc file"));
    std::filesystem::create_directory(folder / "more");
    std::ofstream{folder / "a.JSON"} << "\xef\xbb\xbf{\"a\": {\"extends\": \"b\"}}";
    std::ofstream{folder / "more/b.jsonc"} << R"({"b": {"Place": [1, 2]}})";
    std::ofstream{folder / "._a.json"} << "junk";
    std::ofstream{folder / "a.json~"} << "junk";
    EXPECT_EQ((*load_prefabs(folder / "", content_schema()))["a"].find<Place>()->at, (Vec2{1, 2}));

    std::ofstream{folder / "more/c.json"} << "{\n\"A\": {}}";
    EXPECT_THAT(error_of(load_prefabs(folder / "", content_schema())),
                testing::ContainsRegex(R"(a.JSON:1: the prefab "a" is also at .*more/c.json:2)"));
}

TEST(PrefabFiles, OnlyTheValuesReachTheHash) {
    const auto hash_of = [](const char* text) { return hash_assets(*prefabs_from(text)); };
    const Hash plain =
        hash_of(R"({"a": {"Place": [1, 0], "Route": {"waits": [1]}}, "b": {"Aim": {"target": "."}}})");
    EXPECT_EQ(
        plain,
        hash_of(
            R"({"b": {"aim": {"target": "."}}, /**/ "a": {"Route": [[], ["1"]], "Place": {"at": {"x": 1.0}}}})"));
    EXPECT_NE(plain,
              hash_of(R"({"a": {"Place": [1, 0], "Route": {"waits": [2]}}, "b": {"Aim": {"target": "."}}})"));
    EXPECT_NE(plain, hash_of(R"({"a": {"Place": [1, 0], "Route": {"waits": [1]}}, "b": {"Aim": {}}})"));
    EXPECT_NE(plain,
              hash_of(R"({"a": {"Place": [1, 0], "Route": {"waits": [1]}}, "c": {"Aim": {"target": "."}}})"));
}

/// Each prefab has `body`, in which @ stands for the one before it. The first to be read is at either end.
std::string chain(int length, const std::string& body, bool last_first) {
    const auto name = [&](int i) { return "\"p" + std::to_string(last_first ? 9000 - i : 1000 + i) + '"'; };
    std::string text = "{" + name(0) + ": {\"Unit\": {}}";
    for (int i = 1; i < length; ++i) {
        text += "," + name(i) + ":";
        for (const char letter : body) {
            text += letter == '@' ? name(i - 1) : std::string(1, letter);
        }
    }
    return text + "}";
}

TEST(PrefabLimits, DepthIsRefusedInWhateverOrderItIsRead) {
    for (const bool last_first : {false, true}) {
        EXPECT_TRUE(prefabs_from(chain(64, R"({"extends": @})", last_first)));
        EXPECT_TRUE(prefabs_from(chain(32, R"({"children": {"x": {"extends": @}}})", last_first)));
        for (const int length : {65, 5000}) {
            EXPECT_THAT(error_of(prefabs_from(chain(length, R"({"extends": @})", last_first))),
                        HasSubstr("more than 64 deep"));
        }
    }
    EXPECT_THAT(error_of(prefabs_from(std::string(1'000'000, '['))), HasSubstr("more than 64 deep"));
}

struct Huge {
    std::array<std::uint8_t, 1 << 20> bytes;
};
struct Hoard {
    List<Huge> items;
};
RETICK_STRUCT(Huge, bytes);
RETICK_COMPONENT(Hoard, items);

TEST(PrefabLimits, ASmallFileCannotTakeAllMemory) {
    EXPECT_THAT(error_of(prefabs_from(
                    chain(30, R"({"children": {"x": {"extends": @}, "y": {"extends": @}}})", false))),
                HasSubstr("limit of 512 MiB"));
    std::string items = "{}";
    for (int i = 0; i < 600; ++i) {
        items += ",{}";
    }
    EXPECT_THAT(error_of(prefabs_from(R"({"a": {"Hoard": [)" + items + "]}}",
                                      SchemaBuilder{}.components<Hoard>().build())),
                HasSubstr("limit of 512 MiB"));

    const support::Folder folder;
    std::ofstream{folder / "large.json"} << "{}";
    std::filesystem::resize_file(folder / "large.json", (64 << 20) + 1);
    EXPECT_THAT(error_of(load_prefabs(folder / "large.json", content_schema())),
                HasSubstr("the limit is 64 MiB"));
}

} // namespace errors_test
