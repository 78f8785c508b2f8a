#include "examples/prefabs/game.hpp"
#include "samples/scene.hpp"

samples::Scene samples::prefabs_scene() {
    return {
        "Prefabs",
        "Left and Right move, and Space shoots. Edit the files in demo/examples/prefabs/data, and restart.",
        {-1, -1},
        {21, 14},
        [](const ReadControls& controls) {
            auto game = siege::make_game(RETICK_EXAMPLES "/prefabs/data");
            if (game) {
                game->input = [controls](retick::PlayerId player, retick::Tick tick) {
                    const Controls own = controls(player, tick);
                    return siege::Input{static_cast<std::int8_t>(own.move.x.to_int()), own.action};
                };
            }
            return game;
        }};
}
