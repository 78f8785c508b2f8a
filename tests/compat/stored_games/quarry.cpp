// The kinds of state that 2.0 added. It writes a save and a replay into the current folder, and reads those
// that it wrote at the release from the folder that is its argument.
#include "print.hpp"

#include <retick/core/button.hpp>
#include <retick/navigation/navigation.hpp>
#include <retick/physics/physics.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

using namespace retick;

struct Controls {
    Button blast;
};
RETICK_STRUCT(Controls, blast);

namespace {

struct Site {
    Physics physics;
    Navigation navigation;
};

Site make_site() {
    TerrainPlan plan{.origin = {0, 10}, .width = 16, .tiles = std::vector<TileKind>(32, 1)};
    return {Physics{{.gravity = {0, 10}, .terrain = *Terrain::build(plan)}},
            *Navigation::build({.origin = {20, 0}, .width = 16, .costs = std::vector<CellCost>(256, 1)})};
}

void step(World& world, const StepContext<Controls, Site>& context) {
    const auto& [physics, navigation] = context.assets();
    const auto column = static_cast<std::int32_t>(context.tick().value / 10);
    if (context.input({0}).blast.down()) {
        physics.set_tile(world, {column, 0}, 0);
        navigation.set_cost(world, {8, column}, wall_cost);
        world.create(Transform{{column, 7}, 1}, Collider{Box{{1, 1}}}, Body{});
    }
    physics.move_and_slide(world, context, Entity{0, 1}, {-1, 2}); // the first that was made
    navigation.step(world, context);
    physics.step(world, context);
}

World make_world() {
    SchemaBuilder builder;
    register_physics(builder);
    register_navigation(builder);
    World world{builder.build({.max_entities = 100})};
    world.create(Transform{{14, 8}}, Collider{Capsule{2, 0.5_fx}}, Character{});
    const Entity arm = world.create(Transform{{4, 2}}, Collider{}, Hull{{{0, 0}, {2, 0}, {0, 1}}}, Body{});
    world.create(Transform{{2, 0}}, Collider{Circle{0.5_fx}}, PartOf{arm});
    world.create(revolute_joint(world, {}, arm, {4, 2}, {.motor = {1, 50}}));
    for (const Guidance guidance : {Guidance::path, Guidance::field}) {
        world.create(Transform{{22, guidance == Guidance::path ? 2 : 4}},
                     Agent{.radius = 0.4_fx, .speed = 2, .goal = {34, 3}, .guidance = guidance});
    }
    return world;
}

Hash play(World& world, Simulation& rules, std::int64_t end, ReplayWriter* writer = nullptr) {
    for (TickInputs inputs = rules.first_inputs(1, world.players()); world.tick().value < end;
         inputs.next_tick()) {
        inputs.set_input({0}, Controls{world.tick().value % 20 == 0});
        rules.step(world, inputs);
        if (writer != nullptr) {
            writer->record(inputs, world);
        }
    }
    return hash(world);
}

} // namespace

int main(int /*argc*/, char** argv) {
    const std::filesystem::path released = argv[1];
    Simulation rules{step, make_site()};
    World world = make_world();
    auto writer = ReplayWriter::create("quarry.replay", rules, {.key_frame_interval = 60, .compress = false});
    writer->start(world);
    print("half way", to_string(play(world, rules, 60, &*writer)));
    print("saved", bool{save_world("quarry.save", world, {.compress = false})});
    print("end", to_string(play(world, rules, 120, &*writer)));
    print("recorded", bool{writer->finish()});

    World loaded = make_world();
    const Result<LoadReport> report = load_world(released / "quarry.save", loaded);
    print("the save", report && report->is_exact(), to_string(hash(loaded)));
    print("played on", to_string(play(loaded, rules, 120)));
    const Result<World> last =
        verify_replay(released / "quarry.replay", make_world(), rules, {.end_tick = Tick{120}});
    print("the replay", last ? to_string(hash(*last)) : last.error().message);
}
