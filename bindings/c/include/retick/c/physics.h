// Steps the bodies of a world, and answers questions about its colliders. docs/guide/physics.md is the guide.
// The null handle stands for the terrain. An array is valid until this thread's next call of its function.
// NOLINTBEGIN(readability-identifier-naming): this is C

/// A chain of the terrain, or the shape of a kind of tile.
typedef struct retick_outline {
    const retick_vec2* points; ///< A tile's lie within its cell. With none, it fills that.
    size_t point_count;
    const retick_collider_options* options;
    bool closed; ///< A closed chain is solid, and an open one is a thin wall.
} retick_outline;

typedef struct retick_physics_options {
    size_t size;
    retick_vec2 gravity;
    /// The terrain is the layers of this name in a level. Without a level, it is the fields below.
    const retick_asset* level;
    const char* layer;
    retick_vec2 origin;    ///< The corner of cell (0, 0).
    retick_vec2 cell_size; ///< By default 1 by 1.
    const uint16_t* tiles; ///< Row by row. Each is 0 for none, or a kind from 1.
    size_t tile_count;
    int32_t width;
    const retick_outline* kinds; ///< By default there is one, which fills its cell.
    size_t kind_count;
    const retick_outline* chains;
    size_t chain_count;
} retick_physics_options;

RETICK_API retick_status retick_physics_new(const retick_physics_options* options, retick_asset** physics);
/// Once in each step.
RETICK_API retick_status retick_physics_step(const retick_asset* physics, retick_world* world,
                                             const retick_step* step);

/// The type "retick::ContactBegan". If one of the two is a sensor, that is `a`.
typedef struct retick_contact_began {
    retick_entity a, b;
    retick_vec2 point;
    retick_vec2 normal; ///< From `a` to `b`.
    retick_fixed impulse;
    bool is_sensor;
} retick_contact_began;
/// The type "retick::ContactEnded". Either entity may be gone.
typedef struct retick_contact_ended {
    retick_entity a, b;
    bool is_sensor;
} retick_contact_ended;
// Those of the world's last step of physics. They are valid until the next.
RETICK_API retick_status retick_physics_began(const retick_world* world,
                                              const retick_contact_began** contacts, size_t* count);
RETICK_API retick_status retick_physics_ended(const retick_world* world,
                                              const retick_contact_ended** contacts, size_t* count);

/// A box, or a hull with the box's radius, and where it lies. Zeros are a point at the origin.
typedef struct retick_shape {
    retick_transform at;
    retick_box box;
    retick_hull hull;
} retick_shape;

/// What a query looks at.
typedef struct retick_query_filter {
    retick_entity ignore; ///< With its parts.
    uint32_t mask;        ///< Of layers. By default all.
    bool sensors;
    bool no_terrain;
} retick_query_filter;

/// What a cast has met.
typedef struct retick_hit {
    retick_entity entity;
    retick_vec2 point;
    retick_vec2 normal;    ///< Out of what was hit.
    retick_fixed fraction; ///< Of the translation.
} retick_hit;

/// The nearest point of any collider.
typedef struct retick_nearest {
    retick_entity entity;
    retick_vec2 point;
    retick_fixed distance;
} retick_nearest;

/// A ray is the cast of a point. RETICK_NONE if it meets nothing.
RETICK_API retick_status retick_physics_cast(const retick_asset* physics, const retick_world* world,
                                             const retick_shape* shape, retick_vec2 translation,
                                             const retick_query_filter* filter, retick_hit* hit);
/// The terrain comes first, and then the entities in the order of their indices.
RETICK_API retick_status retick_physics_overlap(const retick_asset* physics, const retick_world* world,
                                                const retick_shape* shape, const retick_query_filter* filter,
                                                const retick_entity** entities, size_t* count);
/// RETICK_NONE if nothing is that near.
RETICK_API retick_status retick_physics_nearest(const retick_asset* physics, const retick_world* world,
                                                retick_vec2 point, retick_fixed max_distance,
                                                const retick_query_filter* filter, retick_nearest* nearest);

RETICK_API retick_status retick_physics_mass(const retick_asset* physics, const retick_world* world,
                                             retick_entity body, retick_fixed* mass);
/// A null point is the centre of mass.
RETICK_API retick_status retick_physics_apply_impulse(const retick_asset* physics, retick_world* world,
                                                      retick_entity body, retick_vec2 impulse,
                                                      const retick_vec2* point);
/// Moves a character by one tick, and leaves in `velocity` what is left of that.
RETICK_API retick_status retick_physics_move_and_slide(const retick_asset* physics, retick_world* world,
                                                       const retick_step* step, retick_entity character,
                                                       retick_vec2* velocity);
/// Sets an entity's transform, and moves its subtree along.
RETICK_API retick_status retick_teleport(retick_world* world, retick_entity entity, retick_transform to);
/// A joint that holds two bodies as they lie now. `second` is the anchor on `b` of a distance joint, or the
/// axis of a prismatic or a wheel joint. Set its options, and add it to an entity.
RETICK_API retick_status retick_joint_between(const retick_world* world, retick_joint_kind kind,
                                              retick_entity a, retick_entity b, retick_vec2 anchor,
                                              retick_vec2 second, retick_joint* joint);

RETICK_API retick_status retick_physics_cell_at(const retick_asset* physics, retick_vec2 point,
                                                retick_cell* cell);
RETICK_API retick_status retick_physics_tile(const retick_asset* physics, const retick_world* world,
                                             retick_cell cell, uint16_t* kind);
/// RETICK_NONE for a cell outside the grid.
RETICK_API retick_status retick_physics_set_tile(const retick_asset* physics, retick_world* world,
                                                 retick_cell cell, uint16_t kind);

/// A line of a debug picture.
typedef struct retick_debug_line {
    retick_vec2 from, to;
    uint32_t colour; ///< 0xRRGGBB.
} retick_debug_line;
/// What physics or navigation sees in a world.
RETICK_API retick_status retick_asset_draw(const retick_asset* asset, const retick_world* world,
                                           const retick_debug_line** lines, size_t* count);

// NOLINTEND(readability-identifier-naming)
