#include "program/drawing/scores.hpp"

#include "program/drawing/palette.hpp"

#include <algorithm>

namespace demo {

std::string name_of(retick::PlayerId player, const Scene& scene) {
    if (player == scene.local_player) {
        return "YOU";
    }
    const bool has_name = player.index < scene.names.size() && !scene.names[player.index].empty();
    return has_name ? scene.names[player.index] : colour_name(player);
}

std::vector<arena::Ship> ranking(const Scene& scene) {
    std::vector<arena::Ship> ships;
    scene.current.each(scene.arena.filters().ships, [&](const arena::Ship& ship) { ships.push_back(ship); });
    std::sort(ships.begin(), ships.end(), [](const arena::Ship& a, const arena::Ship& b) {
        return std::pair{b.score, a.player} < std::pair{a.score, b.player};
    });
    return ships;
}

std::string winner_text(const Scene& scene) {
    const std::vector<arena::Ship> ships = ranking(scene);
    if (ships.empty() || (ships.size() > 1 && ships[0].score == ships[1].score)) {
        return "A DRAW";
    }
    return ships[0].player == scene.local_player ? "YOU WIN" : name_of(ships[0].player, scene) + " WINS";
}

std::int64_t clock_seconds(const Scene& scene) {
    const std::int64_t ticks = scene.end ? *scene.end - scene.current.tick() : scene.current.tick().value;
    return (ticks + tick_rate - 1) / tick_rate;
}

} // namespace demo
