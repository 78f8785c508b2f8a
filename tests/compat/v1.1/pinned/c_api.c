// The binary interface of libretick on a 64-bit platform: where each field lies, the last value of each
// enumeration, and a match that uses them.
#include <retick/retick.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define AT(field) offsetof(T, field)
#define LAYOUT(...) print_numbers((size_t[]){__VA_ARGS__}, sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t))

static void print_numbers(const size_t* numbers, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        printf("%u%c", (unsigned)numbers[i], i + 1 < count ? ' ' : '\n');
    }
}

static void print_layouts(void) {
#define T retick_vec2
    LAYOUT(AT(x), AT(y));
#undef T
#define T retick_vec3
    LAYOUT(AT(x), AT(y), AT(z));
#undef T
#define T retick_random
    LAYOUT(AT(seed), AT(stream), AT(draws));
#undef T
#define T retick_entity
    LAYOUT(AT(index), AT(generation));
#undef T
#define T retick_list
    LAYOUT(AT(size), AT(block));
#undef T
#define T retick_bytes
    LAYOUT(AT(data), AT(size));
#undef T
#define T retick_term
    LAYOUT(AT(type), AT(use));
#undef T
#define T retick_world_options
    LAYOUT(AT(size), AT(components), AT(component_count), AT(singletons), AT(singleton_count), AT(filters),
           AT(filter_count), AT(max_list_bytes), AT(max_entities), AT(packed_pools), AT(hierarchy),
           AT(stable_ids));
#undef T
#define T retick_run
    LAYOUT(AT(values), AT(offsets), AT(count), AT(extent));
#undef T
#define T retick_load_options
    LAYOUT(AT(size), AT(renames), AT(rename_count), AT(drop_unmatched));
#undef T
#define T retick_step
    LAYOUT(AT(tick), AT(players), AT(joined), AT(left), AT(player_count), AT(tick_rate));
#undef T
#define T retick_game
    LAYOUT(AT(size), AT(world), AT(input_type), AT(user), AT(step), AT(input), AT(predict), AT(commands),
           AT(command_count));
#undef T
#define T retick_step_options
    LAYOUT(AT(size), AT(tick_rate));
#undef T
#define T retick_sync_test_options
    LAYOUT(AT(size), AT(give_commands), AT(players), AT(rollback_depth), AT(tick_rate));
#undef T
#define T retick_conditions
    LAYOUT(AT(size), AT(seed), AT(latency), AT(jitter), AT(loss));
#undef T
#define T retick_webrtc_options
    LAYOUT(AT(size), AT(connect_timeout), AT(relay_only));
#undef T
#define T retick_match
    LAYOUT(AT(size), AT(game), AT(end_tick), AT(resumed_players), AT(players), AT(tick_rate),
           AT(prediction_window), AT(input_delay), AT(hash_interval), AT(resync), AT(paced),
           AT(replace_late_inputs), AT(adaptive_delay));
#undef T
#define T retick_peer
    LAYOUT(AT(id), AT(players), AT(name), AT(data));
#undef T
#define T retick_session_options
    LAYOUT(AT(size), AT(game_version), AT(name), AT(replay_writer), AT(user), AT(admit), AT(make_game),
           AT(ticket), AT(token), AT(timeout), AT(wanted_slots), AT(local_players), AT(start_with),
           AT(has_no_players), AT(lobby), AT(send_world), AT(migrate_host), AT(track_entities));
#undef T
#define T retick_session_status
    LAYOUT(AT(world), AT(previous_world), AT(confirmed_world), AT(match), AT(end_message), AT(desync),
           AT(token), AT(local_peer), AT(host_peer), AT(local_players), AT(rollbacks), AT(stalled_frames),
           AT(round_trip), AT(blend), AT(state), AT(end_reason), AT(is_paused));
#undef T
#define T retick_notice
    LAYOUT(AT(message), AT(peer), AT(players), AT(tick), AT(kind), AT(reason));
#undef T
#define T retick_event
    LAYOUT(AT(type), AT(value), AT(id), AT(tick));
#undef T
#define T retick_message
    LAYOUT(AT(from), AT(bytes), AT(is_text), AT(is_private));
#undef T
    LAYOUT(-RETICK_ERROR_MISMATCH, RETICK_WITHOUT, RETICK_NEXT_SIBLING, -RETICK_HOST, RETICK_ENDED,
           RETICK_END_HOST_REPLACED, RETICK_NOTICE_HOST_CHANGED, RETICK_CORRECTED, RETICK_REPLACED);
}

static bool check(retick_status status) {
    if (status < 0) {
        puts(retick_error());
        exit(1);
    }
    return status == RETICK_OK;
}

static const retick_type* spot;
static const retick_filter* spots;

static retick_status step(void* user, retick_world* world, const retick_step* context) {
    (void)user;
    int8_t push;
    retick_entity made;
    check(retick_step_input(context, 1, &push, sizeof push));
    check(retick_create(world, &made));
    check(retick_set(world, made, spot, &(retick_vec2){push * RETICK_PI, 1}, sizeof(retick_vec2)));

    retick_loop loop;
    const retick_run* run;
    check(retick_loop_begin(world, spots, &loop));
    while (check(retick_loop_next(loop, &run))) {
        for (uint32_t i = 0; i < run->count; ++i) {
            retick_vec2* const at = (retick_vec2*)run->values[0] + run->offsets[i];
            *at = retick_vec2_rotate(*at, RETICK_PI / 7);
        }
    }
    return RETICK_OK;
}

static retick_status read_input(void* user, int32_t player, int64_t tick, void* input) {
    (void)user;
    *(int8_t*)input = (int8_t)(player + tick / 5 % 4);
    return RETICK_OK;
}

int main(void) {
    print_layouts();

    retick_world* world;
    retick_game game = {.size = sizeof game, .step = step, .input = read_input};
    check(retick_type_describe("Pad{push:i8}", 1, &game.input_type));
    check(retick_type_describe("Spot{x:fixed,y:fixed}", sizeof(retick_vec2), &spot));
    check(retick_filter_describe(&(retick_term){spot, RETICK_WRITE}, 1, false, &spots));
    const retick_world_options options = {.size = sizeof options, .filters = &spots, .filter_count = 1};
    check(retick_world_new(&options, &world));
    game.world = world;
    check(retick_sync_test(&game, 20, NULL));

    retick_network* network;
    retick_transport* ends[2];
    retick_session* sessions[2];
    retick_match match;
    check(retick_network_new(&(retick_conditions){.size = sizeof(retick_conditions), .latency = 0.05},
                             &network));
    check(retick_network_endpoint(network, true, &ends[0]));
    check(retick_network_endpoint(network, false, &ends[1]));
    check(retick_match_defaults(&match, sizeof match));
    match.end_tick = 60;
    check(retick_session_host(ends[0], &game, &match, NULL, &sessions[0]));
    check(retick_session_join(ends[1], &game, NULL, &sessions[1]));
    for (int turn = 0; turn < 600; ++turn) {
        double now;
        check(retick_network_advance(network, 0.008, &now));
        check(retick_session_update(sessions[turn % 2], now));
    }
    for (int i = 0; i < 2; ++i) {
        const retick_session_status* status;
        uint64_t hash;
        check(retick_session_get_status(sessions[i], &status));
        check(retick_hash(status->confirmed_world, &hash));
        printf("%d %016" PRIx64 "\n", status->end_reason == RETICK_END_FINISHED, hash);
        check(retick_session_free(sessions[i]));
        check(retick_transport_free(ends[i]));
    }
    check(retick_network_free(network));
    check(retick_world_free(world));
    return 0;
}
