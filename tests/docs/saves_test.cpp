// The code that docs/guide/saves.md shows.
#include "snapshot/files/helpers.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <iostream>

namespace saves_test {

namespace first_build {
struct Hull {
    std::int32_t hp = 0;
    std::int32_t paint = 0;
    std::int32_t fuel = 0;
};
RETICK_COMPONENT(Hull, hp, paint, fuel);
} // namespace first_build

struct Health {
    retick::Fixed points;
    bool shielded = true;
};
RETICK_COMPONENT(Health, points, shielded);

struct Fuel {
    std::int32_t litres = 0;
};
RETICK_COMPONENT(Fuel, litres);

TEST(SavesPage, SavingAndLoading) {
    const files::Folder folder;
    const auto path = folder / "slot1.save";
    const sample::Game game;
    const retick::Schema schema = game.schema;
    const retick::World world = game.world();

    if (const auto saved = retick::save_world(path, world, {.game = {.version = "1.4"}}); !saved) {
        std::cerr << saved.error().message << '\n'; // such as "... No space left on device"
    }

    retick::World loaded{schema};
    if (const auto report = retick::load_world(path, loaded); !report) {
        std::cerr << report.error().message << '\n'; // and `loaded` is as it was
    }

    EXPECT_EQ(hash(loaded), hash(world));
    EXPECT_EQ(retick::read_game_info(path)->version, "1.4");
}

TEST(SavesPage, Migrating) {
    const files::Folder folder;
    const auto path = folder / "old.save";
    retick::World old{retick::SchemaBuilder{}.components<first_build::Hull>().build()};
    const retick::Entity saved_ship = old.create(first_build::Hull{250, 3, 40});
    ASSERT_TRUE(retick::save_world(path, old));
    retick::World world{retick::SchemaBuilder{}.components<Health, Fuel>().build()};

    // Was: Hull{hp, paint, fuel}, all int32_t. Is: Health{Fixed points, bool shielded} and Fuel{litres}.
    retick::Migration migration;
    migration.rename("Hull", "Health");
    migration.rename("Health.hp", "points");
    migration.convert("Health.points", [](std::int32_t percent) { return retick::Fixed{percent} / 100; });
    migration.drop("Health.paint");
    migration.extract("Health.fuel", [](retick::World& into, retick::Entity ship, std::int32_t fuel) {
        return into.set(ship, Fuel{fuel});
    });
    const auto report = retick::load_world(path, world, {.migration = migration});
    // report->added is {"Health.shielded"}, and report->dropped is {"Health.paint"}.

    ASSERT_TRUE(files::succeeds(report));
    EXPECT_THAT(report->added, testing::ElementsAre("Health.shielded"));
    EXPECT_THAT(report->dropped, testing::ElementsAre("Health.paint"));
    EXPECT_THAT(world.get<Health>(saved_ship), testing::FieldsAre(retick::Fixed{5} / 2, true));
    EXPECT_EQ(world.get<Fuel>(saved_ship).litres, 40);
}

TEST(SavesPage, RecordingAndPlaying) {
    const files::Folder folder;
    const auto path = folder / "match.replay";
    const sample::Game game;
    const retick::Schema schema = game.schema;
    const retick::Simulation step = game.simulation();
    retick::HostOptions options{.match = {.players = 1, .end_tick = retick::Tick{200}}};

    options.local.record = {.path = path};
    options.local.keep_past = std::chrono::seconds{5};

    retick::SimulatedNetwork network{1};
    auto transport = network.listen();
    const auto input = [](retick::PlayerId, retick::Tick) { return sample::Input{1, true}; };
    auto session = retick::Session::host(transport, {game.world(), step, input}, options);
    for (int frame = 0; frame < 1000 && !session->ending(); ++frame) {
        network.advance(std::chrono::milliseconds{16});
        session->update(network.now());
    }
    ASSERT_TRUE(files::succeeds(session->recording()->status));
    retick::Hash drawn;
    const auto draw = [&](const retick::World& world) { drawn = hash(world); };

    auto player = retick::ReplayPlayer::open(path, schema, step);
    retick::Result<> result = player ? player->seek(retick::Tick{100}) : player.error();
    while (result && !player->at_end()) {
        result = player->step();
        draw(player->world());
    }

    EXPECT_TRUE(files::succeeds(result));
    EXPECT_EQ(drawn, hash(session->confirmed_world()));

    drawn = {};
    const retick::Time frame = std::chrono::milliseconds{16};
    auto kill_cam = session->instant_replay(std::chrono::seconds{3});
    for (retick::Time now = network.now(); kill_cam && !kill_cam->at_end(); now += frame) {
        session->update(now);
        kill_cam->update(now);
        draw(kill_cam->world());
    }
    EXPECT_EQ(drawn, hash(session->confirmed_world()));
}

} // namespace saves_test
