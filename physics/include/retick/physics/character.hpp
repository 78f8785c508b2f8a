// What `Physics::move_and_slide` needs of an entity, and what it found.
#pragma once

#include <retick/physics/body.hpp>

namespace retick {

/// Its entity has a Transform and a Collider, and no dynamic Body. Without gravity it is seen from the top
/// down, and everything that it meets is a wall.
struct Character {
    Fixed max_slope = 0.8_fx; ///< The steepest ground, in radians. The default lets it walk on 45 degrees.
    /// The highest ledge that it walks onto, and how far it steps down to stay on the ground. Below 0, each
    /// is a quarter of its height.
    Fixed step_height = -1;
    Fixed snap_distance = -1;
    bool drops = false; ///< It falls through one-way colliders. One tick is enough to leave one.

    /// Two that have this do not block each other. Navigation sets it, since it keeps its agents apart by
    /// itself.
    bool is_in_crowd = false;

    /// @name Set by each move
    /// @{
    bool on_ground = false;
    bool on_wall = false;
    bool on_ceiling = false;
    bool is_crushed = false;  ///< Something that it cannot push has left it no room.
    bool is_dropping = false; ///< Since `drops` was last set, it has neither landed nor jumped.
    Entity ground{};          ///< Null for the terrain.
    Entity wall{};
    Vec2 ground_normal{};
    Vec2 wall_normal{};
    Transform ground_place{}; ///< Where the ground was. The next move follows it from there.
    /// @}
};
RETICK_COMPONENT(retick::Character, max_slope, step_height, snap_distance, drops, is_in_crowd, on_ground,
                 on_wall, on_ceiling, is_crushed, is_dropping, ground, wall, ground_normal, wall_normal,
                 ground_place);

} // namespace retick
