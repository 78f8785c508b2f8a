#include "samples/scene.hpp"

#include <retick/core/random.hpp>

namespace samples {

std::span<const Scene> all_scenes() {
    static const std::array scenes{drawing_scene(),  prefabs_scene(), tiled_scene(),  platformer_scene(),
                                   football_scene(), stacks_scene(),  joints_scene(), queries_scene(),
                                   crowds_scene(),   horde_scene()};
    return scenes;
}

Controls bot_controls(retick::PlayerId player, retick::Tick tick) {
    retick::Random random{static_cast<std::uint64_t>(tick.value / 20), player.index};
    const int x = random.between(-1, 1);
    const int y = random.between(-1, 1);
    return {{x, y}, random.below(4) != 0};
}

} // namespace samples
