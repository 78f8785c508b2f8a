#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Retick
{
    // The functions of retick.h.
    internal static unsafe partial class Native
    {
        const string Library = "retick";
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library)] public static extern IntPtr retick_error();
        [DllImport(Library)] public static extern int retick_fail([MarshalAs(Utf8)] string? message);
        [DllImport(Library)]
        public static extern int retick_type_describe([MarshalAs(Utf8)] string? signature, nuint size, IntPtr* type);
        [DllImport(Library)]
        public static extern int retick_filter_describe(Term* terms, nuint count, byte isGroup, IntPtr* filter);
        [DllImport(Library)] public static extern int retick_world_new(WorldOptions* options, IntPtr* world);
        [DllImport(Library)] public static extern int retick_world_clone(IntPtr source, IntPtr* world);
        [DllImport(Library)] public static extern int retick_world_assign(IntPtr world, IntPtr source);
        [DllImport(Library)] public static extern int retick_world_free(IntPtr world);
        [DllImport(Library)] public static extern int retick_world_tick(IntPtr world, long* tick);
        [DllImport(Library)] public static extern int retick_world_set_tick(IntPtr world, long tick);
        [DllImport(Library)] public static extern int retick_world_count(IntPtr world, IntPtr filter, uint* count);
        [DllImport(Library)] public static extern int retick_create(IntPtr world, Entity* entity);
        [DllImport(Library)] public static extern int retick_destroy(IntPtr world, Entity entity);
        [DllImport(Library)] public static extern int retick_has(IntPtr world, Entity entity, IntPtr type);
        [DllImport(Library)]
        public static extern int retick_set(IntPtr world, Entity entity, IntPtr type, void* value, nuint size);
        [DllImport(Library)] public static extern int retick_remove(IntPtr world, Entity entity, IntPtr type);
        [DllImport(Library)]
        public static extern int retick_read(IntPtr world, Entity entity, IntPtr type, void** value);
        [DllImport(Library)]
        public static extern int retick_edit(IntPtr world, Entity entity, IntPtr type, void** value);
        [DllImport(Library)] public static extern int retick_read_singleton(IntPtr world, IntPtr type, void** value);
        [DllImport(Library)] public static extern int retick_edit_singleton(IntPtr world, IntPtr type, void** value);
        [DllImport(Library)] public static extern int retick_loop_begin(IntPtr world, IntPtr filter, ulong* loop);
        [DllImport(Library)]
        public static extern int retick_loop_begin_reading(IntPtr world, IntPtr filter, ulong* loop);
        [DllImport(Library)] public static extern int retick_loop_next(ulong loop, Run** run);
        [DllImport(Library)] public static extern int retick_loop_entity(ulong loop, uint offset, Entity* entity);
        [DllImport(Library)] public static extern int retick_loop_end(ulong loop);
        [DllImport(Library)]
        public static extern int retick_list_read(IntPtr world, void* list, IntPtr element, void** elements);
        [DllImport(Library)]
        public static extern int retick_list_edit(
            IntPtr world, void* list, IntPtr element, nuint first, nuint count, void** elements);
        [DllImport(Library)]
        public static extern int retick_list_splice(
            IntPtr world, void* list, IntPtr element, nuint position, nuint removed, void* values, nuint added);
        [DllImport(Library)] public static extern int retick_set_parent(IntPtr world, Entity child, Entity parent);
        [DllImport(Library)]
        public static extern int retick_relative(IntPtr world, Entity entity, int relation, Entity* relative);
        [DllImport(Library)] public static extern int retick_destroy_subtree(IntPtr world, Entity root);
        [DllImport(Library)]
        public static extern int retick_assign_stable_id(IntPtr world, Entity entity, ulong* key, ulong* id);
        [DllImport(Library)] public static extern int retick_find_entity(IntPtr world, ulong id, Entity* entity);
        [DllImport(Library)] public static extern long retick_fixed_from_double(double value);
        [DllImport(Library)] public static extern long retick_mul(long a, long b);
        [DllImport(Library)] public static extern long retick_mul_div(long a, long b, long c);
        [DllImport(Library)] public static extern long retick_div(long a, long b);
        [DllImport(Library)] public static extern long retick_mod(long a, long b);
        [DllImport(Library)] public static extern long retick_abs(long x);
        [DllImport(Library)] public static extern long retick_ceil(long x);
        [DllImport(Library)] public static extern long retick_round(long x);
        [DllImport(Library)] public static extern long retick_lerp(long a, long b, long t);
        [DllImport(Library)] public static extern long retick_sqrt(long x);
        [DllImport(Library)] public static extern long retick_sin(long angle);
        [DllImport(Library)] public static extern long retick_cos(long angle);
        [DllImport(Library)] public static extern long retick_tan(long angle);
        [DllImport(Library)] public static extern long retick_asin(long x);
        [DllImport(Library)] public static extern long retick_acos(long x);
        [DllImport(Library)] public static extern long retick_atan2(long y, long x);
        [DllImport(Library)] public static extern long retick_exp(long x);
        [DllImport(Library)] public static extern long retick_log(long x);
        [DllImport(Library)] public static extern long retick_pow(long @base, long exponent);
        [DllImport(Library)] public static extern long retick_vec2_dot(Vec2 a, Vec2 b);
        [DllImport(Library)] public static extern long retick_vec2_cross(Vec2 a, Vec2 b);
        [DllImport(Library)] public static extern long retick_vec2_length(Vec2 v);
        [DllImport(Library)] public static extern Vec2 retick_vec2_normalise(Vec2 v);
        [DllImport(Library)] public static extern Vec2 retick_vec2_rotate(Vec2 v, long angle);
        [DllImport(Library)] public static extern long retick_vec3_dot(Vec3 a, Vec3 b);
        [DllImport(Library)] public static extern Vec3 retick_vec3_cross(Vec3 a, Vec3 b);
        [DllImport(Library)] public static extern long retick_vec3_length(Vec3 v);
        [DllImport(Library)] public static extern Vec3 retick_vec3_normalise(Vec3 v);
        [DllImport(Library)] public static extern int retick_parse_fixed([MarshalAs(Utf8)] string? text, long* value);
        [DllImport(Library)] public static extern int retick_random_next(WorldRandom* random, ulong* bits);
        [DllImport(Library)]
        public static extern int retick_random_between(WorldRandom* random, long low, long high, long* drawn);
        [DllImport(Library)] public static extern int retick_hash(IntPtr world, ulong* hash);
        [DllImport(Library)] public static extern int retick_hash_bytes(void* bytes, nuint size, ulong* hash);
        [DllImport(Library)] public static extern int retick_diff(IntPtr first, IntPtr second, IntPtr* text);
        [DllImport(Library)] public static extern int retick_history_new(uint slots, IntPtr* history);
        [DllImport(Library)] public static extern int retick_history_save(IntPtr history, IntPtr world);
        [DllImport(Library)] public static extern int retick_history_restore(IntPtr history, long tick, IntPtr world);
        [DllImport(Library)] public static extern int retick_history_free(IntPtr history);
        [DllImport(Library)] public static extern int retick_save(IntPtr world, [MarshalAs(Utf8)] string? path);
        [DllImport(Library)]
        public static extern int retick_load(IntPtr world, [MarshalAs(Utf8)] string? path, LoadOptions* options);
        [DllImport(Library)] public static extern int retick_save_bytes(IntPtr world, Bytes* bytes);
        [DllImport(Library)]
        public static extern int retick_load_bytes(IntPtr world, void* bytes, nuint size, LoadOptions* options);
        [DllImport(Library)]
        public static extern int retick_step_input(Step* step, int player, void* input, nuint size);
        [DllImport(Library)]
        public static extern int retick_step_command(Step* step, int player, nuint index, Bytes* command);
        [DllImport(Library)]
        public static extern int retick_command_read(Bytes command, IntPtr type, void* value, nuint size);
        [DllImport(Library)]
        public static extern int retick_step_emit(Step* step, IntPtr type, void* value, nuint size, ulong* key);
        [DllImport(Library)] public static extern int retick_step_finish(Step* step);
        [DllImport(Library)] public static extern int retick_inputs_new(IntPtr inputType, int players, IntPtr* inputs);
        [DllImport(Library)]
        public static extern int retick_inputs_set(IntPtr inputs, int player, void* input, nuint size);
        [DllImport(Library)]
        public static extern int retick_inputs_add_command(
            IntPtr inputs, int player, IntPtr type, void* value, nuint size);
        [DllImport(Library)] public static extern int retick_inputs_next_tick(IntPtr inputs);
        [DllImport(Library)] public static extern int retick_inputs_free(IntPtr inputs);
        [DllImport(Library)]
        public static extern int retick_game_step(Game* game, IntPtr world, IntPtr inputs, StepOptions* options);
        [DllImport(Library)]
        public static extern int retick_sync_test(Game* game, long ticks, SyncTestOptions* options);
        [DllImport(Library)]
        public static extern int retick_replay_writer_new(
            [MarshalAs(Utf8)] string? path, IntPtr inputType, int tickRate, IntPtr* writer);
        [DllImport(Library)] public static extern int retick_replay_writer_start(IntPtr writer, IntPtr world);
        [DllImport(Library)]
        public static extern int retick_replay_writer_record(IntPtr writer, IntPtr inputs, IntPtr world);
        [DllImport(Library)] public static extern int retick_replay_writer_free(IntPtr writer);
        [DllImport(Library)]
        public static extern int retick_replay_player_new([MarshalAs(Utf8)] string? path, Game* game, IntPtr* player);
        [DllImport(Library)]
        public static extern int retick_replay_player_ticks(IntPtr player, long* first, long* last);
        [DllImport(Library)] public static extern int retick_replay_player_world(IntPtr player, IntPtr* world);
        [DllImport(Library)] public static extern int retick_replay_player_step(IntPtr player);
        [DllImport(Library)] public static extern int retick_replay_player_seek(IntPtr player, long tick);
        [DllImport(Library)] public static extern int retick_replay_player_free(IntPtr player);
        [DllImport(Library)]
        public static extern int retick_enet_listen([MarshalAs(Utf8)] string? address, ushort port, IntPtr* transport);
        [DllImport(Library)]
        public static extern int retick_enet_connect([MarshalAs(Utf8)] string? host, ushort port, IntPtr* transport);
        [DllImport(Library)] public static extern int retick_enet_port(IntPtr transport, ushort* port);
        [DllImport(Library)]
        public static extern int retick_webrtc_host(
            [MarshalAs(Utf8)] string? rooms, WebRtcOptions* options, IntPtr* transport);
        [DllImport(Library)]
        public static extern int retick_webrtc_join(
            [MarshalAs(Utf8)] string? rooms, [MarshalAs(Utf8)] string? code, WebRtcOptions* options, IntPtr* transport);
        [DllImport(Library)] public static extern int retick_webrtc_room_code(IntPtr transport, IntPtr* code);
        [DllImport(Library)]
        public static extern int retick_transport_encrypt(
            IntPtr inner, byte isHost, [MarshalAs(Utf8)] string? key, IntPtr* transport);
        [DllImport(Library)]
        public static extern int retick_transport_impair(IntPtr inner, Conditions* conditions, IntPtr* transport);
        [DllImport(Library)] public static extern int retick_transport_free(IntPtr transport);
        [DllImport(Library)] public static extern int retick_network_new(Conditions* conditions, IntPtr* network);
        [DllImport(Library)]
        public static extern int retick_network_endpoint(IntPtr network, byte isHost, IntPtr* transport);
        [DllImport(Library)]
        public static extern int retick_network_advance(IntPtr network, double duration, double* now);
        [DllImport(Library)] public static extern int retick_network_free(IntPtr network);
        [DllImport(Library)] public static extern int retick_match_defaults(Match* match, nuint size);
        [DllImport(Library)]
        public static extern int retick_session_host(
            IntPtr transport, Game* game, Match* match, SessionOptions* options, IntPtr* session);
        [DllImport(Library)]
        public static extern int retick_session_join(
            IntPtr transport, Game* game, SessionOptions* options, IntPtr* session);
        [DllImport(Library)] public static extern int retick_session_free(IntPtr session);
        [DllImport(Library)] public static extern int retick_session_update(IntPtr session, double now);
        [DllImport(Library)] public static extern int retick_session_get_status(IntPtr session, Status** status);
        [DllImport(Library)]
        public static extern int retick_session_notice(IntPtr session, nuint index, Notice** notice);
        [DllImport(Library)]
        public static extern int retick_session_event(IntPtr session, int stage, nuint index, Event** @event);
        [DllImport(Library)]
        public static extern int retick_session_message(IntPtr session, nuint index, Message** message);
        [DllImport(Library)] public static extern int retick_session_roster(IntPtr session, nuint index, Peer** peer);
        [DllImport(Library)]
        public static extern int retick_session_entity_changes(
            IntPtr session, int change, Entity** entities, nuint* count);
        [DllImport(Library)]
        public static extern int retick_session_send_command(
            IntPtr session, int player, IntPtr type, void* value, nuint size);
        [DllImport(Library)]
        public static extern int retick_session_send_message(
            IntPtr session, ulong* to, IntPtr type, void* value, nuint size);
        [DllImport(Library)]
        public static extern int retick_session_send_text(IntPtr session, ulong* to, [MarshalAs(Utf8)] string? text);
        [DllImport(Library)]
        public static extern int retick_session_set_profile(
            IntPtr session, [MarshalAs(Utf8)] string? name, void* data, nuint size);
        [DllImport(Library)] public static extern int retick_session_set_input_delay(IntPtr session, int ticks);
        [DllImport(Library)] public static extern int retick_session_leave(IntPtr session);
        [DllImport(Library)]
        public static extern int retick_session_set_match(IntPtr session, Game* game, Match* match);
        [DllImport(Library)] public static extern int retick_session_start(IntPtr session);
        [DllImport(Library)] public static extern int retick_session_set_paused(IntPtr session, byte paused);
        [DllImport(Library)]
        public static extern int retick_session_kick(IntPtr session, ulong peer, [MarshalAs(Utf8)] string? reason);
    }
}
