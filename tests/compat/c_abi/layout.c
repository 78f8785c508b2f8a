// The binary interface of libretick on a 64-bit platform: where each field lies, and the last value of
// each enumeration.
#include <retick/retick.h>

#include <stdio.h>

#define AT(field) offsetof(T, field)
#define LAYOUT(...) print_numbers((size_t[]){__VA_ARGS__}, sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t))

static void print_numbers(const size_t* numbers, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        printf("%u%c", (unsigned)numbers[i], i + 1 < count ? ' ' : '\n');
    }
}

int main(void) {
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
    LAYOUT(AT(size), AT(give_commands), AT(players), AT(rollback_depth), AT(tick_rate), AT(own_inputs_only));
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
           AT(has_no_players), AT(lobby), AT(send_world), AT(migrate_host), AT(track_entities),
           AT(max_spectators), AT(allow_plain_secrets));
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
