#include "examples/horde/game.hpp"
#include "samples/scene.hpp"

samples::Scene samples::horde_scene() {
    return {
        "Horde",
        "The arrows run, and you shoot the other way. Space changes to the rifle. Against a peer, what is "
        "far from you is culled.",
        {116, 74},
        {172, 146},
        [](const ReadControls& controls) {
            auto game = horde::make_game(RETICK_EXAMPLES "/horde/data", 600);
            if (game) {
                game->input = [controls](retick::PlayerId player, retick::Tick tick) {
                    const Controls own = controls(player, tick);
                    const retick::Vec2 around = rotate(retick::Vec2{1, 0}, retick::Fixed{tick.value} / 20);
                    return horde::Input{own.move, own.move != retick::Vec2{} ? -own.move : around,
                                        own.action};
                };
            }
            return game;
        }};
}
