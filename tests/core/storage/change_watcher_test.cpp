#include <retick/core/change_watcher.hpp>
#include <retick/core/random.hpp>

#include <gtest/gtest.h>

#include <map>

namespace change_watcher_test {

using namespace retick;

struct Count {
    std::int32_t value = 0;
};
struct Other {
    std::int32_t value = 0;
};
RETICK_COMPONENT(change_watcher_test::Count, value);
RETICK_COMPONENT(change_watcher_test::Other, value);

Schema schema_in(PoolLayout layout) {
    return SchemaBuilder{}.components<Count, Other>().build({.pools = layout});
}

TEST(ChangeWatcher, KeepsAMirrorRightThroughChangesAndRollbacks) {
    for (const PoolLayout layout : {PoolLayout::by_entity, PoolLayout::packed}) {
        Random random{1};
        World world{schema_in(layout)};
        std::vector<Entity> entities(3000);
        world.create_many(entities, Count{});
        std::vector<World> past{3, world};
        ChangeWatcher watcher = ChangeWatcher::of<Count>();
        std::map<std::uint32_t, std::pair<Entity, int>> mirror;
        for (int round = 0; round < 3000; ++round) {
            const Entity any = entities[random.below(entities.size())];
            switch (world.alive(any) ? random.below(9) : 0) {
            case 7:
            case 8: {
                Count* const kept = world.try_get<Count>(any);
                write_briefly<Count>(world, [&] {
                    for (std::size_t i = random.below(50U); i < entities.size(); i += 50) {
                        world.has<Count>(entities[i]) ? void(++world.get<Count>(entities[i]).value) : void();
                    }
                });
                kept != nullptr ? void(++kept->value) : void();
                const World& copy = past[random.below(past.size())] = world;
                ASSERT_TRUE(round % 8 != 0 || std::ranges::all_of(entities, [&](Entity each) {
                                return !world.has<Count>(each) ||
                                       copy.get<Count>(each).value == world.get<const Count>(each).value;
                            }));
                break;
            }
            case 0:
                entities.push_back(world.create(Count{round % 2}));
                break;
            case 1:
                world.destroy(any);
                break;
            case 2:
                world.remove<Count>(any);
                break;
            case 3:
                past[random.below(past.size())] = world;
                break;
            case 4:
                world = past[random.below(past.size())];
                break;
            default:
                world.set(any, Count{random.between(0, 2)});
            }
            for (const Entity entity : round % 3 == 0 ? watcher.update(world) : std::span<const Entity>{}) {
                const Count* const count = world.try_get<const Count>(entity);
                count != nullptr ? void(mirror[entity.index] = {entity, count->value})
                                 : void(mirror.erase(entity.index));
            }
            if (round % 60 == 0) {
                decltype(mirror) expected;
                for (const Entity entity : entities) {
                    if (const Count* const count = world.try_get<const Count>(entity)) {
                        expected[entity.index] = {entity, count->value};
                    }
                }
                ASSERT_TRUE(mirror == expected) << round;
            }
        }
    }
}

TEST(ChangeWatcher, SeesAChangeToAValueThatItFirstSawThroughARollback) {
    World world{schema_in(PoolLayout::by_entity)};
    const Entity entity = world.create(Count{1});
    world.create(Count{2});
    const World before = world;
    world.remove<Count>(entity);
    ChangeWatcher watcher = ChangeWatcher::of<Count>();
    watcher.update(world);
    world = before;
    watcher.update(world);
    world.get<Count>(entity).value = 0;
    EXPECT_EQ(watcher.update(world).size(), 1U);
}

TEST(ChangeWatcher, NamesNothingForAnEqualValueOrAnotherComponent) {
    World world{schema_in(PoolLayout::by_entity)};
    const Entity entity = world.create(Count{1}, Other{});
    ChangeWatcher watcher = ChangeWatcher::of<Count>();
    EXPECT_FALSE(watcher.update(world).empty());
    world.get<Count>(entity).value = 1;
    world.get<Other>(entity).value = 2;
    EXPECT_TRUE(watcher.update(world).empty());
}

TEST(WorldCache, BelongsToOneWorldObjectAndOutlastsARollback) {
    World world{schema_in(PoolLayout::by_entity)};
    world.cache<Count>().value = 5;
    const World copy = world;
    EXPECT_EQ(copy.cache<Count>().value, 0);
    world = copy;
    EXPECT_EQ(world.cache<Count>().value, 5);
    EXPECT_EQ(world.cache<Other>().value, 0);
}

} // namespace change_watcher_test
