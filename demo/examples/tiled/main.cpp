// A level from Tiled, in the folder that is named on the command line. One player walks to the right.
#include "game.hpp"

#include <iostream>

int main(int argc, char** argv) {
    auto game = vault::make_game(argc > 1 ? argv[1] : "demo/examples/tiled/data");
    if (!game) {
        std::cerr << game.error().message << '\n';
        return 1;
    }
    retick::TickInputs inputs = game->step.first_inputs(1);
    for (int tick = 0; tick < 300; ++tick, inputs.next_tick()) {
        inputs.set_input(retick::PlayerId{0}, vault::Input{{1, 0}});
        game->step.step(game->world, inputs);
    }

    // On the way lie a plain coin, the lever, its door, and a coin that the level makes worth 10.
    const retick::World& world = game->world;
    const retick::Entity walker = entities_with(world, {find_component(world.schema(), "Walker")->id}).at(0);
    const int gold = world.get<vault::Walker>(walker).gold;
    const retick::Vec2 at = world.get<vault::Place>(walker).at;
    std::cout << gold << " gold, and the walker stands in column " << at.x.to_int() << '\n';
    return gold == 11 && at.x.to_int() == 18 ? 0 : 1;
}
