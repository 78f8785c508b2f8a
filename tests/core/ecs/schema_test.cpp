#include "support/components.hpp"
#include "support/many_components.hpp"

#include <gmock/gmock.h>

namespace schema_test {

using namespace retick;
using namespace support;
using detail::SelectionAccess;
using testing::ElementsAre;

namespace rival {
struct Health {
    std::array<std::int64_t, 4> layers;
};
RETICK_COMPONENT(Health, layers);
} // namespace rival

TEST(Schema, EqualFiltersShareOneIndex) {
    SchemaBuilder builder;
    const auto first = builder.filter<Position, const Velocity>(without<Dead, Frozen>);
    const auto second = builder.filter<Velocity>(without<Frozen>, with<Position>, without<Dead>);
    const auto third = builder.filter<Position, Velocity>(without<Dead>);
    EXPECT_EQ(SelectionAccess::handle(first).index, SelectionAccess::handle(second).index);
    EXPECT_NE(SelectionAccess::handle(first).index, SelectionAccess::handle(third).index);
}

TEST(Schema, FiltersMayHaveOnlyExcludesOrOnlyTags) {
    SchemaBuilder builder;
    const auto thawed = builder.filter<>(without<Frozen>);
    const auto dead = builder.filter<Dead>();
    World world{builder.build()};
    const Entity bare = world.create();
    const Entity both = world.create(Dead{}, Frozen{});
    EXPECT_THAT(members(world, thawed), ElementsAre(bare));
    EXPECT_THAT(members(world, dead), ElementsAre(both));
}

TEST(Schema, HoldsMoreThan256TypesWithFiltersAcrossThem) {
    SchemaBuilder builder = with_many_components<260>();
    const auto wide = builder.filter<Numbered<0>, Numbered<258>>(without<Numbered<131>>);
    World world{builder.build({.max_entities = 10})};
    const Entity member = world.create(Numbered<0>{}, Numbered<258>{7});
    const Entity excluded = world.create(Numbered<0>{}, Numbered<258>{}, Numbered<131>{});
    world.create(Numbered<0>{});
    EXPECT_THAT(members(world, wide), ElementsAre(member));
    world.remove<Numbered<131>>(excluded);
    EXPECT_THAT(members(world, wide), ElementsAre(member, excluded));
    EXPECT_EQ(world.get<Numbered<258>>(member).value, 7);
}

TEST(Schema, AWorldOutlivesItsBuilderAndSchema) {
    World world{Scene{}.schema};
    EXPECT_EQ(world.get<Health>(world.create(Health{3})).points, 3);
}

TEST(SchemaDeathTest, TwoGroupsThatClaimOnePoolAreBothNamed) {
    SchemaBuilder builder;
    (void)builder.group<Position, Velocity>(without<Dead>);
    (void)builder.group<Health, Position, Frozen>();
    EXPECT_DEATH((void)builder.build(), "group<Position, Velocity>.without<Dead>. and group<Health, "
                                        "Position>.with<Frozen>. both own Position");
}

TEST(SchemaDeathTest, ContradictionsAreNamed) {
    SchemaBuilder builder;
    (void)builder.filter<Position>(without<Position>);
    EXPECT_DEATH((void)builder.build(), "both requires and excludes Position");
    EXPECT_DEATH((void)SchemaBuilder{}.components<Score>().singletons<Score>().build(),
                 "Score is both a component and a singleton");
    EXPECT_DEATH(SchemaBuilder{}.capacity<Health>(5).capacity<Health>(9), "two capacities: 5 and 9");
    EXPECT_DEATH((void)SchemaBuilder{}.build({.max_entities = 0}), "max_entities is 0");
    EXPECT_DEATH((void)SchemaBuilder{}.build({.max_entities = 20'000'000}), "from 1 to 16777216");
}

TEST(SchemaDeathTest, AnotherStructOfTheSameNameIsNeverTakenForIt) {
    EXPECT_DEATH((void)(SchemaBuilder{}.components<Health, rival::Health>().build()),
                 "two types have the same name");
    World world{Scene{}.schema};
    EXPECT_DEATH(world.create(rival::Health{}),
                 "the schema has Health.points:i32,shielded:bool., not Health.layers");
}

namespace twin {
struct Dead {};
RETICK_COMPONENT(Dead);
} // namespace twin

TEST(SchemaDeathTest, TwoStructsOfOneNameAndShapeAreNotMerged) {
    SchemaBuilder builder;
    builder.components<Dead, const Dead>();
    EXPECT_DEATH(builder.components<twin::Dead>(), "two types have the same name: Dead");
}

TEST(SchemaDeathTest, AFilterOfNoSchemaOrAnotherIsRefused) {
    const World world{Scene{}.schema};
    EXPECT_DEATH((void)world.count(Filter<Position>{}), "never assigned");
    EXPECT_DEATH((void)world.count(SchemaBuilder{}.filter<Velocity>()), "belongs to another schema");
}

TEST(Schemas, GiveBackAFilterThatWasDeclared) {
    SchemaBuilder builder;
    const auto moving = builder.filter<Position>(with<Velocity>, without<Dead>);
    const auto placed = builder.filter<Position>();
    const Schema schema = builder.build();
    EXPECT_TRUE((schema.filter<Position>(without<Dead>, with<const Velocity>) == moving));
    EXPECT_TRUE(schema.filter<Position>() == placed);
    EXPECT_DEATH((void)schema.filter<Velocity>(), "a filter that the schema lacks");
}

} // namespace schema_test
