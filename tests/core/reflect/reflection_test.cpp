// A world by ids, against the same changes through the typed API.
#include "support/rich_components.hpp"

#include <retick/core/random.hpp>
#include <retick/core/reflection.hpp>
#include <retick/core/run_loop.hpp>
#include <retick/snapshot/hash.hpp>

#include <gmock/gmock.h>

namespace reflection_test {

using namespace retick;
using namespace rich;
using testing::ElementsAre;

ComponentId id_of(const World& world, const char* name) {
    return find_component(world.schema(), name)->id;
}

std::vector<std::string_view> names_of(const std::vector<ComponentType>& components) {
    std::vector<std::string_view> names(components.size());
    std::ranges::transform(components, names.begin(),
                           [](const ComponentType& each) { return each.type.name(); });
    return names;
}

TEST(Reflection, ListsTheComponentsOfASchemaAndOfAnEntity) {
    World world{builder().build()};
    EXPECT_THAT(names_of(components_of(world.schema())),
                ElementsAre("Aim", "Asleep", "Place", "Route", "Unit", "retick::Hierarchy",
                            "retick::StableId", "Weather", "retick::detail::StableIdTable"));
    const Entity entity = world.create(Unit{}, Asleep{});
    EXPECT_THAT(names_of(components_of(world, entity)), ElementsAre("Asleep", "Unit"));
    EXPECT_EQ(find_component(world.schema(), "stableid")->type, Type::of<StableId>());
    EXPECT_EQ(find_component(world.schema(), "Weather")->role, ComponentRole::singleton);
    EXPECT_EQ(find_component(world.schema(), "Plaec").error().message,
              "there is no component \"Plaec\". The nearest is \"Place\"");
    world.destroy(entity);
    EXPECT_TRUE(components_of(world, entity).empty());
    EXPECT_FALSE(read_component(world, entity, id_of(world, "Unit")));
}

class Layouts : public testing::TestWithParam<PoolLayout> {};
INSTANTIATE_TEST_SUITE_P(Reflection, Layouts, testing::Values(PoolLayout::packed, PoolLayout::by_entity));

// The hash reads only what is marked, and `check_writes` finds any write that is not.
TEST_P(Layouts, ChangesByIdGiveTheWorldOfTypedChanges) {
    const Schema schema = builder().build({.pools = GetParam()});
    World typed{schema};
    World untyped{schema, {.check_writes = true}};
    const ComponentId unit = id_of(typed, "Unit"), route = id_of(typed, "Route"),
                      asleep = id_of(typed, "Asleep");
    std::vector<Entity> entities(20);
    for (Entity& entity : entities) {
        entity = typed.create();
        untyped.create();
    }
    Random random{1};
    for (int round = 0; round < 600; ++round) {
        const Entity entity = entities[random.below(entities.size())];
        const int number = random.between(0, 1000);
        switch (random.below(7)) {
        case 0:
            typed.set<Unit>(entity), typed.set<Route>(entity), typed.set<Asleep>(entity);
            set_component(untyped, entity, unit), set_component(untyped, entity, route),
                set_component(untyped, entity, asleep);
            break;
        case 1:
            EXPECT_EQ(remove_component(untyped, entity, route), typed.remove<Route>(entity));
            EXPECT_EQ(remove_component(untyped, entity, asleep), typed.remove<Asleep>(entity));
            break;
        case 2:
            if (Unit* const own = typed.try_get<Unit>(entity)) {
                own->spare[1].ammo = static_cast<std::uint16_t>(number);
                ASSERT_TRUE(edit_component(untyped, entity, unit)->at("spare[1].ammo")->set(number));
            }
            break;
        case 3:
            if (const Unit* const other = typed.try_get<const Unit>(entities[0])) {
                typed.set(entity, *other);
                set_component(untyped, entity, unit, read_component(untyped, entities[0], unit)->bytes());
            }
            break;
        case 4:
            typed.edit(typed.singleton<Weather>().history).push_back(0);
            typed.edit(typed.singleton<Weather>().history)[0] = number;
            ASSERT_TRUE(edit_singleton(untyped, id_of(typed, "Weather"))[1].splice(
                typed.singleton<Weather>().history.size() - 1, 0, 1));
            ASSERT_EQ(hash(untyped) == hash(typed),
                      untyped.read(untyped.singleton<Weather>().history)[0] == number);
            ASSERT_TRUE(edit_singleton(untyped, id_of(typed, "Weather")).at("history[0]")->set(number));
            break;
        default:
            if (Route* const own = typed.try_get<Route>(entity)) {
                typed.edit(own->legs).insert(0, Leg{});
                typed.edit(typed.edit(own->legs)[0].stops).push_back({0, number});
                const ValueEditor legs = *edit_component(untyped, entity, route)->at("legs");
                ASSERT_TRUE(legs.splice(0, 0, 1));
                ASSERT_TRUE(legs.at("[0].stops")->splice(0, 0, 1));
                ASSERT_TRUE(legs.at("[0].stops[0].y")->set(number));
            }
        }
        ASSERT_EQ(hash(untyped), hash(typed)) << round;
    }
    std::vector<Entity> expected;
    std::ranges::copy_if(entities, std::back_inserter(expected), [&](Entity entity) {
        return typed.has<Unit>(entity) && !typed.has<Asleep>(entity);
    });
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(entities_with(untyped, {unit}, {asleep}), expected);
    EXPECT_EQ(entities_with(untyped), entities);
}

TEST_P(Layouts, ARunLoopVisitsAndMarksWhatATypedLoopDoes) {
    for (const bool is_group : {false, true}) {
        SchemaBuilder declared = builder();
        const auto filter = declared.filter<Place, const Unit>(retick::without<Asleep>);
        if (is_group) {
            static_cast<void>(declared.group<Place, const Unit>(retick::without<Asleep>));
        }
        World typed{declared.build({.pools = GetParam()}), {.check_writes = true}};
        for (int i = 0; i < 3000; ++i) {
            const Entity entity = typed.create(Place{}, Unit{.points = i});
            i % 7 == 0 && i > 1500 ? void(typed.add<Asleep>(entity)) : void();
        }
        World untyped = typed;
        ASSERT_EQ(hash(untyped), hash(typed));
        typed.each(filter, [](Entity entity, Place& place, const Unit& unit) {
            place.at = {unit.points, entity.index};
        });

        const std::array terms{FilterTerm{id_of(typed, "Asleep"), FilterTerm::Use::without},
                               FilterTerm{id_of(typed, "Unit"), FilterTerm::Use::read},
                               FilterTerm{id_of(typed, "Place"), FilterTerm::Use::write}};
        EXPECT_FALSE(AnyFilter::find(typed.schema(), std::span{terms}.last(2), is_group));
        EXPECT_EQ(AnyFilter::find(typed.schema(), terms, true).has_value(), is_group);
        const AnyFilter found = *AnyFilter::find(typed.schema(), terms, is_group);
        EXPECT_EQ(found.count(untyped), typed.count(filter));
        for (RunLoop loop{untyped, found}; loop.next();) {
            for (const std::uint16_t i : loop.offsets()) {
                static_cast<Place*>(loop.values()[1])[i].at = {
                    static_cast<const Unit*>(loop.values()[0])[i].points, loop.entity(i).index};
            }
        }
        EXPECT_EQ(hash(untyped), hash(typed));
    }
}

TEST(ReflectionDeathTest, RefusesWhatWouldCorruptAWorld) {
    World world{builder().build()};
    const Entity entity = world.create(Route{}, Hierarchy{});
    world.edit(world.get<Route>(entity).waits).push_back(1);
    const ComponentId route = id_of(world, "Route");
    EXPECT_DEATH((void)edit_component(world, entity, id_of(world, "Hierarchy")), "only by set_parent");
    EXPECT_DEATH(set_component(world, world.create(), route, read_component(world, entity, route)->bytes()),
                 "taken from a world");
    EXPECT_DEATH(set_component(world, entity, id_of(world, "Weather")), "Weather is a singleton");
    EXPECT_DEATH((void)read_singleton(world, route), "Route is no singleton");
    EXPECT_DEATH((void)read_component(world, entity, ComponentId{99}), "a component's id");
}

} // namespace reflection_test
