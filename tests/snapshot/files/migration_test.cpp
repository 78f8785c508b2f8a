// Opens the sample game's save in builds whose types have moved on.
#include "helpers.hpp"

namespace migration_test {

using namespace retick;
using namespace files;
using sample::Asleep;
using sample::Numbers;
using sample::Place;
using sample::Speed;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr Entity sleeper{0, 1};
constexpr Entity runner{2, 1};
constexpr Entity hero{4, 2};

class Migrating : public testing::Test {
protected:
    /// Loads the sample world into a schema that has the sample's Speed, Random and group, and these types.
    template <class... Components>
    Result<LoadReport> load(const Migration& migration = {}) {
        (void)builder.group<Speed>();
        world = World{builder.components<Components...>().template singletons<Random>().build(
            {.pools = PoolLayout::packed})};
        return world_from_bytes(bytes, world, {migration});
    }

    /// As `load`, with all of the sample's types but Hero.
    template <class... Components>
    Result<LoadReport> load_with(const Migration& migration = {}) {
        builder.singletons<Numbers>();
        return load<Place, Asleep, Components...>(migration);
    }

    SchemaBuilder builder;
    World world{builder.build({.pools = PoolLayout::packed})};
    Bytes bytes = *world_to_bytes(sample::Game{}.world());
};

namespace grown {
struct Item {
    std::int64_t weight = 1;
    std::int32_t charges = 9;
    std::uint8_t rarity = 0;
};
RETICK_STRUCT(Item, weight, charges, rarity);

struct Hero {
    std::int32_t level = 5;
    std::array<std::int16_t, 3> scars{1, 1, 7};
    InlineVector<Item, 2> items{Item{}, Item{}};
    InlineString<20> name = "nobody";
    Entity rival;
    bool brave = false;
};
RETICK_COMPONENT(Hero, level, scars, items, name, rival, brave);

struct Weather {
    std::int32_t rain = 3;
};
RETICK_COMPONENT(Weather, rain);
} // namespace grown

TEST_F(Migrating, FieldsMatchByNameAtEveryDepthAndNewOnesTakeTheirDefaults) {
    builder.singletons<grown::Weather>();
    const auto report = load_with<grown::Hero>();
    ASSERT_TRUE(succeeds(report));
    const auto& loaded = world.get<grown::Hero>(hero);
    EXPECT_EQ(loaded.level, 5);
    EXPECT_EQ(loaded.name, "Zo\xc3\xab\n\"");
    EXPECT_TRUE(loaded.brave);
    EXPECT_EQ(loaded.rival, runner);
    EXPECT_THAT(loaded.scars, ElementsAre(-3, 4, 7));
    EXPECT_THAT(loaded.items, ElementsAre(testing::FieldsAre(70, 9, 1), testing::FieldsAre(-5, 9, 0)));
    EXPECT_TRUE(world.get<grown::Hero>(sleeper).items.empty());
    EXPECT_TRUE(world.get<grown::Hero>(sleeper).name.empty());
    EXPECT_EQ(world.singleton<grown::Weather>().rain, 3);

    EXPECT_THAT(report->added,
                ElementsAre("Hero.items[].charges", "Hero.scars[2...]", "Hero.level", "Weather"));
    EXPECT_THAT(report->dropped, IsEmpty());
    EXPECT_THAT(report->changed,
                ElementsAre("Hero", "group<Place, Speed>(without<Asleep>)", "group<Speed>()"));
}

TEST_F(Migrating, ANewGroupFindsItsMembers) {
    const auto sleepers = builder.group<Place>(with<Asleep>);
    ASSERT_TRUE(succeeds(load_with<sample::Hero>()));
    std::vector<Fixed> places;
    world.each(sleepers, [&](const Place& place) { places.push_back(place.y); });
    EXPECT_THAT(places, ElementsAre(2));
}

namespace shrunk {
struct Item {
    std::int32_t weight = 0;
};
RETICK_STRUCT(Item, weight);

struct Hero {
    InlineString<8> name;
    Fixed brave = 2;
    InlineVector<Item, 3> items;
    std::array<std::int16_t, 1> scars{};
};
RETICK_COMPONENT(Hero, name, brave, items, scars);
} // namespace shrunk

TEST_F(Migrating, DataWithNoPlaceIsAnErrorThatListsItAll) {
    EXPECT_TRUE(
        fails(load<shrunk::Hero, Place>(), ErrorCode::mismatch,
              "no place for the saved Asleep, Hero.brave (bool, now fixed), Hero.rival, Hero.items[].rarity, "
              "Hero.scars[1...], Numbers."));
    EXPECT_EQ(hash(world), hash(World{world.schema()}));
    EXPECT_TRUE(fails(load(Migration{}.drop("Hero").drop("Numbers.i8").drop("Asleap")), ErrorCode::mismatch,
                      "the saved Asleep, Numbers.u16, Numbers.u32,"));
}

TEST_F(Migrating, WhatMayBeDroppedIsReported) {
    for (const Migration& migration :
         {Migration{}.drop_unmatched(), Migration{}.drop("Hero").drop("Asleep").drop("Numbers")}) {
        const auto report = load<shrunk::Hero, Place>(migration);
        ASSERT_TRUE(succeeds(report));
        EXPECT_THAT(report->dropped, ElementsAre("Asleep", "Hero.brave", "Hero.rival", "Hero.items[].rarity",
                                                 "Hero.scars[1...]", "Numbers"));
        EXPECT_EQ(world.get<shrunk::Hero>(hero).brave, 2);
        EXPECT_EQ(world.get<shrunk::Hero>(hero).items[1].weight, -5);
        EXPECT_EQ(world.get<shrunk::Hero>(hero).scars[0], -3);
    }
}

TEST_F(Migrating, AComponentThatNoEntityHadMayGo) {
    World old = sample::Game{}.world();
    old.clear<sample::Hero>();
    bytes = *world_to_bytes(old);
    ASSERT_TRUE(succeeds(load_with<>()));
}

namespace renamed {
struct Position {
    Fixed y, x;
};
RETICK_COMPONENT(Position, y, x);
} // namespace renamed

TEST_F(Migrating, RenamesApplyInOrderAndSkipAFileThatHasTheNewName) {
    Migration migration;
    migration.drop("Hero").drop("Numbers").rename("Place", "Spot").rename("Spot", "Position");
    ASSERT_TRUE(succeeds(load<renamed::Position, Asleep>(migration)));
    EXPECT_THAT(world.get<renamed::Position>(sleeper), testing::FieldsAre(2, 1));

    ASSERT_TRUE(succeeds(load(migration.rename("Position.x", "y"))));
    EXPECT_THAT(world.get<renamed::Position>(sleeper), testing::FieldsAre(2, 1));

    migration.rename("Position.x", "t").rename("Position.y", "x").rename("Position.t", "y");
    ASSERT_TRUE(succeeds(load(migration)));
    EXPECT_THAT(world.get<renamed::Position>(sleeper), testing::FieldsAre(1, 2));
}

TEST_F(Migrating, SwappingTwoFieldsOfAnUnchangedStructIsNoPlainCopy) {
    const auto report = load_with<sample::Hero>(
        Migration{}.rename("Place.x", "t").rename("Place.y", "x").rename("Place.t", "y"));
    ASSERT_TRUE(succeeds(report));
    EXPECT_THAT(world.get<Place>(sleeper), testing::FieldsAre(2, 1));
}

namespace converted {
struct Item {
    Fixed kilos;
};
RETICK_STRUCT(Item, kilos);

struct Hero {
    InlineVector<Item, 3> bag;
};
RETICK_COMPONENT(Hero, bag);

struct Place {
    Fixed sum;
};
RETICK_COMPONENT(Place, sum);

struct Courage {
    bool high = false;
};
RETICK_COMPONENT(Courage, high);
} // namespace converted

TEST_F(Migrating, ConversionsCoverFieldsAndWholeComponentsAndSkipNewerFiles) {
    Migration migration;
    migration.drop_unmatched()
        .convert("Hero.items[].weight", [](std::int32_t grams) { return Fixed{grams} / 1000; })
        .rename("Hero.items[].weight", "kilos")
        .rename("Hero.items", "bag")
        .convert("Hero.bag[].kilos", [](std::int16_t) { return Fixed{99}; })
        .convert("Place", [](const sample::Place& old) { return converted::Place{old.x + old.y}; });
    ASSERT_TRUE(succeeds(load<converted::Hero, converted::Place>(migration)));
    EXPECT_EQ(world.get<converted::Hero>(hero).bag[0].kilos, Fixed{70} / 1000);
    EXPECT_EQ(world.get<converted::Place>(sleeper).sum, 3);

    const Hash before = hash(world);
    const auto again = world_from_bytes(*world_to_bytes(world), world, {migration});
    ASSERT_TRUE(succeeds(again));
    EXPECT_TRUE(again->is_exact());
    EXPECT_EQ(hash(world), before);
}

TEST_F(Migrating, ExtractionMovesDataElsewhere) {
    std::vector<std::int32_t> weights;
    Migration migration;
    migration
        .extract("Hero.brave", [](World& into, Entity entity,
                                  bool brave) { return into.add(entity, converted::Courage{brave}); })
        .extract("Hero.items[].weight",
                 [&](World&, Entity, std::int32_t weight) {
                     weights.push_back(weight);
                     return true;
                 })
        .extract("Numbers", [](World& into, const Numbers& old) { return bool{into.create(Speed{old.i8})}; });
    EXPECT_TRUE(fails(load<Place, Asleep, converted::Courage>(migration), ErrorCode::mismatch,
                      "the saved Hero.name, Hero.rival, Hero.items[].rarity, Hero.scars."));

    const auto report = load(migration.drop("Hero"));
    ASSERT_TRUE(succeeds(report));
    EXPECT_THAT(report->dropped, ElementsAre("Hero.name", "Hero.rival", "Hero.items[].rarity", "Hero.scars"));
    EXPECT_TRUE(world.get<converted::Courage>(hero).high);
    EXPECT_FALSE(world.get<converted::Courage>(sleeper).high);
    EXPECT_THAT(weights, ElementsAre(70, -5));
    EXPECT_EQ(world.get<Speed>({3, 2}).x, -8);

    builder.capacity<converted::Courage>(1);
    EXPECT_TRUE(fails(load(migration), ErrorCode::mismatch, "returned false for Hero.brave of entity 0"));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Migrating, AnExtractionForEntitiesIsNeverGivenASingletonNorTheReverse) {
    Migration migration;
    migration
        .extract("Numbers",
                 [](World& into, Entity entity, const Numbers&) { return into.set<Asleep>(entity); })
        .extract("Place", [](World&, const Place&) { return true; });
    EXPECT_TRUE(
        fails(load<sample::Hero, Asleep>(migration), ErrorCode::mismatch, "the saved Place, Numbers."));
}

TEST_F(Migrating, AConvertedValueWithNoPlaceIsAnError) {
    const auto migration = Migration{}.convert("Hero.items[].weight", [](std::int32_t) { return Fixed{}; });
    EXPECT_TRUE(fails(load_with<grown::Hero>(migration), ErrorCode::mismatch,
                      "Hero.items[].weight (fixed, now i64)"));
}

TEST_F(Migrating, AnExtractionFromAComponentThatNoEntityHadChangesNothing) {
    world = sample::Game{}.world();
    world.clear<sample::Hero>();
    const auto migration =
        Migration{}.extract("Hero.brave", [](World&, Entity, bool) { return false; }).only_for({""});
    const auto report = world_from_bytes(*world_to_bytes(world), world, {migration});
    ASSERT_TRUE(succeeds(report));
    EXPECT_TRUE(report->is_exact());
}

namespace roles {
struct Asleep {
    std::int32_t ticks_left = 30;
};
RETICK_COMPONENT(Asleep, ticks_left);

struct Hero {};
RETICK_COMPONENT(Hero);
} // namespace roles

TEST_F(Migrating, ATagMayGainFieldsAndAComponentBecomeATag) {
    builder.singletons<Numbers>();
    EXPECT_TRUE(fails(load<Place, roles::Asleep, roles::Hero>(), ErrorCode::mismatch, "Hero.name"));
    ASSERT_TRUE(succeeds(load(Migration{}.drop("Hero"))));
    EXPECT_EQ(world.get<roles::Asleep>(sleeper).ticks_left, 30);
    EXPECT_TRUE(world.has<roles::Hero>(hero));
    EXPECT_FALSE(world.has<roles::Hero>(runner) || world.has<roles::Asleep>(runner));
}

template <class T>
struct Box {
    T value{};
};

} // namespace migration_test

