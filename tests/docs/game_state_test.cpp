// The code in docs/guide/game-state.md that no example has.
#include <retick/core/filter_watcher.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/release.hpp>
#include <retick/core/schema.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <gtest/gtest.h>

#include <map>

namespace game_state_test {

struct Place {
    std::int32_t local = 0;
    std::int32_t global = 0;
};
RETICK_COMPONENT(Place, local, global);

TEST(GameState, ParentsComeFirstAndAWatcherSeesThemGo) {
    retick::SchemaBuilder builder;
    const auto places = builder.filter<Place>();
    retick::World world{builder.components<retick::Hierarchy>().build()};
    const retick::Entity turret = world.create(Place{1});
    const retick::Entity tank = world.create(Place{10});
    const retick::Result<> mounted = set_parent(world, turret, tank);
    each_parent_first(world, places, [&](retick::Entity entity, Place& place) {
        const Place* above = world.try_get<const Place>(parent_of(world, entity));
        place.global = place.local + (above != nullptr ? above->global : 0);
    });
    ASSERT_TRUE(mounted);
    EXPECT_EQ(world.get<Place>(turret).global, 11);

    std::map<retick::Entity, int> sprites;
    retick::FilterWatcher watcher{places};
    const auto draw = [&] {
        const retick::FilterChanges changes = watcher.update(world);
        for (const retick::Entity entity : changes.left) {
            sprites.erase(entity);
        }
        for (const retick::Entity entity : changes.entered) {
            sprites[entity] = {};
        }
        return sprites.size();
    };
    EXPECT_EQ(draw(), 2U);
    destroy_subtree(world, tank);
    EXPECT_EQ(draw(), 0U);
}

struct Bus {
    std::int32_t free_seats = 0;
};
RETICK_COMPONENT(Bus, free_seats);

struct Passenger {
    retick::Entity bus;

    static void retick_release(retick::ReleaseContext world, retick::Entity entity);
};
RETICK_COMPONENT(Passenger, bus);

void Passenger::retick_release(retick::ReleaseContext world, retick::Entity entity) {
    if (Bus* ridden = world.try_get<Bus>(world.get<const Passenger>(entity).bus)) {
        ++ridden->free_seats;
    }
}

TEST(GameState, APassengerThatGoesFreesASeat) {
    retick::World world{retick::SchemaBuilder{}.components<Bus, Passenger>().build()};
    const retick::Entity bus = world.create(Bus{});
    world.destroy(world.create(Passenger{bus}));
    EXPECT_EQ(world.get<Bus>(bus).free_seats, 1);
}

struct Level {
    std::string name;
    std::vector<std::uint8_t> tiles;

    [[nodiscard]] auto hashed_fields() const { return std::tie(name, tiles); }
};

TEST(GameState, AssetsGiveAVersion) {
    const std::vector<Level> levels{{"dunes", {1, 2}}};
    const std::string game_version = "1.4 " + to_string(retick::hash_assets(levels));
    EXPECT_NE(game_version, "1.4 " + to_string(retick::hash_assets(std::vector<Level>{{"dunes", {1, 3}}})));
}

} // namespace game_state_test
