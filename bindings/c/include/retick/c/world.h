// Worlds, with their entities, loops and lists.
// NOLINTBEGIN(readability-identifier-naming): this is C

typedef struct retick_world retick_world;

typedef struct retick_world_options {
    size_t size;
    const retick_type* const* components; ///< Those that the filters name need not be listed.
    size_t component_count;
    const retick_type* const* singletons;
    size_t singleton_count;
    const retick_filter* const* filters;
    size_t filter_count;
    uint64_t max_list_bytes; ///< By default 32 MiB.
    uint32_t max_entities;   ///< By default 65,536.
    bool packed_pools;       ///< By default they are by entity.
    bool hierarchy;
    bool stable_ids;
    bool physics;    ///< Adds the components of bodies.h.
    bool navigation; ///< Adds the agent, and what it moves.
} retick_world_options;

RETICK_API retick_status retick_world_new(const retick_world_options* options, retick_world** world);
RETICK_API retick_status retick_world_clone(const retick_world* source, retick_world** world);
RETICK_API retick_status retick_world_assign(retick_world* world, const retick_world* source);
RETICK_API retick_status retick_world_free(retick_world* world);
RETICK_API retick_status retick_world_tick(const retick_world* world, int64_t* tick);
RETICK_API retick_status retick_world_set_tick(retick_world* world, int64_t tick);
/// The members of a filter, or with null all entities.
RETICK_API retick_status retick_world_count(const retick_world* world, const retick_filter* filter,
                                            uint32_t* count);

RETICK_API retick_status retick_create(retick_world* world, retick_entity* entity);
/// Copies an entity with its lists and its subtree.
RETICK_API retick_status retick_clone(retick_world* world, retick_entity original, retick_entity* entity);
RETICK_API retick_status retick_destroy(retick_world* world, retick_entity entity);
/// RETICK_NONE if the entity is stale, or lacks the component. With a null type it asks only the first.
RETICK_API retick_status retick_has(const retick_world* world, retick_entity entity, const retick_type* type);
/// Adds or overwrites. Null with a size of 0 is the default value. Its lists must be empty, or be those that
/// the entity has.
RETICK_API retick_status retick_set(retick_world* world, retick_entity entity, const retick_type* type,
                                    const void* value, size_t size);
/// RETICK_NONE if it had no such component.
RETICK_API retick_status retick_remove(retick_world* world, retick_entity entity, const retick_type* type);

// These point into the world. Only the second of each pair may be written through, and only until the next
// hash, copy or step. Outside a loop, a value in a packed pool or a group also moves when an entity, a
// component or a tag comes or goes. RETICK_NONE if the entity lacks the component. The memory of the last
// eight worlds that were pointed into outside a step outlasts them, so that a late use does no harm.
RETICK_API retick_status retick_read(const retick_world* world, retick_entity entity, const retick_type* type,
                                     const void** value);
RETICK_API retick_status retick_edit(retick_world* world, retick_entity entity, const retick_type* type,
                                     void** value);
RETICK_API retick_status retick_read_singleton(const retick_world* world, const retick_type* type,
                                               const void** value);
RETICK_API retick_status retick_edit_singleton(retick_world* world, const retick_type* type, void** value);

// ---- Loops

/// Some of a filter's members. Member `i` has its values at `values[term][offsets[i]]`; other places are not
/// to be touched.
typedef struct retick_run {
    void* values[RETICK_MAX_LOOP_VALUES];
    const uint16_t* offsets; ///< In ascending order.
    uint32_t count;
    uint32_t extent; ///< One past the last offset. If it equals `count`, the offsets are 0, 1, 2 and so on.
} retick_run;

/// It names a loop on the thread that began it.
typedef uint64_t retick_loop;

RETICK_API retick_status retick_loop_begin(retick_world* world, const retick_filter* filter,
                                           retick_loop* loop);
/// Nothing may be written through its runs.
RETICK_API retick_status retick_loop_begin_reading(const retick_world* world, const retick_filter* filter,
                                                   retick_loop* loop);
/// The run is valid until the next. After the last it ends the loop, and returns RETICK_NONE.
RETICK_API retick_status retick_loop_next(retick_loop loop, const retick_run** run);
/// The entity at an offset of the current run. RETICK_NONE if it has left the filter since that run was
/// handed out.
RETICK_API retick_status retick_loop_entity(retick_loop loop, uint32_t offset, retick_entity* entity);
/// The same for each offset of the current run, with null handles for those that have left. The array is
/// valid until the next run.
RETICK_API retick_status retick_loop_entities(retick_loop loop, const retick_entity** entities);
/// Ends it early, with the loops inside it. So does the end of a step. RETICK_NONE if it had ended.
RETICK_API retick_status retick_loop_end(retick_loop loop);

// ---- Lists. `list` points into `world`. Elements last until their list next changes its size.

RETICK_API retick_status retick_list_read(const retick_world* world, const retick_list* list,
                                          const retick_type* element, const void** elements);
/// Marks `count` elements from `first` as changed, and points to that one.
RETICK_API retick_status retick_list_edit(retick_world* world, retick_list* list, const retick_type* element,
                                          size_t first, size_t count, void** elements);
/// Puts `added` elements in the place of `removed` ones at `position`. Null values are defaults.
RETICK_API retick_status retick_list_splice(retick_world* world, retick_list* list,
                                            const retick_type* element, size_t position, size_t removed,
                                            const void* values, size_t added);

// ---- The hierarchy and stable ids, in a world whose options have them

/// A null parent makes it a root.
RETICK_API retick_status retick_set_parent(retick_world* world, retick_entity child, retick_entity parent);
typedef int32_t retick_relation;
enum { RETICK_PARENT = 0, RETICK_FIRST_CHILD = 1, RETICK_NEXT_SIBLING = 2 };
/// RETICK_NONE if it has none.
RETICK_API retick_status retick_relative(const retick_world* world, retick_entity entity,
                                         retick_relation relation, retick_entity* relative);
RETICK_API retick_status retick_destroy_subtree(retick_world* world, retick_entity root);
/// The key may be null. The id is the component "retick::StableId{value:u64}".
RETICK_API retick_status retick_assign_stable_id(retick_world* world, retick_entity entity,
                                                 const uint64_t* key, uint64_t* id);
/// RETICK_NONE if no live entity has it.
RETICK_API retick_status retick_find_entity(const retick_world* world, uint64_t id, retick_entity* entity);

// NOLINTEND(readability-identifier-naming)
