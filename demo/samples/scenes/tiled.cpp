#include "examples/tiled/game.hpp"
#include "samples/scene.hpp"

samples::Scene samples::tiled_scene() {
    return {"Tiled",
            "The arrows walk. The lever opens the door. Edit demo/examples/tiled/data/vault.tmx in Tiled, "
            "and restart.",
            {-1, -1},
            {21, 13},
            [](const ReadControls& controls) {
                auto game = vault::make_game(RETICK_EXAMPLES "/tiled/data");
                if (game) {
                    game->input = [controls](retick::PlayerId player, retick::Tick tick) {
                        return vault::Input{controls(player, tick).move};
                    };
                }
                return game;
            }};
}
