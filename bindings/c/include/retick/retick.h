// retick for C99, and for every language that can call it. docs/guide/c.md is its guide.
//
// A function returns RETICK_OK, RETICK_NONE where its comment says so, or a negative error. It writes its
// results only with RETICK_OK. A mistake, such as a null pointer, a wrong size, a stale entity or an
// object that was freed, is an error and never an abort.
//
// A struct whose first field is `size` may grow. Set that field to its sizeof, and leave zero what is to take
// its default. A struct that the library hands out by pointer may grow too.
//
// Text is UTF-8. Each object belongs to one thread at a time. Objects may be freed in any order, and freeing
// null does nothing. A loop must end before its world is freed, or its session or replay player moves on.
#ifndef RETICK_RETICK_H
#define RETICK_RETICK_H

// NOLINTBEGIN(modernize-deprecated-headers, readability-identifier-naming): this is C
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(RETICK_BUILDING_C_LIBRARY)
#define RETICK_API
#elif defined(_WIN32)
#define RETICK_API __declspec(dllexport)
#else
#define RETICK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors

typedef int32_t retick_status;
enum {
    RETICK_OK = 0,
    RETICK_NONE = 1, ///< There is no such thing, which is no error.
    RETICK_ERROR_MISUSE = -1,
    RETICK_ERROR_CALLBACK = -2, ///< One of the game's callbacks failed.
    RETICK_ERROR_OUT_OF_MEMORY = -3,
    RETICK_ERROR_INVALID_ARGUMENT = -4,
    RETICK_ERROR_NOT_FOUND = -5,
    RETICK_ERROR_IO = -6,
    RETICK_ERROR_FOREIGN = -7,
    RETICK_ERROR_UNSUPPORTED = -8,
    RETICK_ERROR_TRUNCATED = -9,
    RETICK_ERROR_CORRUPT = -10,
    RETICK_ERROR_TOO_LARGE = -11, ///< Also a world, a pool or the lists' room that is full.
    RETICK_ERROR_MISMATCH = -12
};

/// The message of this thread's last error. It is valid until the next.
RETICK_API const char* retick_error(void);
/// For a callback that fails: `return retick_fail("why");`. It may also pass on the status of a call that
/// failed.
RETICK_API retick_status retick_fail(const char* message);
/// 1.2.3 is 10203.
RETICK_API int32_t retick_version(void);

// ---- Types and filters. Both last as long as the library, and equal descriptions give the same pointer.

typedef struct retick_type retick_type;
typedef struct retick_filter retick_filter;

typedef int64_t retick_fixed; ///< In units of 2^-32.
typedef struct retick_vec2 {
    retick_fixed x, y;
} retick_vec2;
typedef struct retick_vec3 {
    retick_fixed x, y, z;
} retick_vec3;
typedef struct retick_random {
    uint64_t seed, stream, draws;
} retick_random;
typedef struct retick_entity {
    uint32_t index, generation;
} retick_entity; ///< Zeros are the null handle.
/// Only `size` may be read, and nothing written. Never assign a list, or a struct that holds one.
typedef struct retick_list {
    uint32_t size, block[2];
} retick_list;
typedef struct retick_bytes {
    const void* data;
    size_t size;
} retick_bytes;

/// From a signature such as "Health{points:i32,trail:list<fixed>}". The fields lie as they do in a C struct,
/// whose sizeof is `size`. A struct with no fields is a tag, and has a size of 0 or 1.
RETICK_API retick_status retick_type_describe(const char* signature, size_t size, const retick_type** type);

enum { RETICK_READ = 0, RETICK_WRITE = 1, RETICK_WITH = 2, RETICK_WITHOUT = 3 };
enum { RETICK_MAX_LOOP_VALUES = 16 };
typedef struct retick_term {
    const retick_type* type;
    int32_t use;
} retick_term;

/// A loop is handed the terms that are read or written, in their order. A group keeps those pools in one
/// order.
RETICK_API retick_status retick_filter_describe(const retick_term* terms, size_t count, bool is_group,
                                                const retick_filter** filter);

