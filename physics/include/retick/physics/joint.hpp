// Joints between two bodies.
#pragma once

#include <retick/physics/body.hpp>

namespace retick {

/// Each kind leaves one thing free, on which a limit, a motor and a spring act.
enum class JointKind : std::uint8_t {
    distance,  ///< The distance between the anchors, which is rigid if it has none of those three.
    revolute,  ///< The angle.
    prismatic, ///< The travel along the axis.
    weld,      ///< Nothing. A spring softens its angle.
    wheel,     ///< The travel along the axis, but the motor turns the wheel.
};
RETICK_ENUM(JointKind, distance, revolute, prismatic, weld, wheel);

struct JointLimit {
    Fixed low = Fixed::min();
    Fixed high = Fixed::max();
};
struct JointMotor {
    Fixed speed{};
    Fixed max_force{}; ///< Or torque. With 0 there is no motor.
};
struct JointSpring {
    Fixed hertz{};          ///< With 0 there is no spring.
    Fixed damping = 0.5_fx; ///< With 1 it does not overshoot.
};
RETICK_STRUCT(retick::JointLimit, low, high);
RETICK_STRUCT(retick::JointMotor, speed, max_force);
RETICK_STRUCT(retick::JointSpring, hertz, damping);

struct JointOptions {
    JointLimit limit{};
    JointMotor motor{};
    JointSpring spring{};
    bool collide = false; ///< Whether the two bodies still touch each other.
};
RETICK_STRUCT(retick::JointOptions, limit, motor, spring, collide);

/// A component of any entity, usually of one of its own. When either body is gone, the next step removes it,
/// and destroys its entity if that has nothing else.
struct Joint {
    JointKind kind = JointKind::revolute;
    Entity a, b;             ///< The null handle stands for the ground.
    Vec2 anchor_a, anchor_b; ///< Each in its body's own coordinates.
    Vec2 axis{1, 0};         ///< In those of `a`.
    Fixed angle{};           ///< That of `b` less that of `a`, from which the joint's own is measured.
    Fixed rest{};            ///< A distance joint's length, and for any kind where its spring is at rest.
    JointOptions options{};
    /// These two are the library's.
    std::array<float, 7> impulses{};
    std::uint32_t stamp = 0;

    static void retick_release(ReleaseContext world, Entity entity);
};
RETICK_COMPONENT(retick::Joint, kind, a, b, anchor_a, anchor_b, axis, angle, rest, options, impulses, stamp);

/// @name Joints that hold two bodies as they lie now
/// Points and axes are in the world's coordinates. Add the result to an entity.
/// @{
[[nodiscard]] Joint distance_joint(const World& world, Entity a, Entity b, Vec2 on_a, Vec2 on_b,
                                   const JointOptions& options = {});
[[nodiscard]] Joint revolute_joint(const World& world, Entity a, Entity b, Vec2 pivot,
                                   const JointOptions& options = {});
[[nodiscard]] Joint prismatic_joint(const World& world, Entity a, Entity b, Vec2 anchor, Vec2 axis,
                                    const JointOptions& options = {});
[[nodiscard]] Joint weld_joint(const World& world, Entity a, Entity b, Vec2 anchor,
                               const JointOptions& options = {});
[[nodiscard]] Joint wheel_joint(const World& world, Entity chassis, Entity wheel, Vec2 hub, Vec2 axis,
                                const JointOptions& options = {});
/// @}

} // namespace retick
