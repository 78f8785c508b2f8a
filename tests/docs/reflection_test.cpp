// The code that docs/guide/tools.md shows for reflection, and docs/guide/game-state.md for cloning.
#include <retick/core/clone.hpp>
#include <retick/core/list.hpp>
#include <retick/core/reflection.hpp>

#include <gtest/gtest.h>

#include <sstream>

namespace reflection_test {

struct Health {
    std::int32_t points = 100;
};
RETICK_COMPONENT(Health, points);
struct Pack {
    retick::List<std::int32_t> items;
};
RETICK_COMPONENT(Pack, items);

TEST(ToolsGuide, ReflectionWritesAndPrintsAnyComponent) {
    retick::World world{retick::SchemaBuilder{}.components<Health, Pack>().build()};
    world.create(Health{}, Pack{});
    std::ostringstream out;

    const retick::ComponentId health = find_component(world.schema(), "Health")->id;
    for (const retick::Entity entity : entities_with(world, {health})) {
        const retick::Result<> healed = edit_component(world, entity, health)->at("points")->parse("50");
        for (const retick::ComponentType& component : components_of(world, entity)) {
            out << component.type.name() << ' ' << to_string(*read_component(world, entity, component.id));
        }
        EXPECT_TRUE(healed);
    }
    EXPECT_EQ(out.str(), "Health {points: 50}Pack {items: []}");
}

TEST(GameStateGuide, ACloneHasListsOfItsOwnWhichCanBeMoved) {
    retick::World world{retick::SchemaBuilder{}.components<Pack>().build()};
    const retick::Entity hero = world.create(Pack{});
    const retick::Entity chest = world.create(Pack{});
    world.edit(world.get<Pack>(hero).items).push_back(7);

    const retick::Entity twin = clone(world, hero);
    world.edit(world.get<Pack>(chest).items).take(world.get<Pack>(hero).items);

    EXPECT_TRUE(world.get<Pack>(hero).items.empty());
    EXPECT_EQ(world.read(world.get<Pack>(twin).items)[0], 7);
    EXPECT_EQ(world.read(world.get<Pack>(chest).items)[0], 7);
}

} // namespace reflection_test
