// Draws the arena and all that is in it.
#pragma once

#include "program/drawing/ship_tracker.hpp"

namespace demo {

/// Where to draw an entity: part of the way from the last tick to this one.
Point blended_position(const Scene& scene, retick::Entity entity);

void draw_scene(const Canvas& canvas, const Scene& scene, const ShipTracker& ships);

} // namespace demo