template <class T>
struct retick::detail::Describe<migration_test::Box<T>> {
    static constexpr FieldInfo fields[] = {{"value", 0, &type_info_of<T>}};
    static constexpr TypeInfo info = structure_info<migration_test::Box<T>>("Box", fields);
};

namespace migration_test {

template <class To, class From>
Result<To> reloaded_as(From value) {
    World old{SchemaBuilder{}.singletons<Box<From>>().build({1})};
    World now{SchemaBuilder{}.singletons<Box<To>>().build({1})};
    old.singleton<Box<From>>().value = value;
    const auto report = world_from_bytes(*world_to_bytes(old), now);
    return report ? Result<To>{now.singleton<Box<To>>().value} : report.error();
}

TEST(MigratingValues, OneThatFitsItsNewTypeIsKeptAndAnyOtherIsAnError) {
    using Short = InlineString<2>;
    using Long = InlineString<9>;
    EXPECT_EQ(*reloaded_as<std::int64_t>(std::int8_t{-128}), -128);
    EXPECT_EQ(*reloaded_as<std::int8_t>(std::int64_t{-128}), -128);
    EXPECT_EQ(*reloaded_as<std::uint8_t>(std::int64_t{255}), 255);
    EXPECT_EQ(*reloaded_as<double>(0.1F), double{0.1F});
    EXPECT_EQ(*reloaded_as<Short>(Long{"ab"}), "ab");
    EXPECT_TRUE(
        fails(reloaded_as<std::int8_t>(std::uint8_t{128}), ErrorCode::mismatch, "Box.value holds 128"));
    EXPECT_TRUE(
        fails(reloaded_as<std::uint8_t>(std::int64_t{256}), ErrorCode::mismatch, "not fit its new type u8"));
    EXPECT_TRUE(fails(reloaded_as<std::uint64_t>(std::int8_t{-1}), ErrorCode::mismatch, "holds -1"));
    EXPECT_TRUE(fails(reloaded_as<std::int64_t>(~std::uint64_t{0}), ErrorCode::mismatch, "holds 1844"));
    EXPECT_TRUE(fails(reloaded_as<float>(0.5), ErrorCode::mismatch, "(f64, now f32)"));
    EXPECT_TRUE(fails(reloaded_as<Short>(Long{"abc"}), ErrorCode::mismatch, "holds 3 elements"));
}

} // namespace migration_test
