// Paths and agents, in a world whose options have `navigation`. docs/guide/navigation.md is the guide.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef uint8_t retick_guidance;
enum { RETICK_GUIDANCE_PATH, RETICK_GUIDANCE_FIELD };
typedef uint8_t retick_avoidance;
enum { RETICK_AVOIDANCE_ORCA, RETICK_AVOIDANCE_SEPARATION, RETICK_AVOIDANCE_NONE };
typedef uint8_t retick_agent_status;
enum {
    RETICK_AGENT_IDLE,
    RETICK_AGENT_WAITING,
    RETICK_AGENT_MOVING,
    RETICK_AGENT_ARRIVED,
    RETICK_AGENT_UNREACHABLE,
    RETICK_AGENT_STUCK
};

/// The type "retick::Agent::Memory". It is the library's.
typedef struct retick_agent_memory {
    uint32_t goal;
    int32_t last[2];
    int16_t aim[2];
    int32_t progress;
    uint16_t slow_ticks, squeeze;
} retick_agent_memory;

/// The type "retick::Agent". Its entity has a transform. By default it has no goal.
typedef struct retick_agent {
    retick_fixed radius;
    retick_fixed speed; ///< In units a second.
    retick_vec2 goal;
    retick_entity target; ///< While it has one, its goal is that entity's position.
    retick_fixed reach;   ///< It stops this far from its goal.
    retick_guidance guidance;
    retick_avoidance avoidance;
    retick_agent_status status; ///< Each step sets it.
    retick_vec2 velocity;       ///< Each step sets it.
    retick_agent_memory memory;
} retick_agent;

typedef struct retick_navigation_options {
    size_t size;
    /// The walls are the layers of this name in a level. Without a level, the grid is the fields below.
    const retick_asset* level;
    const char* layer;
    retick_fixed cell_size; ///< By default 1, or the size of the level's tiles.
    retick_vec2 origin;
    const uint8_t* costs; ///< Row by row. A wall has 0, and plain ground 1.
    size_t cost_count;
    int32_t width;
    int32_t nodes_per_tick; ///< By default 10,000.
} retick_navigation_options;

RETICK_API retick_status retick_navigation_new(const retick_navigation_options* options,
                                               retick_asset** navigation);
/// Once in each step, before that of physics.
RETICK_API retick_status retick_navigation_step(const retick_asset* navigation, retick_world* world,
                                                const retick_step* step);

/// It ends at the nearest place that can be reached. The points are valid until this thread's next call.
RETICK_API retick_status retick_navigation_find_path(const retick_asset* navigation,
                                                     const retick_world* world, retick_vec2 from,
                                                     retick_vec2 to, retick_fixed radius,
                                                     const retick_vec2** points, size_t* count);
/// RETICK_NONE if there is no way. It needs no search.
RETICK_API retick_status retick_navigation_can_reach(const retick_asset* navigation,
                                                     const retick_world* world, retick_vec2 from,
                                                     retick_vec2 to, retick_fixed radius);
RETICK_API retick_status retick_navigation_cost(const retick_asset* navigation, const retick_world* world,
                                                retick_vec2 point, uint8_t* cost);
/// For doors and buildings: sets the cost of each cell that the shape overlaps.
RETICK_API retick_status retick_navigation_set_cost(const retick_asset* navigation, retick_world* world,
                                                    const retick_shape* shape, uint8_t cost);
/// Gives those cells the costs that they have in the grid.
RETICK_API retick_status retick_navigation_reset_cost(const retick_asset* navigation, retick_world* world,
                                                      const retick_shape* shape);

// NOLINTEND(readability-identifier-naming)
