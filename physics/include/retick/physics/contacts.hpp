// What a step of physics tells the game.
#pragma once

#include <retick/core/entity.hpp>
#include <retick/core/vec.hpp>

namespace retick {

/// `a` and `b` have the colliders. If one is a sensor, that is `a`. The terrain is always `b`, as the null
/// handle, and each stretch of it between two sharp corners counts as a collider of its own.
struct ContactBegan {
    Entity a, b;
    Vec2 point;
    Vec2 normal;   ///< From `a` to `b`.
    Fixed impulse; ///< Along the normal, in this step.
    bool is_sensor = false;
};
RETICK_STRUCT(retick::ContactBegan, a, b, point, normal, impulse, is_sensor);

/// Either entity may be gone.
struct ContactEnded {
    Entity a, b;
    bool is_sensor = false;
};
RETICK_STRUCT(retick::ContactEnded, a, b, is_sensor);

} // namespace retick
