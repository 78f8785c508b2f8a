// The components of physics, in a world whose options have `physics`. The headers in retick/physics/ explain
// their fields. Start each from retick_type_default, since zeros would have no mass and meet nothing.
// NOLINTBEGIN(readability-identifier-naming): this is C

/// The type "retick::Transform". The angle is in radians.
typedef struct retick_transform {
    retick_vec2 position;
    retick_fixed angle;
} retick_transform;

/// The type "retick::Box". It lies around the origin. With no size it is a circle, and with no width a
/// capsule.
typedef struct retick_box {
    retick_vec2 size;    ///< Its whole width and height.
    retick_fixed radius; ///< Rounds its corners.
} retick_box;

/// The type "retick::Hull": the corners of a convex polygon. It takes the place of the size of its entity's
/// box.
typedef struct retick_hull {
    uint32_t length;
    retick_vec2 corners[8];
} retick_hull;

/// The type "retick::ColliderOptions".
typedef struct retick_collider_options {
    retick_fixed friction;
    retick_fixed restitution;
    retick_fixed density;
    uint32_t layer;
    uint32_t mask; ///< Two colliders meet if the mask of each has a bit of the other's layer.
    bool sensor;   ///< It reports what overlaps it, and stops nothing.
    bool one_way;  ///< It stops only what comes from above.
} retick_collider_options;

/// The type "retick::Collider": a shape at its entity's transform. Without a body it is static.
typedef struct retick_collider {
    retick_box shape;
    retick_collider_options options;
} retick_collider;

/// The type "retick::PartOf". It makes its entity's collider one more shape of another entity.
typedef struct retick_part_of {
    retick_entity body;
} retick_part_of;

typedef uint8_t retick_body_type;
enum { RETICK_BODY_DYNAMIC, RETICK_BODY_KINEMATIC, RETICK_BODY_FIXED };

/// The type "retick::Body". Its mass is that of its colliders.
typedef struct retick_body {
    retick_body_type type;
    retick_vec2 velocity; ///< In units a second.
    retick_fixed spin;
    retick_fixed damping;
    retick_fixed spin_damping;
    retick_fixed gravity_scale;
    bool fixed_rotation;
    bool can_sleep;
    uint16_t still_ticks; ///< The library's.
    uint32_t island;      ///< The library's. It is 0 while the body is awake.
} retick_body;

/// The type "retick::Force". It acts on its entity's body in every step.
typedef struct retick_force {
    retick_vec2 linear;
    retick_fixed torque;
} retick_force;

/// The type "retick::Character". Each move sets the fields that say what it touches.
typedef struct retick_character {
    retick_fixed max_slope; ///< In radians.
    retick_fixed step_height;
    retick_fixed snap_distance;
    bool drops; ///< It falls through one-way colliders.
    bool is_in_crowd;
    bool on_ground;
    bool on_wall;
    bool on_ceiling;
    bool is_crushed;
    bool is_dropping;
    retick_entity ground;
    retick_entity wall;
    retick_vec2 ground_normal;
    retick_vec2 wall_normal;
    retick_transform ground_place;
} retick_character;

typedef uint8_t retick_joint_kind;
enum {
    RETICK_JOINT_DISTANCE,
    RETICK_JOINT_REVOLUTE,
    RETICK_JOINT_PRISMATIC,
    RETICK_JOINT_WELD,
    RETICK_JOINT_WHEEL
};

/// The type "retick::JointLimit".
typedef struct retick_joint_limit {
    retick_fixed low, high;
} retick_joint_limit;
/// The type "retick::JointMotor". With no force there is no motor.
typedef struct retick_joint_motor {
    retick_fixed speed, max_force;
} retick_joint_motor;
/// The type "retick::JointSpring". With no frequency there is no spring.
typedef struct retick_joint_spring {
    retick_fixed hertz, damping;
} retick_joint_spring;
/// The type "retick::JointOptions".
typedef struct retick_joint_options {
    retick_joint_limit limit;
    retick_joint_motor motor;
    retick_joint_spring spring;
    bool collide; ///< Whether the two bodies still touch each other.
} retick_joint_options;

/// The type "retick::Joint". It is a component of any entity, usually of one of its own.
typedef struct retick_joint {
    retick_joint_kind kind;
    retick_entity a, b; ///< The null handle stands for the ground.
    retick_vec2 anchor_a, anchor_b;
    retick_vec2 axis;
    retick_fixed angle;
    retick_fixed rest;
    retick_joint_options options;
    float impulses[7]; ///< The library's.
    uint32_t stamp;    ///< The library's.
} retick_joint;

// NOLINTEND(readability-identifier-naming)
