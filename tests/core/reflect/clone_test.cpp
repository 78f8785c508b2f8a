// Clones and moved lists, against the same entities made by hand.
#include "support/rich_components.hpp"

#include <retick/core/clone.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

namespace clone_test {

using namespace retick;
using namespace rich;
using testing::ElementsAre;

/// A root, its child and its grandchild, which name each other and an outsider.
Entity make_family(World& world, Entity parent, Entity outsider) {
    const Entity root = world.create(Unit{.points = 7}, Route{}, Asleep{});
    const Entity child = world.create(Place{{1, 2}});
    const Entity grandchild = world.create(Aim{root, {outsider, child}});
    const ListEditor<Leg> legs = world.edit(world.get<Route>(root).legs);
    legs.resize(2);
    legs[1].via = grandchild;
    world.edit(legs[1].stops).resize(40, {3, 4});
    world.edit(world.get<Route>(root).waits).assign(std::array{5, 6});
    EXPECT_TRUE(set_parent(world, child, root) && set_parent(world, grandchild, child) &&
                set_parent(world, root, parent));
    return root;
}

TEST(Clone, IsTheFamilyThatWouldBeMadeByHand) {
    World by_hand{builder().build(), {.check_writes = true}};
    const Entity outsider = by_hand.create();
    const Entity parent = by_hand.create();
    const Entity original = make_family(by_hand, parent, outsider);
    World cloned = by_hand;
    ASSERT_EQ(hash(cloned), hash(by_hand));
    const Entity copy = clone(cloned, original);
    EXPECT_EQ(copy, make_family(by_hand, parent, outsider));
    EXPECT_EQ(hash(cloned), hash(by_hand));

    destroy_subtree(cloned, original);
    EXPECT_THAT(elements(cloned, cloned.get<Route>(copy).waits), ElementsAre(5, 6));
    EXPECT_TRUE(world_from_bytes(*world_to_bytes(cloned), by_hand));
}

TEST(Clone, GetsAStableIdOfItsOwn) {
    World world{builder().build()};
    const Entity original = world.create(Place{});
    const StableId first = assign_stable_id(world, original);
    const Entity copy = clone(world, original);
    EXPECT_EQ(find_entity(world, first), original);
    EXPECT_EQ(find_entity(world, world.get<StableId>(copy)), copy);
    EXPECT_FALSE(world.has<Hierarchy>(copy));
}

TEST(Clone, WorksInALoopAndWithoutAHierarchy) {
    SchemaBuilder declared;
    const auto placed = declared.group<Place, Unit>();
    World world{declared.build()};
    world.create(Place{{1, 0}}, Unit{});
    world.create(Place{{2, 0}}, Unit{});
    world.each(placed, [&](Entity entity, Place& /*place*/, Unit& /*unit*/) { clone(world, entity); });
    std::vector<Fixed> xs;
    world.each(placed, [&](Place& place, Unit& /*unit*/) { xs.push_back(place.at.x); });
    EXPECT_THAT(xs, ElementsAre(1, 2, 1, 2));
}

TEST(Clone, ChangesNothingIfAnyPartHasNoRoom) {
    for (const Schema& schema :
         {builder().build({.max_entities = 7}), builder().capacity<Aim>(1).build(),
          builder().capacity<Hierarchy>(6).build(), builder().build({.max_list_bytes = 4096})}) {
        World world{schema};
        const Entity outsider = world.create();
        const Entity original = make_family(world, world.create(), outsider);
        world.edit(world.singleton<Weather>().history).resize(512);
        World untouched = world;
        EXPECT_EQ(clone(world, original), Entity{});
        for (World* each : {&world, &untouched}) {
            each->edit(each->get<Route>(original).waits).resize(20);
        }
        EXPECT_EQ(hash(world), hash(untouched));
    }
}

TEST(MovedList, KeepsItsElementsAndFreesThoseThatItReplaces) {
    World world{builder().build({.max_list_bytes = 4096}), {.check_writes = true}};
    const Entity from = make_family(world, world.create(), {});
    const Entity to = make_family(world, world.create(), {});
    const Entity via = world.read(world.get<Route>(from).legs)[1].via;
    const World before = world;
    world.edit(world.get<Route>(to).legs).take(world.get<Route>(from).legs);
    world.edit(world.get<Route>(to).legs).take(world.get<Route>(to).legs);
    world.edit(world.singleton<Weather>().history).take(world.get<Route>(from).waits);
    EXPECT_TRUE(world.get<Route>(from).legs.empty());
    world.destroy(from);
    EXPECT_EQ(world.read(world.get<Route>(to).legs)[1].via, via);
    EXPECT_EQ(world.read(world.get<Route>(to).legs)[1].stops.size(), 40U);
    EXPECT_THAT(elements(world, world.singleton<Weather>().history), ElementsAre(5, 6));
    World loaded{world.schema()};
    ASSERT_TRUE(world_from_bytes(*world_to_bytes(world), loaded));
    EXPECT_EQ(hash(loaded), hash(world));

    world.destroy(to);
    EXPECT_TRUE(world.edit(world.singleton<Weather>().history).resize(1024)) << "a block has leaked";
    world = before;
    EXPECT_EQ(world.get<Route>(from).legs.size(), 2U);
}

} // namespace clone_test
