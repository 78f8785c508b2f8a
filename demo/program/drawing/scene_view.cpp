#include "program/drawing/scene_view.hpp"

#include <algorithm>

namespace demo {
namespace {

/// The local player's ship, or else the leader's.
std::optional<Point> followed_position(const Scene& scene) {
    const retick::PlayerId followed =
        scene.local_player.value_or(scene.current.singleton<arena::HighScore>().player);
    for (const auto [entity, ship] : scene.current.each(scene.arena.filters().ships)) {
        if (ship.player == followed) {
            return blended_position(scene, entity);
        }
    }
    return std::nullopt;
}

} // namespace

void SceneView::update(const Scene& scene) {
    for (const auto event : scene.events) {
        particles_.handle(event);
    }
    if (!ships_) {
        // A ship that is further off than that has respawned.
        ships_ = ShipView{scene.arena.filters().flying_ships,
                          &arena::Position::at,
                          [](const retick::World&, retick::Entity) { return ShipSprite{}; },
                          {.longest_move = 120}};
    }
    ships_->update({scene.previous, scene.current, scene.blend, scene.changes, scene.has_rolled_back},
                   frame_seconds_);
    for (auto& [entity, sprite, at] : *ships_) {
        if (!std::exchange(sprite.has_arrived, true)) {
            particles_.mark_arrival({at.x, at.y}, colour_of(scene.current.get<arena::Ship>(entity).player));
        }
    }
}

void SceneView::draw(const Scene& scene, Point window_size, float seconds) {
    if (!ships_) {
        update(scene);
    }
    frame_seconds_ = seconds;
    particles_.advance(seconds);
    const Canvas canvas = follow(scene, window_size, seconds);
    draw_scene(canvas, scene, *ships_);
    particles_.draw(canvas);
}

Canvas SceneView::follow(const Scene& scene, Point window_size, float seconds) {
    constexpr float shorter_side_in_view = 760;
    constexpr Point beyond_walls{260, 110}; // So that no panel hides the ship that is followed.
    const auto [shorter, longer] = std::minmax({window_size.real(), window_size.imag()});
    const float zoom = std::max({shorter, longer * 9 / 16, 1.0F}) / shorter_side_in_view;
    const Point middle = to_point(scene.arena.field()) / 2.0F;
    const Point max_offset = middle + beyond_walls - Canvas{window_size, middle, zoom}.reach();
    const Point offset = followed_position(scene).value_or(middle) - middle;
    const auto limited = [](float value, float most) {
        return most > 0 ? std::clamp(value, -most, most) : 0;
    };
    const Point goal =
        middle + Point{limited(offset.real(), max_offset.real()), limited(offset.imag(), max_offset.imag())};
    camera_ = goal + (camera_.value_or(goal) - goal) * std::exp(-5 * seconds);
    return {window_size, *camera_ + particles_.shake(), zoom};
}

} // namespace demo
