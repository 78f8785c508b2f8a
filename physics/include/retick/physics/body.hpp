// The components that make an entity solid, and make it move.
#pragma once

#include <retick/core/release.hpp>
#include <retick/physics/shapes.hpp>

namespace retick {

struct ColliderOptions {
    Fixed friction = 0.6_fx; ///< A contact has the geometric mean of its two.
    Fixed restitution = 0;   ///< From 0 to 1. A contact has the greater of its two.
    Fixed density = 1;       ///< Mass for each unit of area.
    /// Two colliders meet if the mask of each has a bit of the other's layer.
    std::uint32_t layer = 1;
    std::uint32_t mask = ~std::uint32_t{0};
    bool sensor = false;  ///< It reports what overlaps it, stops nothing and has no mass.
    bool one_way = false; ///< It stops only what comes from above.

    friend bool operator==(const ColliderOptions&, const ColliderOptions&) = default;
};
RETICK_STRUCT(retick::ColliderOptions, friction, restitution, density, layer, mask, sensor, one_way);

/// A shape at its entity's Transform. Without a Body it is static: it moves only when the game moves it.
struct Collider {
    Box shape; ///< Or a Circle, or a Capsule. For a polygon, give the entity a Hull too.
    ColliderOptions options{};

    static void retick_release(ReleaseContext world, Entity entity);
};
RETICK_COMPONENT(retick::Collider, shape, options);

/// Makes its entity's Collider one more shape of another entity. Its Transform is then relative to that
/// one's. The next step destroys a part whose body is gone.
struct PartOf {
    Entity body;
};
RETICK_COMPONENT(retick::PartOf, body);

/// Sets an entity's Transform, and moves all that is below it in the hierarchy along, such as a car's wheels.
/// A Transform that is given to `spawn` does the same.
void teleport(World& world, Entity entity, const Transform& to);

enum class BodyType : std::uint8_t {
    dynamic,   ///< Gravity, contacts and joints move it.
    kinematic, ///< It keeps its velocity, and pushes dynamic bodies.
    fixed,     ///< As if it had no Body.
};
RETICK_ENUM(BodyType, dynamic, kinematic, fixed);

/// Its mass is that of its colliders. Any change to a body that sleeps wakes it.
struct Body {
    BodyType type = BodyType::dynamic;
    Vec2 velocity{};   ///< Of its centre of mass, in units a second.
    Fixed spin = 0;    ///< In radians a second.
    Fixed damping = 0; ///< The share of its velocity that it loses, for each second.
    Fixed spin_damping = 0;
    Fixed gravity_scale = 1;
    bool fixed_rotation = false;
    bool can_sleep = true;
    /// These two are the library's.
    std::uint16_t still_ticks = 0;
    std::uint32_t island = 0;

    [[nodiscard]] constexpr bool is_asleep() const noexcept { return island != 0; }
};
RETICK_COMPONENT(retick::Body, type, velocity, spin, damping, spin_damping, gravity_scale, fixed_rotation,
                 can_sleep, still_ticks, island);

/// It acts on its entity's Body in every step, until the game changes or removes it.
struct Force {
    Vec2 linear;
    Fixed torque{};
};
RETICK_COMPONENT(retick::Force, linear, torque);

} // namespace retick
