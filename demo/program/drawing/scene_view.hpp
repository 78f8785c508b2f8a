// The arena as a player sees it: through a camera that follows a ship, with sparks and smoothed rollbacks.
#pragma once

#include "program/drawing/draw_scene.hpp"
#include "program/drawing/particles.hpp"

namespace demo {

class SceneView {
public:
    /// Call it after each update of a driver whose result will be drawn.
    void update(const Scene& scene);
    /// `seconds` have passed since the last call.
    void draw(const Scene& scene, Point window_size, float seconds);

private:
    Canvas follow(const Scene& scene, Point window_size, float seconds);

    std::optional<Point> camera_;
    Particles particles_;
    std::optional<ShipView> ships_;
    float frame_seconds_ = 0;
};

} // namespace demo
