#include "examples/football/game.hpp"
#include "samples/scene.hpp"

samples::Scene samples::football_scene() {
    return {"Football",
            "The arrows run, and Space kicks. Run across the ball as you kick it, to bend its path.",
            {-18, -11},
            {18, 10},
            [](const ReadControls& controls) -> retick::Result<retick::Game> {
                retick::Game game = football::make_game();
                game.input = [controls](retick::PlayerId player, retick::Tick tick) {
                    const Controls own = controls(player, tick);
                    return football::Input{own.move, own.action};
                };
                return game;
            }};
}
