#include "helpers.hpp"

#include <limits>

namespace diff_test {

using namespace retick;
using namespace sample;
using namespace files;

class Diffs : public testing::Test {
protected:
    [[nodiscard]] std::string text() const { return to_string(diff(a, b), {"here", "there"}); }

    sample::Game game;
    World a = game.world();
    World b = a;
    Entity sleeper{0, 1};
    Entity runner{2, 1};
    Entity hero{4, 2};
};

TEST_F(Diffs, EqualWorldsHaveNone) {
    EXPECT_TRUE(diff(a, b).empty());
    EXPECT_TRUE(diff(a, sample::Game{5}.world()).empty());
    EXPECT_EQ(text(), "");
}

TEST_F(Diffs, NameTheEntityComponentFieldAndBothValues) {
    b.get<Hero>(hero).items[1].weight = 80;
    EXPECT_EQ(to_string(diff(a, b), {"on the host", "on peer 1"}),
              "entity 4, Hero.items[1].weight: -5 on the host, 80 on peer 1");
    const Difference found = diff(a, b).differences.at(0);
    EXPECT_EQ(found.kind, Difference::Kind::value);
    EXPECT_EQ(found.entity, 4U);
    EXPECT_EQ(found.component, "Hero");
    EXPECT_EQ(found.field, "items[1].weight");
}

TEST_F(Diffs, SpellOutEachKindOfField) {
    b.get<Hero>(hero) = {.name = "\x1b[2J\xff", .items = {Item{Rarity::rare, 70}}, .scars = {-3, 5}};
    b.get<Place>(runner).x = Fixed{1} / 8;
    b.singleton<Numbers>().u64 = 0;
    b.singleton<Numbers>().f32 = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(text(), R"(entity 4, Hero.name: "Zo\u00eb\n\"" here, "\u001b[2J\xff" there
entity 4, Hero.brave: true here, false there
entity 4, Hero.rival: entity 2 (generation 1) here, null there
entity 4, Hero.items: length 2 here, length 1 there
entity 4, Hero.scars[1]: 4 here, 5 there
entity 2, Place.x: -0.5 here, 0.125 there
Numbers.u64: 18446744073709551615 here, 0 there
Numbers.f32: 0.1 here, nan(0x7fc00000) there)");
}

TEST_F(Diffs, TellTheTwoZerosApart) {
    a.singleton<Numbers>().f64 = 0.0;
    b.singleton<Numbers>().f64 = -0.0;
    EXPECT_EQ(text(), "Numbers.f64: 0 here, -0 there");
}

TEST_F(Diffs, ExplainTicksLivesAndMissingComponents) {
    b.set_tick({41});
    b.destroy(hero);
    b.add<Asleep>(runner);
    EXPECT_EQ(text(), R"(the tick: 40 here, 41 there
entity 4: alive (generation 2) here, destroyed (generation 2) there
entity 2, Asleep: absent here, present there
the reuse of indices: create 1 takes index 3 here, create 1 takes index 4 there)");
}

TEST_F(Diffs, ExplainTheOrderOfAPool) {
    const Hero value = b.get<Hero>(hero);
    b.remove<Hero>(hero);
    b.add(hero, value);
    EXPECT_EQ(text(), "the order of Hero: entity 4 at position 0 here, entity 0 at position 0 there");
}

TEST_F(Diffs, ExplainTheOrderOfReuse) {
    a.destroy_many(std::array{hero, runner, sleeper});
    b.destroy_many(std::array{runner, hero, sleeper});
    EXPECT_EQ(text(), "the reuse of indices: create 2 takes index 2 here, create 2 takes index 4 there");
}

TEST_F(Diffs, StopAtTheLimitAndCountTheRest) {
    b.singleton<Numbers>() = {};
    EXPECT_EQ(to_string(diff(a, b, 1)), "Numbers.i8: -8 in the first, 0 in the second\nand 6 more");
    EXPECT_FALSE(diff(a, b, 0).empty());
}

struct Note {
    InlineString<1000> text;
};
RETICK_COMPONENT(Note, text);

TEST_F(Diffs, ShowALongStringWhereItDiffers) {
    a = b = World{SchemaBuilder{}.singletons<Note>().build()};
    a.singleton<Note>().text.assign(std::string(500, '-') + "a" + std::string(400, '-'));
    b.singleton<Note>().text.assign(std::string(500, '-') + "b");
    const std::string dashes(40, '-');
    EXPECT_EQ(text(), "Note.text: ...\"" + dashes + "a" + dashes.substr(1) + "\"... here, ...\"" + dashes +
                          "b\" there");
}

namespace later {
struct Note {
    bool read = false;
};
RETICK_COMPONENT(Note, read);
} // namespace later

TEST_F(Diffs, MatchTheComponentsOfTwoSchemasByName) {
    a = World{SchemaBuilder{}.components<Place>().singletons<Note, Numbers>().build()};
    b = World{SchemaBuilder{}.components<Place, Speed>().singletons<later::Note>().build()};
    a.create(Place{1, 2});
    b.create(Place{1, 3}, Speed{});
    EXPECT_EQ(text(), R"(entity 0, Place.y: 2 here, 3 there
entity 0, Speed: absent here, present there
the type of Note: Note{text:string<1000>} here, Note{read:bool} there
Numbers: present here, absent there)");
}

TEST_F(Diffs, AreEmptyExactlyWhenTheHashesAgree) {
    std::mt19937 random{1};
    int equal = 0;
    for (int round = 0; round < 5000; ++round) {
        a = b = game.world();
        for (int i = 0; i <= round % 3; ++i) {
            change_at_random(game, a, random);
            change_at_random(game, b, random);
        }
        ASSERT_EQ(diff(a, b).empty(), hash(a) == hash(b)) << "round " << round << "\n" << text();
        equal += hash(a) == hash(b) ? 1 : 0;
    }
    EXPECT_GT(equal, 50);
}

} // namespace diff_test
