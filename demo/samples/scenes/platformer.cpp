#include "examples/platformer/game.hpp"
#include "samples/scene.hpp"

samples::Scene samples::platformer_scene() {
    return {"Platformer",
            "Left and Right run, Space jumps, and Down drops through what is green.",
            {0, 0},
            {640, 240},
            [](const ReadControls& controls) {
                auto game = platformer::make_game(RETICK_EXAMPLES "/platformer/data");
                if (game) {
                    game->input = [controls](retick::PlayerId player, retick::Tick tick) {
                        const Controls own = controls(player, tick);
                        return platformer::Input{static_cast<std::int8_t>(own.move.x.to_int()), own.action,
                                                 own.move.y > 0};
                    };
                }
                return game;
            }};
}
