// Draws the arena and all that is in it.
#pragma once

#include "program/drawing/canvas.hpp"
#include "program/drivers/driver.hpp"

#include <retick/net/view.hpp>

namespace demo {

struct ShipSprite {
    bool has_arrived = false; ///< Its arrival has been shown.
};
using ShipView = retick::View<ShipSprite, arena::Position>;

/// Where to draw an entity: part of the way from the last tick to this one.
Point blended_position(const Scene& scene, retick::Entity entity);

void draw_scene(const Canvas& canvas, const Scene& scene, const ShipView& ships);

} // namespace demo
