// Each player's crowd follows that player's cursor, and either can build and remove walls.
#include "samples/scene.hpp"

#include <retick/core/button.hpp>
#include <retick/navigation/navigation.hpp>

namespace samples {
namespace crowds {

using namespace retick;

struct Leader {
    PlayerId player;
};
struct Input {
    Vec2 move;
    Button build;
};
RETICK_COMPONENT(Leader, player);
RETICK_STRUCT(Input, move, build);

void step(World& world, const StepContext<Input, Navigation>& context) {
    const Navigation& navigation = context.assets();
    for (const PlayerId player : context.joined()) {
        const int side = player.index == 0 ? -1 : 1;
        const Entity leader = world.create(Leader{player}, Transform{{-18 * side, 8}});
        for (int i = 0; i < 50; ++i) {
            world.create(Transform{{side * (14 + i % 8), i / 8 - 12}},
                         Agent{.radius = i % 25 == 0 ? 0.9_fx : 0.4_fx, .speed = 5, .target = leader});
        }
    }
    world.each(world.schema().filter<const Leader, Transform>(), [&](const Leader& leader, Transform& place) {
        const Input input = context.input(leader.player);
        const Vec2 at = place.position + clamp_length(input.move, 1) / 4;
        place.position = {clamp(at.x, -23, 23), clamp(at.y, -15, 15)};
        if (input.build.pressed()) {
            const bool is_wall = navigation.cost(world, navigation.cell_at(place.position)) == wall_cost;
            navigation.set_cost(world, Box{{2, 2}}, place, is_wall ? 1 : wall_cost);
        }
        context.debug().box(place.position - Vec2{1, 1}, place.position + Vec2{1, 1}, DebugColour::yellow);
    });
    navigation.step(world, context);
    navigation.draw(world, context.debug());
}

Result<Game> make_game(const ReadControls& controls) {
    SchemaBuilder builder;
    register_navigation(builder);
    static_cast<void>(builder.filter<Leader, Transform>());
    NavigationGrid grid{{-24, -16}, 1, 48, std::vector<CellCost>(std::size_t{48} * 32, 1)};
    paint(grid, Box{{4, 32}}, {});
    paint(grid, Box{{4, 1}}, {{0, -4.5_fx}}, 1);
    paint(grid, Box{{4, 3}}, {{0, 11.5_fx}}, 1);
    paint(grid, Circle{3}, {{11, 2}});
    paint(grid, Box{{10, 1}}, {{-12, 1}, 0.5_fx});
    return Game{.world = World{builder.build()},
                .step = {step, *Navigation::build(grid)},
                .input = [controls](PlayerId player, Tick tick) {
                    const Controls own = controls(player, tick);
                    return Input{own.move, own.action};
                }};
}

} // namespace crowds

Scene crowds_scene() {
    return {"Crowds",
            "The arrows move the goal. Space builds or removes a wall. Large agents take the wide bridge.",
            {-25, -17},
            {25, 17},
            crowds::make_game};
}

} // namespace samples