// ---- Worlds

typedef struct retick_world retick_world;

typedef struct retick_world_options {
    size_t size;
    const retick_type* const* components; ///< Those that the filters name need not be listed.
    size_t component_count;
    const retick_type* const* singletons; ///< Each starts as zeros.
    size_t singleton_count;
    const retick_filter* const* filters;
    size_t filter_count;
    uint64_t max_list_bytes; ///< By default 32 MiB.
    uint32_t max_entities;   ///< By default 65,536.
    bool packed_pools;       ///< By default they are by entity.
    bool hierarchy;
    bool stable_ids;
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
RETICK_API retick_status retick_destroy(retick_world* world, retick_entity entity);
/// RETICK_NONE if the entity is stale, or lacks the component. With a null type it asks only the first.
RETICK_API retick_status retick_has(const retick_world* world, retick_entity entity, const retick_type* type);
/// Adds or overwrites. The value's lists must be empty. A tag needs no value.
RETICK_API retick_status retick_set(retick_world* world, retick_entity entity, const retick_type* type,
                                    const void* value, size_t size);
/// RETICK_NONE if it had no such component.
RETICK_API retick_status retick_remove(retick_world* world, retick_entity entity, const retick_type* type);

// These point into the world. Only the second of each pair may be written through, and only until the next
// hash, copy or step. Outside a loop, a value in a packed pool or a group also moves when an entity, a
// component or a tag comes or goes. RETICK_NONE if the entity lacks the component.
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
/// Ends it early, with the loops inside it. So does the end of a step. RETICK_NONE if it had ended.
RETICK_API retick_status retick_loop_end(retick_loop loop);

// ---- Lists. `list` points into `world`. Elements last until their list next changes its size.

RETICK_API retick_status retick_list_read(const retick_world* world, const retick_list* list,
                                          const retick_type* element, const void** elements);
/// Marks `count` elements from `first` as changed, and points to that one.
RETICK_API retick_status retick_list_edit(retick_world* world, retick_list* list, const retick_type* element,
                                          size_t first, size_t count, void** elements);
/// Puts `added` elements in the place of `removed` ones at `position`. Null values are zeros.
RETICK_API retick_status retick_list_splice(retick_world* world, retick_list* list,
                                            const retick_type* element, size_t position, size_t removed,
                                            const void* values, size_t added);

// ---- The hierarchy and stable ids, in a world whose options have them

/// A null parent makes it a root.
RETICK_API retick_status retick_set_parent(retick_world* world, retick_entity child, retick_entity parent);
enum { RETICK_PARENT = 0, RETICK_FIRST_CHILD = 1, RETICK_NEXT_SIBLING = 2 };
/// RETICK_NONE if it has none.
RETICK_API retick_status retick_relative(const retick_world* world, retick_entity entity, int32_t relation,
                                         retick_entity* relative);
RETICK_API retick_status retick_destroy_subtree(retick_world* world, retick_entity root);
/// The key may be null. The id is the component "retick::StableId{value:u64}".
RETICK_API retick_status retick_assign_stable_id(retick_world* world, retick_entity entity,
                                                 const uint64_t* key, uint64_t* id);
/// RETICK_NONE if no live entity has it.
RETICK_API retick_status retick_find_entity(const retick_world* world, uint64_t id, retick_entity* entity);

// ---- Maths. These give the same bits on every platform. They saturate, as C++'s Fixed does.

#define RETICK_PI INT64_C(13493037705)

RETICK_API retick_fixed retick_fixed_from_double(double value);
RETICK_API retick_fixed retick_add_fixed(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_sub_fixed(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_mul(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_div(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_mul_div(retick_fixed a, retick_fixed b, retick_fixed c);
RETICK_API retick_fixed retick_mod(retick_fixed a, retick_fixed b);
RETICK_API retick_fixed retick_abs(retick_fixed x);
RETICK_API retick_fixed retick_ceil(retick_fixed x);
RETICK_API retick_fixed retick_round(retick_fixed x);
RETICK_API retick_fixed retick_lerp(retick_fixed a, retick_fixed b, retick_fixed t);
RETICK_API retick_fixed retick_sqrt(retick_fixed x);
RETICK_API retick_fixed retick_sin(retick_fixed angle);
RETICK_API retick_fixed retick_cos(retick_fixed angle);
RETICK_API retick_fixed retick_tan(retick_fixed angle);
RETICK_API retick_fixed retick_asin(retick_fixed x);
RETICK_API retick_fixed retick_acos(retick_fixed x);
RETICK_API retick_fixed retick_atan2(retick_fixed y, retick_fixed x);
RETICK_API retick_fixed retick_exp(retick_fixed x);
RETICK_API retick_fixed retick_log(retick_fixed x);
RETICK_API retick_fixed retick_pow(retick_fixed base, retick_fixed exponent);
RETICK_API retick_status retick_parse_fixed(const char* text, retick_fixed* value);

RETICK_API retick_fixed retick_vec2_dot(retick_vec2 a, retick_vec2 b);
RETICK_API retick_fixed retick_vec2_cross(retick_vec2 a, retick_vec2 b);
RETICK_API retick_fixed retick_vec2_length(retick_vec2 v);
RETICK_API retick_vec2 retick_vec2_normalise(retick_vec2 v);
RETICK_API retick_vec2 retick_vec2_rotate(retick_vec2 v, retick_fixed angle);
RETICK_API retick_fixed retick_vec3_dot(retick_vec3 a, retick_vec3 b);
RETICK_API retick_vec3 retick_vec3_cross(retick_vec3 a, retick_vec3 b);
RETICK_API retick_fixed retick_vec3_length(retick_vec3 v);
RETICK_API retick_vec3 retick_vec3_normalise(retick_vec3 v);

RETICK_API retick_status retick_random_next(retick_random* random, uint64_t* bits);
/// Both bounds are included. They may be whole numbers, or two of retick_fixed.
RETICK_API retick_status retick_random_between(retick_random* random, int64_t low, int64_t high,
                                               int64_t* drawn);

// ---- Hashes, history and saves. What these hand out is valid until this thread's next call of the same
// function.

RETICK_API retick_status retick_hash(const retick_world* world, uint64_t* hash);
RETICK_API retick_status retick_hash_bytes(const void* bytes, size_t size, uint64_t* hash);
/// A line for each difference.
RETICK_API retick_status retick_diff(const retick_world* first, const retick_world* second,
                                     const char** text);

typedef struct retick_history retick_history;
RETICK_API retick_status retick_history_new(uint32_t slots, retick_history** history);
RETICK_API retick_status retick_history_save(retick_history* history, const retick_world* world);
RETICK_API retick_status retick_history_restore(const retick_history* history, int64_t tick,
                                                retick_world* world);
RETICK_API retick_status retick_history_free(retick_history* history);

/// Null stands for the defaults.
typedef struct retick_load_options {
    size_t size;
    const char* const* renames; ///< Pairs of a saved path and its new name: "Health.hp" and "points".
    size_t rename_count;        ///< Of pairs.
    bool drop_unmatched;        ///< Otherwise saved data that has no place in the world is an error.
} retick_load_options;

RETICK_API retick_status retick_save(const retick_world* world, const char* path);
RETICK_API retick_status retick_load(retick_world* world, const char* path,
                                     const retick_load_options* options);
RETICK_API retick_status retick_save_bytes(const retick_world* world, retick_bytes* bytes);
RETICK_API retick_status retick_load_bytes(retick_world* world, const void* bytes, size_t size,
                                           const retick_load_options* options);

// ---- Games

/// In the place of a player, for the host's own commands.
enum { RETICK_HOST = -1 };

/// It is valid during the step's callback. Each set has a bit for each player.
typedef struct retick_step {
    int64_t tick;
    uint64_t players;
    uint64_t joined;
    uint64_t left;
    int32_t player_count;
    int32_t tick_rate;
} retick_step;

/// A callback returns RETICK_OK or an error, which ends the match. Whatever is given a game copies it, but
/// not what `user` points to.
typedef struct retick_game {
    size_t size;
    const retick_world* world;     ///< The starting world.
    const retick_type* input_type; ///< Null for a game with no input.
    void* user;
    retick_status (*step)(void* user, retick_world* world, const retick_step* step);
    /// Fills in a local player's input, which starts as zeros.
    retick_status (*input)(void* user, int32_t player, int64_t tick, void* input);
    /// May be null. Turns a player's last known input, which is `age` ticks old, into a prediction.
    retick_status (*predict)(void* user, int32_t player, int32_t age, void* input);
    const retick_type* const* commands; ///< May be null. The handshake compares these with the host's.
    size_t command_count;
} retick_game;

/// Zeros for a player who is not playing.
RETICK_API retick_status retick_step_input(const retick_step* step, int32_t player, void* input, size_t size);
/// RETICK_NONE after the last.
RETICK_API retick_status retick_step_command(const retick_step* step, int32_t player, size_t index,
                                             retick_bytes* command);
/// RETICK_NONE unless the command, or the message, was sent as this type.
RETICK_API retick_status retick_command_read(retick_bytes command, const retick_type* type, void* value,
                                             size_t size);
/// The key may be null.
RETICK_API retick_status retick_step_emit(const retick_step* step, const retick_type* type, const void* value,
                                          size_t size, const uint64_t* key);
RETICK_API retick_status retick_step_finish(const retick_step* step);

/// One tick's inputs, for playing with no network. At first all players join.
typedef struct retick_inputs retick_inputs;
RETICK_API retick_status retick_inputs_new(const retick_type* input_type, int32_t players,
                                           retick_inputs** inputs);
RETICK_API retick_status retick_inputs_set(retick_inputs* inputs, int32_t player, const void* input,
                                           size_t size);
/// With a null type, a command is plain bytes.
RETICK_API retick_status retick_inputs_add_command(retick_inputs* inputs, int32_t player,
                                                   const retick_type* type, const void* value, size_t size);
/// The inputs repeat, and the commands are gone.
RETICK_API retick_status retick_inputs_next_tick(retick_inputs* inputs);
RETICK_API retick_status retick_inputs_free(retick_inputs* inputs);

/// Null stands for the defaults.
typedef struct retick_step_options {
    size_t size;
    int32_t tick_rate; ///< By default 60.
} retick_step_options;

/// Runs one step, and drops its events.
RETICK_API retick_status retick_game_step(const retick_game* game, retick_world* world,
                                          const retick_inputs* inputs, const retick_step_options* options);

/// Null stands for the defaults.
typedef struct retick_sync_test_options {
    size_t size;
    /// Before each tick it may add commands. `user` is the game's.
    retick_status (*give_commands)(void* user, const retick_world* world, retick_inputs* inputs);
    int32_t players;        ///< By default 2.
    int32_t rollback_depth; ///< By default 8.
    int32_t tick_rate;      ///< By default 60.
    int32_t reserved;       ///< Ignored.
    bool own_inputs_only;   ///< By default the step is also tried with inputs and commands that are made up.
} retick_sync_test_options;

/// Rolls back after every tick, and compares. A difference is RETICK_ERROR_MISMATCH.
RETICK_API retick_status retick_sync_test(const retick_game* game, int64_t ticks,
                                          const retick_sync_test_options* options);

// ---- Replays

typedef struct retick_replay_writer retick_replay_writer;
/// `tick_rate` must be that of the steps that it records.
RETICK_API retick_status retick_replay_writer_new(const char* path, const retick_type* input_type,
                                                  int32_t tick_rate, retick_replay_writer** writer);
/// The world that the next step starts from.
RETICK_API retick_status retick_replay_writer_start(retick_replay_writer* writer, const retick_world* world);
/// A step's inputs, and the world after it.
RETICK_API retick_status retick_replay_writer_record(retick_replay_writer* writer,
                                                     const retick_inputs* inputs, const retick_world* world);
/// Finishes the file, and returns any error that the recording has met.
RETICK_API retick_status retick_replay_writer_free(retick_replay_writer* writer);

typedef struct retick_replay_player retick_replay_player;
RETICK_API retick_status retick_replay_player_new(const char* path, const retick_game* game,
                                                  retick_replay_player** player);
RETICK_API retick_status retick_replay_player_ticks(const retick_replay_player* player, int64_t* first,
                                                    int64_t* last);
/// It follows the player, and lasts as long.
RETICK_API retick_status retick_replay_player_world(const retick_replay_player* player,
                                                    const retick_world** world);
/// Plays one tick, and checks its hash. RETICK_NONE at the end.
RETICK_API retick_status retick_replay_player_step(retick_replay_player* player);
RETICK_API retick_status retick_replay_player_seek(retick_replay_player* player, int64_t tick);
RETICK_API retick_status retick_replay_player_free(retick_replay_player* player);

// ---- Transports. One that the build has left out is RETICK_ERROR_UNSUPPORTED. Times are in seconds.

typedef struct retick_transport retick_transport;
typedef struct retick_network retick_network;

/// For one direction.
typedef struct retick_conditions {
    size_t size;
    uint64_t seed;
    double latency;
    double jitter;
    double loss; ///< From 0 to 1.
} retick_conditions;

/// Port 0 takes a free one.
RETICK_API retick_status retick_enet_listen(const char* address, uint16_t port, retick_transport** transport);
RETICK_API retick_status retick_enet_connect(const char* host, uint16_t port, retick_transport** transport);
RETICK_API retick_status retick_enet_port(const retick_transport* transport, uint16_t* port);

/// Null stands for the defaults.
typedef struct retick_webrtc_options {
    size_t size;
    double connect_timeout; ///< By default 10 seconds.
    bool relay_only;        ///< So that no peer learns this one's address.
} retick_webrtc_options;

/// `rooms` is the URL of a room server.
RETICK_API retick_status retick_webrtc_host(const char* rooms, const retick_webrtc_options* options,
                                            retick_transport** transport);
RETICK_API retick_status retick_webrtc_join(const char* rooms, const char* code,
                                            const retick_webrtc_options* options,
                                            retick_transport** transport);
/// RETICK_NONE until the room server has answered, and an error if the room is lost.
RETICK_API retick_status retick_webrtc_room_code(retick_transport* transport, const char** code);

/// `key` is 64 hexadecimal digits.
RETICK_API retick_status retick_transport_encrypt(retick_transport* inner, bool is_host, const char* key,
                                                  retick_transport** transport);
RETICK_API retick_status retick_transport_impair(retick_transport* inner, const retick_conditions* conditions,
                                                 retick_transport** transport);
RETICK_API retick_status retick_transport_free(retick_transport* transport);

/// A simulated network, on virtual time.
RETICK_API retick_status retick_network_new(const retick_conditions* conditions, retick_network** network);
RETICK_API retick_status retick_network_endpoint(retick_network* network, bool is_host,
                                                 retick_transport** transport);
RETICK_API retick_status retick_network_advance(retick_network* network, double duration, double* now);
RETICK_API retick_status retick_network_free(retick_network* network);

// ---- Sessions. What one hands out is valid until the next call that changes the session, or the next call
// of the same function.

typedef struct retick_session retick_session;

/// For the window and the delay, whose defaults follow from the tick rate.
#define RETICK_AUTOMATIC INT32_MIN

/// Zero means zero here, so start from retick_match_defaults. The fields are those of MatchSettings.
typedef struct retick_match {
    size_t size;
    retick_bytes game;
    int64_t end_tick; ///< 0 for none.
    uint64_t resumed_players;
    int32_t players;
    int32_t tick_rate;
    int32_t prediction_window;
    int32_t input_delay;
    int32_t hash_interval;
    bool resync;
    bool paced;
    bool replace_late_inputs;
    bool adaptive_delay;
} retick_match;
RETICK_API retick_status retick_match_defaults(retick_match* match, size_t size);

#define RETICK_NO_PEER UINT64_MAX

typedef struct retick_peer {
    uint64_t id;
    uint64_t players;
    const char* name;
    retick_bytes data;
} retick_peer;

/// Null stands for the defaults. A role ignores the other's fields.
typedef struct retick_session_options {
    size_t size;
    const char* game_version;
    const char* name;
    retick_replay_writer* replay_writer; ///< It is given each confirmed step.
    void* user;
    /// For a host. Any other status than RETICK_OK refuses the client. It is told the message of
    /// retick_fail, and of no other error.
    retick_status (*admit)(void* user, const retick_peer* applicant, const retick_bytes* ticket);
    /// For a client, in place of a game: fills in one for each match. Its world must last until the update
    /// returns.
    retick_status (*make_game)(void* user, const retick_match* match, retick_game* game);
    retick_bytes ticket;
    retick_bytes token; ///< From an earlier session's status, to take its slots back.
    double timeout;     ///< Also a client's wait for its host. By default 5 seconds.
    uint64_t wanted_slots;
    int32_t local_players; ///< By default 1.
    int32_t start_with;    ///< By default all.
    bool has_no_players;   ///< A spectator, or a dedicated host.
    bool lobby;
    bool send_world;
    bool migrate_host;
    bool track_entities;
    int32_t max_spectators;
    bool allow_plain_secrets; ///< For tickets and tokens over ENet, in a build without encryption.
} retick_session_options;

RETICK_API retick_status retick_session_host(retick_transport* transport, const retick_game* game,
                                             const retick_match* match, const retick_session_options* options,
                                             retick_session** session);
RETICK_API retick_status retick_session_join(retick_transport* transport, const retick_game* game,
                                             const retick_session_options* options, retick_session** session);
RETICK_API retick_status retick_session_free(retick_session* session);
/// Once a frame, with the time on any steady clock. After a callback's error the session has ended, and its
/// peers are told.
RETICK_API retick_status retick_session_update(retick_session* session, double now);

enum {
    RETICK_CONNECTING,
    RETICK_WAITING,
    RETICK_DOWNLOADING,
    RETICK_CATCHING_UP,
    RETICK_RUNNING,
    RETICK_CLOSING,
    RETICK_ENDED
};
/// Later versions may add reasons.
enum {
    RETICK_END_NONE = -1,
    RETICK_END_FINISHED,
    RETICK_END_LEFT,
    RETICK_END_HOST_LEFT,
    RETICK_END_KICKED,
    RETICK_END_UNREACHABLE,
    RETICK_END_TIMED_OUT,
    RETICK_END_CONNECTION_LOST,
    RETICK_END_FELL_BEHIND,
    RETICK_END_DESYNC,
    RETICK_END_PROTOCOL_ERROR,
    RETICK_END_OVER_LIMIT,
    RETICK_END_WRONG_PROTOCOL,
    RETICK_END_WRONG_VERSION,
    RETICK_END_WRONG_SCHEMA,
    RETICK_END_WRONG_INPUT,
    RETICK_END_WRONG_WORLD,
    RETICK_END_FULL,
    RETICK_END_BAD_TOKEN,
    RETICK_END_REFUSED,
    RETICK_END_GAME_ERROR,
    RETICK_END_CUT_OFF,
    RETICK_END_HOST_REPLACED
};

typedef struct retick_session_status {
    /// These three are null until a client has made its game. They follow the session, and last as long.
    const retick_world* world;
    const retick_world* previous_world;
    const retick_world* confirmed_world;
    const retick_match* match;
    const char* end_message; ///< Null until it has ended.
    const char* desync;      ///< The latest report, or null.
    retick_bytes token;
    uint64_t local_peer;
    uint64_t host_peer;
    uint64_t local_players;
    uint64_t rollbacks;
    uint64_t stalled_frames;
    double round_trip; ///< The longest.
    double blend;
    int32_t state;
    int32_t end_reason;
    bool is_paused;
} retick_session_status;
RETICK_API retick_status retick_session_get_status(retick_session* session,
                                                   const retick_session_status** status);

/// Later versions may add kinds.
enum {
    RETICK_NOTICE_STARTED,
    RETICK_NOTICE_PEER_JOINED,
    RETICK_NOTICE_PEER_LEFT,
    RETICK_NOTICE_PEER_REFUSED,
    RETICK_NOTICE_PLAYERS_JOINED,
    RETICK_NOTICE_PLAYERS_LEFT,
    RETICK_NOTICE_INTERRUPTED,
    RETICK_NOTICE_RESUMED,
    RETICK_NOTICE_DESYNC_DETECTED,
    RETICK_NOTICE_DESYNC_EXPLAINED,
    RETICK_NOTICE_RESYNCED,
    RETICK_NOTICE_ENDED,
    RETICK_NOTICE_INPUTS_REPLACED,
    RETICK_NOTICE_WINDOW_TOO_SHORT,
    RETICK_NOTICE_PROFILE_CHANGED,
    RETICK_NOTICE_MATCH_CHANGED,
    RETICK_NOTICE_PAUSED,
    RETICK_NOTICE_UNPAUSED,
    RETICK_NOTICE_FINISHED,
    RETICK_NOTICE_HOST_CHANGED
};
typedef struct retick_notice {
    const char* message;
    uint64_t peer;
    uint64_t players;
    int64_t tick;
    int32_t kind;
    int32_t reason;
} retick_notice;

enum { RETICK_RAISED, RETICK_CONFIRMED, RETICK_CANCELLED, RETICK_CORRECTED };
typedef struct retick_event {
    const retick_type* type;
    const void* value;
    uint64_t id;
    int64_t tick;
} retick_event;

typedef struct retick_message {
    uint64_t from;
    retick_bytes bytes; ///< For retick_command_read, or else the text, which has no zero at its end.
    bool is_text;
    bool is_private;
} retick_message;

enum { RETICK_VANISHED, RETICK_APPEARED, RETICK_REPLACED };

// These four return RETICK_NONE after the last.
RETICK_API retick_status retick_session_notice(retick_session* session, size_t index,
                                               const retick_notice** notice);
RETICK_API retick_status retick_session_event(retick_session* session, int32_t stage, size_t index,
                                              const retick_event** event);
RETICK_API retick_status retick_session_message(retick_session* session, size_t index,
                                                const retick_message** message);
RETICK_API retick_status retick_session_roster(retick_session* session, size_t index,
                                               const retick_peer** peer);
/// It needs `track_entities`.
RETICK_API retick_status retick_session_entity_changes(retick_session* session, int32_t change,
                                                       const retick_entity** entities, size_t* count);

/// With a null type, a command or a message is plain bytes. A null `to` is everyone else.
RETICK_API retick_status retick_session_send_command(retick_session* session, int32_t player,
                                                     const retick_type* type, const void* value, size_t size);
RETICK_API retick_status retick_session_send_message(retick_session* session, const uint64_t* to,
                                                     const retick_type* type, const void* value, size_t size);
RETICK_API retick_status retick_session_send_text(retick_session* session, const uint64_t* to,
                                                  const char* text);
RETICK_API retick_status retick_session_set_profile(retick_session* session, const char* name,
                                                    const void* data, size_t size);
RETICK_API retick_status retick_session_set_input_delay(retick_session* session, int32_t ticks);
RETICK_API retick_status retick_session_leave(retick_session* session);

// For the host.
RETICK_API retick_status retick_session_set_match(retick_session* session, const retick_game* game,
                                                  const retick_match* match);
RETICK_API retick_status retick_session_start(retick_session* session);
RETICK_API retick_status retick_session_set_paused(retick_session* session, bool paused);
RETICK_API retick_status retick_session_kick(retick_session* session, uint64_t peer, const char* reason);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-deprecated-headers, readability-identifier-naming)
#endif
