// A small game that shows one feature. It draws itself through `StepContext::debug`.
#pragma once

#include <retick/core/result.hpp>
#include <retick/core/vec.hpp>
#include <retick/net/game.hpp>

namespace samples {

/// What the keys or a bot say. Each scene turns it into its own input.
struct Controls {
    retick::Vec2 move; ///< Each of the two is -1, 0 or 1. Down is positive.
    bool action = false;
};

using ReadControls = std::function<Controls(retick::PlayerId, retick::Tick)>;

struct Scene {
    const char* name;
    const char* about;
    retick::Vec2 top_left, bottom_right; ///< Of what is shown, in the scene's units.
    retick::Result<retick::Game> (*make_game)(const ReadControls& controls);
};

/// In the order of the window's list. Each is defined in a file of `scenes/`.
[[nodiscard]] std::span<const Scene> all_scenes();
[[nodiscard]] Scene drawing_scene();
[[nodiscard]] Scene prefabs_scene();
[[nodiscard]] Scene tiled_scene();
[[nodiscard]] Scene platformer_scene();
[[nodiscard]] Scene football_scene();
[[nodiscard]] Scene stacks_scene();
[[nodiscard]] Scene joints_scene();
[[nodiscard]] Scene queries_scene();
[[nodiscard]] Scene crowds_scene();
[[nodiscard]] Scene horde_scene();

/// It changes its mind often, so that the other peer has to roll back.
[[nodiscard]] Controls bot_controls(retick::PlayerId player, retick::Tick tick);

} // namespace samples
