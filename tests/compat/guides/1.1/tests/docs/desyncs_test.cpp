// The code that docs/guide/desyncs.md shows.
#include "snapshot/files/helpers.hpp"
#include "support/components.hpp"

#include <retick/net/session_reports.hpp>
#include <retick/net/sync_test.hpp>

namespace desyncs_test {

TEST(DesyncsPage, TheSyncTest) {
    const sample::Game game;
    const retick::World world = game.world();
    const retick::Simulation step = game.simulation();
    const auto bot = [](retick::PlayerId, retick::Tick tick) {
        return sample::Input{1, tick.value % 3 == 0};
    };

    retick::SyncTest test{{.world = world, .step = step, .input = bot}, {.players = 2}};
    const retick::Result<> result = test.run(600);
    ASSERT_TRUE(result) << result.error().message;

    EXPECT_EQ(test.world().tick(), world.tick() + 600);
}

struct Surrender {};
RETICK_STRUCT(Surrender);

TEST(DesyncsPage, TheSyncTestWithCommands) {
    const sample::Game game;
    const retick::World world = game.world();
    const retick::Simulation step = game.simulation();

    retick::SyncTest test{{.world = world, .step = step}};
    retick::TickInputs inputs = step.first_inputs(2);
    for (int i = 0; i < 60; ++i) {
        if (i == 10) {
            inputs.add_command(retick::PlayerId{0}, Surrender{});
            inputs.set_status(retick::PlayerId{1}, retick::PlayerStatus::left);
        }
        const retick::Result<> result = test.step(inputs);
        ASSERT_TRUE(result) << result.error().message;
        inputs.next_tick();
    }

    EXPECT_EQ(test.world().tick(), world.tick() + 60);
}

TEST(DesyncsPage, WritingAndComparingTheWorlds) {
    retick::World before{support::Scene{}.schema};
    const retick::Entity entity = before.create(support::Health{90});
    retick::World after = before;
    after.get<support::Health>(entity).points = 80;

    const retick::Diff differences = retick::diff(before, after);
    const std::string text = to_string(differences, {"before", "after"});
    // entity 0, Health.points: 90 before, 80 after

    EXPECT_EQ(text, "entity 0, Health.points: 90 before, 80 after");

    const files::Folder folder;
    const retick::DesyncReport explained{.host_world = before, .peer_world = after};
    const retick::DesyncReport* report = &explained;

    if (report->host_world && report->peer_world) {
        (void)retick::save_world(folder / "host.save", *report->host_world);
        (void)retick::save_world(folder / "peer.save", *report->peer_world);
    }

    ASSERT_TRUE(retick::load_world(folder / "peer.save", before));
    EXPECT_EQ(hash(before), hash(after));
}

} // namespace desyncs_test
