-- Made from retick.h by bindings/generator.
return {
c = [[
typedef int32_t retick_status;
enum { RETICK_OK = 0, RETICK_NONE = 1, RETICK_ERROR_MISUSE = -1, RETICK_ERROR_CALLBACK = -2, RETICK_ERROR_OUT_OF_MEMORY = -3, RETICK_ERROR_INVALID_ARGUMENT = -4, RETICK_ERROR_NOT_FOUND = -5, RETICK_ERROR_IO = -6, RETICK_ERROR_FOREIGN = -7, RETICK_ERROR_UNSUPPORTED = -8, RETICK_ERROR_TRUNCATED = -9, RETICK_ERROR_CORRUPT = -10, RETICK_ERROR_TOO_LARGE = -11, RETICK_ERROR_MISMATCH = -12 };
const char* retick_error(void);
retick_status retick_fail(const char* message);
int32_t retick_version(void);
double retick_now(void);
typedef int64_t retick_fixed;
typedef struct retick_vec2 { retick_fixed x, y; } retick_vec2;
typedef struct retick_vec3 { retick_fixed x, y, z; } retick_vec3;
typedef struct retick_cell { int32_t x, y; } retick_cell;
typedef struct retick_random { uint64_t seed, stream, draws; } retick_random;
retick_fixed retick_fixed_from_double(double value);
retick_fixed retick_add_fixed(retick_fixed a, retick_fixed b);
retick_fixed retick_sub_fixed(retick_fixed a, retick_fixed b);
retick_fixed retick_mul(retick_fixed a, retick_fixed b);
retick_fixed retick_div(retick_fixed a, retick_fixed b);
retick_fixed retick_mul_div(retick_fixed a, retick_fixed b, retick_fixed c);
retick_fixed retick_mod(retick_fixed a, retick_fixed b);
retick_fixed retick_abs(retick_fixed x);
retick_fixed retick_ceil(retick_fixed x);
retick_fixed retick_round(retick_fixed x);
retick_fixed retick_lerp(retick_fixed a, retick_fixed b, retick_fixed t);
retick_fixed retick_sqrt(retick_fixed x);
retick_fixed retick_sin(retick_fixed angle);
retick_fixed retick_cos(retick_fixed angle);
retick_fixed retick_tan(retick_fixed angle);
retick_fixed retick_asin(retick_fixed x);
retick_fixed retick_acos(retick_fixed x);
retick_fixed retick_atan2(retick_fixed y, retick_fixed x);
retick_fixed retick_exp(retick_fixed x);
retick_fixed retick_log(retick_fixed x);
retick_fixed retick_pow(retick_fixed base, retick_fixed exponent);
retick_status retick_parse_fixed(const char* text, retick_fixed* value);
retick_fixed retick_vec2_dot(retick_vec2 a, retick_vec2 b);
retick_fixed retick_vec2_cross(retick_vec2 a, retick_vec2 b);
retick_fixed retick_vec2_length(retick_vec2 v);
retick_vec2 retick_vec2_normalise(retick_vec2 v);
retick_vec2 retick_vec2_rotate(retick_vec2 v, retick_fixed angle);
retick_fixed retick_vec3_dot(retick_vec3 a, retick_vec3 b);
retick_vec3 retick_vec3_cross(retick_vec3 a, retick_vec3 b);
retick_fixed retick_vec3_length(retick_vec3 v);
retick_vec3 retick_vec3_normalise(retick_vec3 v);
bool retick_vec2_is_shorter(retick_vec2 a, retick_vec2 b);
retick_status retick_random_next(retick_random* random, uint64_t* bits);
retick_status retick_random_between(retick_random* random, int64_t low, int64_t high, int64_t* drawn);
typedef struct retick_type retick_type;
typedef struct retick_filter retick_filter;
typedef struct retick_entity { uint32_t index, generation; } retick_entity;
typedef ENTITY_ARGUMENT retick_entity_argument;
typedef struct retick_list { uint32_t size, block[2]; } retick_list;
typedef struct retick_bytes { const void* data; size_t size; } retick_bytes;
retick_status retick_type_describe(const char* signature, size_t size, const retick_type** type);
retick_status retick_type_signature(const retick_type* type, const char** signature);
retick_status retick_type_default(const retick_type* type, void* value, size_t size);
typedef struct retick_button { uint8_t state; } retick_button;
enum { RETICK_BUTTON_DOWN = 1, RETICK_BUTTON_PRESSED = 2 };
retick_status retick_button_set(retick_button* button, bool is_down);
typedef int32_t retick_use;
enum { RETICK_READ = 0, RETICK_WRITE = 1, RETICK_WITH = 2, RETICK_WITHOUT = 3 };
enum { RETICK_MAX_LOOP_VALUES = 16 };
typedef struct retick_term { const retick_type* type; retick_use use; } retick_term;
retick_status retick_filter_describe(const retick_term* terms, size_t count, bool is_group, const retick_filter** filter);
typedef struct retick_world retick_world;
typedef struct retick_world_options { size_t size; const retick_type* const* components; size_t component_count; const retick_type* const* singletons; size_t singleton_count; const retick_filter* const* filters; size_t filter_count; uint64_t max_list_bytes; uint32_t max_entities; bool packed_pools; bool hierarchy; bool stable_ids; bool physics; bool navigation; } retick_world_options;
retick_status retick_world_new(const retick_world_options* options, retick_world** world);
retick_status retick_world_clone(const retick_world* source, retick_world** world);
retick_status retick_world_assign(retick_world* world, const retick_world* source);
retick_status retick_world_free(retick_world* world);
retick_status retick_world_tick(const retick_world* world, int64_t* tick);
retick_status retick_world_set_tick(retick_world* world, int64_t tick);
retick_status retick_world_count(const retick_world* world, const retick_filter* filter, uint32_t* count);
retick_status retick_create(retick_world* world, retick_entity* entity);
retick_status retick_clone(retick_world* world, retick_entity_argument original, retick_entity* entity);
retick_status retick_destroy(retick_world* world, retick_entity_argument entity);
retick_status retick_has(const retick_world* world, retick_entity_argument entity, const retick_type* type);
retick_status retick_set(retick_world* world, retick_entity_argument entity, const retick_type* type, const void* value, size_t size);
retick_status retick_remove(retick_world* world, retick_entity_argument entity, const retick_type* type);
retick_status retick_read(const retick_world* world, retick_entity_argument entity, const retick_type* type, const void** value);
retick_status retick_edit(retick_world* world, retick_entity_argument entity, const retick_type* type, void** value);
retick_status retick_read_singleton(const retick_world* world, const retick_type* type, const void** value);
retick_status retick_edit_singleton(retick_world* world, const retick_type* type, void** value);
typedef struct retick_run { void* values[RETICK_MAX_LOOP_VALUES]; const uint16_t* offsets; uint32_t count; uint32_t extent; } retick_run;
typedef uint64_t retick_loop;
retick_status retick_loop_begin(retick_world* world, const retick_filter* filter, retick_loop* loop);
retick_status retick_loop_begin_reading(const retick_world* world, const retick_filter* filter, retick_loop* loop);
retick_status retick_loop_next(retick_loop loop, const retick_run** run);
retick_status retick_loop_entity(retick_loop loop, uint32_t offset, retick_entity* entity);
retick_status retick_loop_entities(retick_loop loop, const retick_entity** entities);
retick_status retick_loop_end(retick_loop loop);
retick_status retick_list_read(const retick_world* world, const retick_list* list, const retick_type* element, const void** elements);
retick_status retick_list_edit(retick_world* world, retick_list* list, const retick_type* element, size_t first, size_t count, void** elements);
retick_status retick_list_splice(retick_world* world, retick_list* list, const retick_type* element, size_t position, size_t removed, const void* values, size_t added);
retick_status retick_set_parent(retick_world* world, retick_entity_argument child, retick_entity_argument parent);
typedef int32_t retick_relation;
enum { RETICK_PARENT = 0, RETICK_FIRST_CHILD = 1, RETICK_NEXT_SIBLING = 2 };
retick_status retick_relative(const retick_world* world, retick_entity_argument entity, retick_relation relation, retick_entity* relative);
retick_status retick_destroy_subtree(retick_world* world, retick_entity_argument root);
retick_status retick_assign_stable_id(retick_world* world, retick_entity_argument entity, const uint64_t* key, uint64_t* id);
retick_status retick_find_entity(const retick_world* world, uint64_t id, retick_entity* entity);
retick_status retick_hash(const retick_world* world, uint64_t* hash);
retick_status retick_hash_bytes(const void* bytes, size_t size, uint64_t* hash);
retick_status retick_diff(const retick_world* first, const retick_world* second, const char** text);
typedef struct retick_history retick_history;
retick_status retick_history_new(uint32_t slots, retick_history** history);
retick_status retick_history_save(retick_history* history, const retick_world* world);
retick_status retick_history_restore(const retick_history* history, int64_t tick, retick_world* world);
retick_status retick_history_free(retick_history* history);
typedef struct retick_conversion { const char* path; const retick_type* from; const retick_type* to; void* user; retick_status (*convert)(void* user, const void* from_value, void* to_value); } retick_conversion;
typedef struct retick_load_options { size_t size; const char* const* renames; size_t rename_count; bool drop_unmatched; const retick_conversion* conversions; size_t conversion_count; } retick_load_options;
retick_status retick_save(const retick_world* world, const char* path);
retick_status retick_load(retick_world* world, const char* path, const retick_load_options* options);
retick_status retick_save_bytes(const retick_world* world, retick_bytes* bytes);
retick_status retick_load_bytes(retick_world* world, const void* bytes, size_t size, const retick_load_options* options);
typedef int32_t retick_load_change;
enum { RETICK_LOAD_ADDED, RETICK_LOAD_DROPPED, RETICK_LOAD_CHANGED };
retick_status retick_load_report(retick_load_change change, size_t index, const char** name);
typedef struct retick_asset retick_asset;
retick_status retick_asset_free(retick_asset* asset);
typedef struct retick_prefab_id { uint64_t value; } retick_prefab_id;
typedef struct retick_file { const char* path; retick_bytes bytes; } retick_file;
typedef struct retick_content_options { size_t size; const retick_file* files; size_t file_count; const retick_asset* prefabs; const char* const* shape_classes; size_t shape_class_count; retick_fixed pixels_per_unit; } retick_content_options;
retick_status retick_prefabs_load(const char* path, const retick_world* world, const retick_content_options* options, retick_asset** prefabs);
retick_status retick_prefabs_find(const retick_asset* prefabs, const char* name, retick_prefab_id* id);
typedef struct retick_component { const retick_type* type; const void* value; } retick_component;
retick_status retick_spawn(retick_world* world, const retick_asset* prefabs, retick_prefab_id id, const retick_component* overrides, size_t override_count, retick_entity* root);
retick_status retick_level_load(const char* path, const retick_content_options* options, retick_asset** level);
typedef struct retick_level_object { const char* name; retick_entity entity; retick_vec2 position; retick_vec2 extent; retick_fixed rotation; } retick_level_object;
retick_status retick_level_spawn(retick_world* world, const retick_asset* level, const retick_level_object** objects, size_t* count);
enum { RETICK_HOST = -1 };
typedef struct retick_step { int64_t tick; uint64_t players; uint64_t joined; uint64_t left; int32_t player_count; int32_t tick_rate; } retick_step;
typedef struct retick_game { size_t size; const retick_world* world; const retick_type* input_type; void* user; retick_status (*step)(void* user, retick_world* world, const retick_step* step); retick_status (*input)(void* user, int32_t player, int64_t tick, void* input); retick_status (*predict)(void* user, int32_t player, int32_t age, void* input); const retick_type* const* commands; size_t command_count; const retick_asset* const* assets; size_t asset_count; retick_status (*cull)(void* user, retick_world* world, uint64_t local_players); } retick_game;
retick_status retick_step_input(const retick_step* step, int32_t player, void* input, size_t size);
retick_status retick_step_command(const retick_step* step, int32_t player, size_t index, retick_bytes* command);
retick_status retick_command_read(retick_bytes command, const retick_type* type, void* value, size_t size);
retick_status retick_step_emit(const retick_step* step, const retick_type* type, const void* value, size_t size, const uint64_t* key);
retick_status retick_step_finish(const retick_step* step);
retick_status retick_step_is_predicted(const retick_step* step);
typedef struct retick_inputs retick_inputs;
retick_status retick_inputs_new(const retick_type* input_type, int32_t players, retick_inputs** inputs);
retick_status retick_inputs_set(retick_inputs* inputs, int32_t player, const void* input, size_t size);
retick_status retick_inputs_add_command(retick_inputs* inputs, int32_t player, const retick_type* type, const void* value, size_t size);
retick_status retick_inputs_next_tick(retick_inputs* inputs);
retick_status retick_inputs_free(retick_inputs* inputs);
typedef struct retick_step_options { size_t size; int32_t tick_rate; } retick_step_options;
retick_status retick_game_step(const retick_game* game, retick_world* world, const retick_inputs* inputs, const retick_step_options* options);
typedef struct retick_sync_test_options { size_t size; retick_status (*give_commands)(void* user, const retick_world* world, retick_inputs* inputs); int32_t players; int32_t rollback_depth; int32_t tick_rate; bool own_inputs_only; } retick_sync_test_options;
retick_status retick_sync_test(const retick_game* game, int64_t ticks, const retick_sync_test_options* options);
typedef struct retick_replay_writer retick_replay_writer;
retick_status retick_replay_writer_new(const char* path, const retick_type* input_type, int32_t tick_rate, retick_replay_writer** writer);
retick_status retick_replay_writer_start(retick_replay_writer* writer, const retick_world* world);
retick_status retick_replay_writer_record(retick_replay_writer* writer, const retick_inputs* inputs, const retick_world* world);
retick_status retick_replay_writer_free(retick_replay_writer* writer);
typedef struct retick_replay_player retick_replay_player;
retick_status retick_replay_player_new(const char* path, const retick_game* game, retick_replay_player** player);
retick_status retick_replay_player_ticks(const retick_replay_player* player, int64_t* first, int64_t* last);
retick_status retick_replay_player_world(const retick_replay_player* player, const retick_world** world);
retick_status retick_replay_player_step(retick_replay_player* player);
retick_status retick_replay_player_seek(retick_replay_player* player, int64_t tick);
retick_status retick_replay_player_free(retick_replay_player* player);
typedef struct retick_verify_options { size_t size; int64_t end_tick; int32_t players; int32_t tick_rate; } retick_verify_options;
retick_status retick_verify_replay(const char* path, const retick_game* game, const retick_verify_options* options, retick_world** world);
typedef struct retick_transport retick_transport;
typedef struct retick_network retick_network;
typedef struct retick_conditions { size_t size; uint64_t seed; double latency; double jitter; double loss; } retick_conditions;
retick_status retick_enet_listen(const char* address, uint16_t port, retick_transport** transport);
retick_status retick_enet_connect(const char* host, uint16_t port, retick_transport** transport);
retick_status retick_enet_port(const retick_transport* transport, uint16_t* port);
typedef struct retick_webrtc_options { size_t size; double connect_timeout; bool relay_only; } retick_webrtc_options;
retick_status retick_webrtc_host(const char* rooms, const retick_webrtc_options* options, retick_transport** transport);
retick_status retick_webrtc_join(const char* rooms, const char* code, const retick_webrtc_options* options, retick_transport** transport);
retick_status retick_webrtc_room_code(retick_transport* transport, const char** code);
retick_status retick_transport_encrypt(retick_transport* inner, bool is_host, const char* key, retick_transport** transport);
retick_status retick_transport_impair(retick_transport* inner, const retick_conditions* conditions, retick_transport** transport);
retick_status retick_transport_free(retick_transport* transport);
typedef int32_t retick_channel;
enum { RETICK_CHANNEL_INPUT, RETICK_CHANNEL_CONTROL, RETICK_CHANNEL_TRANSFER };
typedef int32_t retick_transport_event_kind;
enum { RETICK_TRANSPORT_CONNECTED, RETICK_TRANSPORT_MESSAGE, RETICK_TRANSPORT_DISCONNECTED };
typedef struct retick_transport_event { retick_bytes message; uint64_t connection; retick_transport_event_kind kind; retick_channel channel; } retick_transport_event;
typedef struct retick_carrier { size_t size; void* user; retick_status (*poll)(void* user, double now, retick_transport_event* event); retick_status (*send)(void* user, uint64_t connection, retick_channel channel, const void* bytes, size_t size); retick_status (*disconnect)(void* user, uint64_t connection); retick_status (*flush)(void* user, double now); retick_status (*address_of)(void* user, uint64_t connection, const char** address); retick_status (*dial)(void* user, const char* address, uint64_t* connection); retick_status (*release)(void* user); } retick_carrier;
retick_status retick_transport_new(const retick_carrier* carrier, retick_transport** transport);
retick_status retick_network_new(const retick_conditions* conditions, retick_network** network);
retick_status retick_network_endpoint(retick_network* network, bool is_host, retick_transport** transport);
retick_status retick_network_advance(retick_network* network, double duration, double* now);
retick_status retick_network_free(retick_network* network);
typedef struct retick_session retick_session;
typedef struct retick_match { size_t size; retick_bytes game; int64_t end_tick; uint64_t resumed_players; int32_t players; int32_t tick_rate; int32_t prediction_window; int32_t input_delay; int32_t hash_interval; bool lockstep; bool no_input_delay; bool fixed_delay; bool unpaced; bool resync; bool replace_late_inputs; } retick_match;
typedef struct retick_peer { uint64_t id; uint64_t players; const char* name; retick_bytes data; double round_trip; double jitter; double loss; bool is_ready; bool is_interrupted; } retick_peer;
typedef struct retick_session_options { size_t size; const char* game_version; const char* name; retick_replay_writer* replay_writer; void* user; retick_status (*admit)(void* user, const retick_peer* applicant, const retick_bytes* ticket); retick_status (*make_game)(void* user, const retick_match* match, retick_game* game); retick_bytes ticket; retick_bytes token; double timeout; uint64_t wanted_slots; int32_t local_players; int32_t start_with; bool has_no_players; bool lobby; bool send_world; bool migrate_host; bool track_entities; int32_t max_spectators; bool allow_plain_secrets; bool track_corrections; const char* record; double keep_past; } retick_session_options;
retick_status retick_session_host(retick_transport* transport, const retick_game* game, const retick_match* match, const retick_session_options* options, retick_session** session);
retick_status retick_session_join(retick_transport* transport, const retick_game* game, const retick_session_options* options, retick_session** session);
retick_status retick_session_free(retick_session* session);
retick_status retick_session_update(retick_session* session, double now);
retick_status retick_session_send_command(retick_session* session, int32_t player, const retick_type* type, const void* value, size_t size);
retick_status retick_session_send_message(retick_session* session, const uint64_t* to, const retick_type* type, const void* value, size_t size);
retick_status retick_session_send_text(retick_session* session, const uint64_t* to, const char* text);
retick_status retick_session_set_profile(retick_session* session, const char* name, const void* data, size_t size);
retick_status retick_session_set_input_delay(retick_session* session, int32_t ticks);
retick_status retick_session_set_ready(retick_session* session, bool is_ready);
retick_status retick_session_leave(retick_session* session);
retick_status retick_session_set_match(retick_session* session, const retick_game* game, const retick_match* match);
retick_status retick_session_start(retick_session* session);
retick_status retick_session_set_paused(retick_session* session, bool paused);
retick_status retick_session_kick(retick_session* session, uint64_t peer, const char* reason);
typedef int32_t retick_session_state;
enum { RETICK_CONNECTING, RETICK_WAITING, RETICK_DOWNLOADING, RETICK_CATCHING_UP, RETICK_RUNNING, RETICK_CLOSING, RETICK_ENDED };
typedef int32_t retick_end_reason;
enum { RETICK_END_NONE = -1, RETICK_END_FINISHED, RETICK_END_LEFT, RETICK_END_HOST_LEFT, RETICK_END_KICKED, RETICK_END_UNREACHABLE, RETICK_END_TIMED_OUT, RETICK_END_CONNECTION_LOST, RETICK_END_FELL_BEHIND, RETICK_END_DESYNC, RETICK_END_PROTOCOL_ERROR, RETICK_END_OVER_LIMIT, RETICK_END_WRONG_PROTOCOL, RETICK_END_WRONG_VERSION, RETICK_END_WRONG_SCHEMA, RETICK_END_WRONG_INPUT, RETICK_END_WRONG_WORLD, RETICK_END_FULL, RETICK_END_BAD_TOKEN, RETICK_END_REFUSED, RETICK_END_GAME_ERROR, RETICK_END_CUT_OFF, RETICK_END_HOST_REPLACED };
typedef struct retick_session_status { const retick_world* world; const retick_world* previous_world; const retick_world* confirmed_world; const retick_match* match; const char* end_message; const char* desync; retick_bytes token; uint64_t local_peer; uint64_t host_peer; uint64_t local_players; uint64_t rollbacks; uint64_t stalled_frames; double round_trip; double blend; retick_session_state state; retick_end_reason end_reason; bool is_paused; bool all_ready; int32_t input_delay; const char* recording; const char* recording_error; uint64_t received_bytes; uint64_t total_bytes; int64_t ticks_behind; } retick_session_status;
retick_status retick_session_get_status(retick_session* session, const retick_session_status** status);
typedef int32_t retick_notice_kind;
enum { RETICK_NOTICE_STARTED, RETICK_NOTICE_PEER_JOINED, RETICK_NOTICE_PEER_LEFT, RETICK_NOTICE_PEER_REFUSED, RETICK_NOTICE_PLAYERS_JOINED, RETICK_NOTICE_PLAYERS_LEFT, RETICK_NOTICE_INTERRUPTED, RETICK_NOTICE_RESUMED, RETICK_NOTICE_DESYNC_DETECTED, RETICK_NOTICE_DESYNC_EXPLAINED, RETICK_NOTICE_RESYNCED, RETICK_NOTICE_ENDED, RETICK_NOTICE_INPUTS_REPLACED, RETICK_NOTICE_WINDOW_TOO_SHORT, RETICK_NOTICE_PROFILE_CHANGED, RETICK_NOTICE_MATCH_CHANGED, RETICK_NOTICE_PAUSED, RETICK_NOTICE_UNPAUSED, RETICK_NOTICE_FINISHED, RETICK_NOTICE_HOST_CHANGED, RETICK_NOTICE_RECORDED };
typedef struct retick_notice { const char* message; uint64_t peer; uint64_t players; int64_t tick; retick_notice_kind kind; retick_end_reason reason; } retick_notice;
typedef int32_t retick_event_stage;
enum { RETICK_RAISED, RETICK_CONFIRMED, RETICK_CANCELLED, RETICK_CORRECTED };
typedef struct retick_event { const retick_type* type; const void* value; uint64_t id; int64_t tick; } retick_event;
typedef struct retick_message { uint64_t from; retick_bytes bytes; bool is_text; bool is_private; } retick_message;
typedef int32_t retick_entity_change;
enum { RETICK_VANISHED, RETICK_APPEARED, RETICK_REPLACED };
retick_status retick_session_notice(retick_session* session, size_t index, const retick_notice** notice);
retick_status retick_session_event(retick_session* session, retick_event_stage stage, size_t index, const retick_event** event);
retick_status retick_session_message(retick_session* session, size_t index, const retick_message** message);
retick_status retick_session_roster(retick_session* session, size_t index, const retick_peer** peer);
retick_status retick_session_entity_changes(retick_session* session, retick_entity_change change, const retick_entity** entities, size_t* count);
typedef struct retick_correction { const retick_world* before; const retick_world* after; } retick_correction;
retick_status retick_session_correction(retick_session* session, size_t index, retick_correction* correction);
typedef struct retick_view retick_view;
typedef struct retick_view_options { size_t size; const char* field; float correction_half_life; float longest_move; } retick_view_options;
typedef struct retick_view_member { uint32_t id; retick_entity entity; float x, y, z; } retick_view_member;
typedef struct retick_view_frame { const retick_view_member* members; size_t member_count; const uint32_t* removed; size_t removed_count; } retick_view_frame;
retick_status retick_view_new(const retick_filter* filter, const retick_type* place, const retick_view_options* options, retick_view** view);
retick_status retick_view_update(retick_view* view, retick_session* session, float seconds, retick_view_frame* frame);
retick_status retick_view_follow(retick_view* view, const retick_world* previous, const retick_world* current, float blend, retick_view_frame* frame);
retick_status retick_view_free(retick_view* view);
typedef struct retick_instant_replay retick_instant_replay;
typedef struct retick_instant_replay_status { const retick_world* world; const retick_world* previous_world; double blend; bool at_end; } retick_instant_replay_status;
retick_status retick_instant_replay_new(retick_session* session, double seconds, retick_instant_replay** replay);
retick_status retick_instant_replay_update(retick_instant_replay* replay, double now);
retick_status retick_instant_replay_get_status(retick_instant_replay* replay, const retick_instant_replay_status** status);
retick_status retick_instant_replay_event(retick_instant_replay* replay, size_t index, const retick_event** event);
retick_status retick_instant_replay_free(retick_instant_replay* replay);
typedef struct retick_transform { retick_vec2 position; retick_fixed angle; } retick_transform;
typedef struct retick_box { retick_vec2 size; retick_fixed radius; } retick_box;
typedef struct retick_hull { uint32_t length; retick_vec2 corners[8]; } retick_hull;
typedef struct retick_collider_options { retick_fixed friction; retick_fixed restitution; retick_fixed density; uint32_t layer; uint32_t mask; bool sensor; bool one_way; } retick_collider_options;
typedef struct retick_collider { retick_box shape; retick_collider_options options; } retick_collider;
typedef struct retick_part_of { retick_entity body; } retick_part_of;
typedef uint8_t retick_body_type;
enum { RETICK_BODY_DYNAMIC, RETICK_BODY_KINEMATIC, RETICK_BODY_FIXED };
typedef struct retick_body { retick_body_type type; retick_vec2 velocity; retick_fixed spin; retick_fixed damping; retick_fixed spin_damping; retick_fixed gravity_scale; bool fixed_rotation; bool can_sleep; uint16_t still_ticks; uint32_t island; } retick_body;
typedef struct retick_force { retick_vec2 linear; retick_fixed torque; } retick_force;
typedef struct retick_character { retick_fixed max_slope; retick_fixed step_height; retick_fixed snap_distance; bool drops; bool is_in_crowd; bool on_ground; bool on_wall; bool on_ceiling; bool is_crushed; bool is_dropping; retick_entity ground; retick_entity wall; retick_vec2 ground_normal; retick_vec2 wall_normal; retick_transform ground_place; } retick_character;
typedef uint8_t retick_joint_kind;
enum { RETICK_JOINT_DISTANCE, RETICK_JOINT_REVOLUTE, RETICK_JOINT_PRISMATIC, RETICK_JOINT_WELD, RETICK_JOINT_WHEEL };
typedef struct retick_joint_limit { retick_fixed low, high; } retick_joint_limit;
typedef struct retick_joint_motor { retick_fixed speed, max_force; } retick_joint_motor;
typedef struct retick_joint_spring { retick_fixed hertz, damping; } retick_joint_spring;
typedef struct retick_joint_options { retick_joint_limit limit; retick_joint_motor motor; retick_joint_spring spring; bool collide; } retick_joint_options;
typedef struct retick_joint { retick_joint_kind kind; retick_entity a, b; retick_vec2 anchor_a, anchor_b; retick_vec2 axis; retick_fixed angle; retick_fixed rest; retick_joint_options options; float impulses[7]; uint32_t stamp; } retick_joint;
typedef struct retick_outline { const retick_vec2* points; size_t point_count; const retick_collider_options* options; bool closed; } retick_outline;
typedef struct retick_physics_options { size_t size; retick_vec2 gravity; const retick_asset* level; const char* layer; retick_vec2 origin; retick_vec2 cell_size; const uint16_t* tiles; size_t tile_count; int32_t width; const retick_outline* kinds; size_t kind_count; const retick_outline* chains; size_t chain_count; } retick_physics_options;
retick_status retick_physics_new(const retick_physics_options* options, retick_asset** physics);
retick_status retick_physics_step(const retick_asset* physics, retick_world* world, const retick_step* step);
typedef struct retick_contact_began { retick_entity a, b; retick_vec2 point; retick_vec2 normal; retick_fixed impulse; bool is_sensor; } retick_contact_began;
typedef struct retick_contact_ended { retick_entity a, b; bool is_sensor; } retick_contact_ended;
retick_status retick_physics_began(const retick_world* world, const retick_contact_began** contacts, size_t* count);
retick_status retick_physics_ended(const retick_world* world, const retick_contact_ended** contacts, size_t* count);
typedef struct retick_shape { retick_transform at; retick_box box; retick_hull hull; } retick_shape;
typedef struct retick_query_filter { retick_entity ignore; uint32_t mask; bool sensors; bool no_terrain; } retick_query_filter;
typedef struct retick_hit { retick_entity entity; retick_vec2 point; retick_vec2 normal; retick_fixed fraction; } retick_hit;
typedef struct retick_nearest { retick_entity entity; retick_vec2 point; retick_fixed distance; } retick_nearest;
retick_status retick_physics_cast(const retick_asset* physics, const retick_world* world, const retick_shape* shape, retick_vec2 translation, const retick_query_filter* filter, retick_hit* hit);
retick_status retick_physics_overlap(const retick_asset* physics, const retick_world* world, const retick_shape* shape, const retick_query_filter* filter, const retick_entity** entities, size_t* count);
retick_status retick_physics_nearest(const retick_asset* physics, const retick_world* world, retick_vec2 point, retick_fixed max_distance, const retick_query_filter* filter, retick_nearest* nearest);
retick_status retick_physics_mass(const retick_asset* physics, const retick_world* world, retick_entity_argument body, retick_fixed* mass);
retick_status retick_physics_apply_impulse(const retick_asset* physics, retick_world* world, retick_entity_argument body, retick_vec2 impulse, const retick_vec2* point);
retick_status retick_physics_move_and_slide(const retick_asset* physics, retick_world* world, const retick_step* step, retick_entity_argument character, retick_vec2* velocity);
retick_status retick_teleport(retick_world* world, retick_entity_argument entity, retick_transform to);
retick_status retick_joint_between(const retick_world* world, retick_joint_kind kind, retick_entity_argument a, retick_entity_argument b, retick_vec2 anchor, retick_vec2 second, retick_joint* joint);
retick_status retick_physics_cell_at(const retick_asset* physics, retick_vec2 point, retick_cell* cell);
retick_status retick_physics_tile(const retick_asset* physics, const retick_world* world, retick_cell cell, uint16_t* kind);
retick_status retick_physics_set_tile(const retick_asset* physics, retick_world* world, retick_cell cell, uint16_t kind);
typedef struct retick_debug_line { retick_vec2 from, to; uint32_t colour; } retick_debug_line;
retick_status retick_asset_draw(const retick_asset* asset, const retick_world* world, const retick_debug_line** lines, size_t* count);
typedef uint8_t retick_guidance;
enum { RETICK_GUIDANCE_PATH, RETICK_GUIDANCE_FIELD };
typedef uint8_t retick_avoidance;
enum { RETICK_AVOIDANCE_ORCA, RETICK_AVOIDANCE_SEPARATION, RETICK_AVOIDANCE_NONE };
typedef uint8_t retick_agent_status;
enum { RETICK_AGENT_IDLE, RETICK_AGENT_WAITING, RETICK_AGENT_MOVING, RETICK_AGENT_ARRIVED, RETICK_AGENT_UNREACHABLE, RETICK_AGENT_STUCK };
typedef struct retick_agent_memory { uint32_t goal; int32_t last[2]; int16_t aim[2]; int32_t progress; uint16_t slow_ticks, squeeze; } retick_agent_memory;
typedef struct retick_agent { retick_fixed radius; retick_fixed speed; retick_vec2 goal; retick_entity target; retick_fixed reach; retick_guidance guidance; retick_avoidance avoidance; retick_agent_status status; retick_vec2 velocity; retick_agent_memory memory; } retick_agent;
typedef struct retick_navigation_options { size_t size; const retick_asset* level; const char* layer; retick_fixed cell_size; retick_vec2 origin; const uint8_t* costs; size_t cost_count; int32_t width; int32_t nodes_per_tick; } retick_navigation_options;
retick_status retick_navigation_new(const retick_navigation_options* options, retick_asset** navigation);
retick_status retick_navigation_step(const retick_asset* navigation, retick_world* world, const retick_step* step);
retick_status retick_navigation_find_path(const retick_asset* navigation, const retick_world* world, retick_vec2 from, retick_vec2 to, retick_fixed radius, const retick_vec2** points, size_t* count);
retick_status retick_navigation_can_reach(const retick_asset* navigation, const retick_world* world, retick_vec2 from, retick_vec2 to, retick_fixed radius);
retick_status retick_navigation_cost(const retick_asset* navigation, const retick_world* world, retick_vec2 point, uint8_t* cost);
retick_status retick_navigation_set_cost(const retick_asset* navigation, retick_world* world, const retick_shape* shape, uint8_t cost);
retick_status retick_navigation_reset_cost(const retick_asset* navigation, retick_world* world, const retick_shape* shape);
]],
enums = {
status = { [0] = "ok", [1] = "none", [-1] = "error_misuse", [-2] = "error_callback", [-3] = "error_out_of_memory", [-4] = "error_invalid_argument", [-5] = "error_not_found", [-6] = "error_io", [-7] = "error_foreign", [-8] = "error_unsupported", [-9] = "error_truncated", [-10] = "error_corrupt", [-11] = "error_too_large", [-12] = "error_mismatch" },
use = { [0] = "read", [1] = "write", [2] = "with", [3] = "without" },
relation = { [0] = "parent", [1] = "first_child", [2] = "next_sibling" },
load_change = { [0] = "added", [1] = "dropped", [2] = "changed" },
channel = { [0] = "input", [1] = "control", [2] = "transfer" },
transport_event_kind = { [0] = "connected", [1] = "message", [2] = "disconnected" },
session_state = { [0] = "connecting", [1] = "waiting", [2] = "downloading", [3] = "catching_up", [4] = "running", [5] = "closing", [6] = "ended" },
end_reason = { [-1] = "none", [0] = "finished", [1] = "left", [2] = "host_left", [3] = "kicked", [4] = "unreachable", [5] = "timed_out", [6] = "connection_lost", [7] = "fell_behind", [8] = "desync", [9] = "protocol_error", [10] = "over_limit", [11] = "wrong_protocol", [12] = "wrong_version", [13] = "wrong_schema", [14] = "wrong_input", [15] = "wrong_world", [16] = "full", [17] = "bad_token", [18] = "refused", [19] = "game_error", [20] = "cut_off", [21] = "host_replaced" },
notice_kind = { [0] = "started", [1] = "peer_joined", [2] = "peer_left", [3] = "peer_refused", [4] = "players_joined", [5] = "players_left", [6] = "interrupted", [7] = "resumed", [8] = "desync_detected", [9] = "desync_explained", [10] = "resynced", [11] = "ended", [12] = "inputs_replaced", [13] = "window_too_short", [14] = "profile_changed", [15] = "match_changed", [16] = "paused", [17] = "unpaused", [18] = "finished", [19] = "host_changed", [20] = "recorded" },
event_stage = { [0] = "raised", [1] = "confirmed", [2] = "cancelled", [3] = "corrected" },
entity_change = { [0] = "vanished", [1] = "appeared", [2] = "replaced" },
body_type = { [0] = "dynamic", [1] = "kinematic", [2] = "fixed" },
joint_kind = { [0] = "distance", [1] = "revolute", [2] = "prismatic", [3] = "weld", [4] = "wheel" },
guidance = { [0] = "path", [1] = "field" },
avoidance = { [0] = "orca", [1] = "separation", [2] = "none" },
agent_status = { [0] = "idle", [1] = "waiting", [2] = "moving", [3] = "arrived", [4] = "unreachable", [5] = "stuck" },
},
library_types = {
"retick::Cell",
"retick::Button",
"retick::PrefabId",
"retick::Transform",
"retick::Box",
"retick::Hull",
"retick::ColliderOptions",
"retick::Collider",
"retick::PartOf",
"retick::Body",
"retick::Force",
"retick::Character",
"retick::JointLimit",
"retick::JointMotor",
"retick::JointSpring",
"retick::JointOptions",
"retick::Joint",
"retick::ContactBegan",
"retick::ContactEnded",
"retick::Agent::Memory",
"retick::Agent",
},
}
