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
#define T retick_cell
    LAYOUT(AT(x), AT(y));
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
           AT(stable_ids), AT(physics), AT(navigation));
#undef T
#define T retick_run
    LAYOUT(AT(values), AT(offsets), AT(count), AT(extent));
#undef T
#define T retick_conversion
    LAYOUT(AT(path), AT(from), AT(to), AT(user), AT(convert));
#undef T
#define T retick_load_options
    LAYOUT(AT(size), AT(renames), AT(rename_count), AT(drop_unmatched), AT(conversions),
           AT(conversion_count));
#undef T
#define T retick_file
    LAYOUT(AT(path), AT(bytes));
#undef T
#define T retick_content_options
    LAYOUT(AT(size), AT(files), AT(file_count), AT(prefabs), AT(shape_classes), AT(shape_class_count),
           AT(pixels_per_unit));
#undef T
#define T retick_component
    LAYOUT(AT(type), AT(value));
#undef T
#define T retick_level_object
    LAYOUT(AT(name), AT(entity), AT(position), AT(extent), AT(rotation));
#undef T
#define T retick_step
    LAYOUT(AT(tick), AT(players), AT(joined), AT(left), AT(player_count), AT(tick_rate));
#undef T
#define T retick_game
    LAYOUT(AT(size), AT(world), AT(input_type), AT(user), AT(step), AT(input), AT(predict), AT(commands),
           AT(command_count), AT(assets), AT(asset_count), AT(cull));
#undef T
#define T retick_step_options
    LAYOUT(AT(size), AT(tick_rate));
#undef T
#define T retick_sync_test_options
    LAYOUT(AT(size), AT(give_commands), AT(players), AT(rollback_depth), AT(tick_rate), AT(own_inputs_only));
#undef T
#define T retick_verify_options
    LAYOUT(AT(size), AT(end_tick), AT(players), AT(tick_rate));
#undef T
#define T retick_conditions
    LAYOUT(AT(size), AT(seed), AT(latency), AT(jitter), AT(loss));
#undef T
#define T retick_webrtc_options
    LAYOUT(AT(size), AT(connect_timeout), AT(relay_only));
#undef T
#define T retick_transport_event
    LAYOUT(AT(message), AT(connection), AT(kind), AT(channel));
#undef T
#define T retick_carrier
    LAYOUT(AT(size), AT(user), AT(poll), AT(send), AT(disconnect), AT(flush), AT(address_of), AT(dial),
           AT(release));
#undef T
#define T retick_match
    LAYOUT(AT(size), AT(game), AT(end_tick), AT(resumed_players), AT(players), AT(tick_rate),
           AT(prediction_window), AT(input_delay), AT(hash_interval), AT(lockstep), AT(no_input_delay),
           AT(fixed_delay), AT(unpaced), AT(resync), AT(replace_late_inputs));
#undef T
#define T retick_peer
    LAYOUT(AT(id), AT(players), AT(name), AT(data), AT(round_trip), AT(jitter), AT(loss), AT(is_ready),
           AT(is_interrupted));
#undef T
#define T retick_session_options
    LAYOUT(AT(size), AT(game_version), AT(name), AT(replay_writer), AT(user), AT(admit), AT(make_game),
           AT(ticket), AT(token), AT(timeout), AT(wanted_slots), AT(local_players), AT(start_with),
           AT(has_no_players), AT(lobby), AT(send_world), AT(migrate_host), AT(track_entities),
           AT(max_spectators), AT(allow_plain_secrets), AT(track_corrections), AT(record), AT(keep_past));
#undef T
#define T retick_session_status
    LAYOUT(AT(world), AT(previous_world), AT(confirmed_world), AT(match), AT(end_message), AT(desync),
           AT(token), AT(local_peer), AT(host_peer), AT(local_players), AT(rollbacks), AT(stalled_frames),
           AT(round_trip), AT(blend), AT(state), AT(end_reason), AT(is_paused), AT(all_ready),
           AT(input_delay), AT(recording), AT(recording_error), AT(received_bytes), AT(total_bytes),
           AT(ticks_behind));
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
#define T retick_correction
    LAYOUT(AT(before), AT(after));
#undef T
#define T retick_view_options
    LAYOUT(AT(size), AT(field), AT(correction_half_life), AT(longest_move));
#undef T
#define T retick_view_member
    LAYOUT(AT(id), AT(entity), AT(x), AT(y), AT(z));
#undef T
#define T retick_view_frame
    LAYOUT(AT(members), AT(member_count), AT(removed), AT(removed_count));
#undef T
#define T retick_instant_replay_status
    LAYOUT(AT(world), AT(previous_world), AT(blend), AT(at_end));
#undef T
#define T retick_transform
    LAYOUT(AT(position), AT(angle));
#undef T
#define T retick_box
    LAYOUT(AT(size), AT(radius));
#undef T
#define T retick_hull
    LAYOUT(AT(length), AT(corners));
#undef T
#define T retick_collider_options
    LAYOUT(AT(friction), AT(restitution), AT(density), AT(layer), AT(mask), AT(sensor), AT(one_way));
#undef T
#define T retick_collider
    LAYOUT(AT(shape), AT(options));
#undef T
#define T retick_body
    LAYOUT(AT(type), AT(velocity), AT(spin), AT(damping), AT(spin_damping), AT(gravity_scale),
           AT(fixed_rotation), AT(can_sleep), AT(still_ticks), AT(island));
#undef T
#define T retick_force
    LAYOUT(AT(linear), AT(torque));
#undef T
#define T retick_character
    LAYOUT(AT(max_slope), AT(step_height), AT(snap_distance), AT(drops), AT(is_in_crowd), AT(on_ground),
           AT(on_wall), AT(on_ceiling), AT(is_crushed), AT(is_dropping), AT(ground), AT(wall),
           AT(ground_normal), AT(wall_normal), AT(ground_place));
#undef T
#define T retick_joint_limit
    LAYOUT(AT(low), AT(high));
#undef T
#define T retick_joint_motor
    LAYOUT(AT(speed), AT(max_force));
#undef T
#define T retick_joint_spring
    LAYOUT(AT(hertz), AT(damping));
#undef T
#define T retick_joint_options
    LAYOUT(AT(limit), AT(motor), AT(spring), AT(collide));
#undef T
#define T retick_joint
    LAYOUT(AT(kind), AT(a), AT(b), AT(anchor_a), AT(anchor_b), AT(axis), AT(angle), AT(rest), AT(options),
           AT(impulses), AT(stamp));
#undef T
#define T retick_outline
    LAYOUT(AT(points), AT(point_count), AT(options), AT(closed));
#undef T
#define T retick_physics_options
    LAYOUT(AT(size), AT(gravity), AT(level), AT(layer), AT(origin), AT(cell_size), AT(tiles), AT(tile_count),
           AT(width), AT(kinds), AT(kind_count), AT(chains), AT(chain_count));
#undef T
#define T retick_contact_began
    LAYOUT(AT(a), AT(b), AT(point), AT(normal), AT(impulse), AT(is_sensor));
#undef T
#define T retick_contact_ended
    LAYOUT(AT(a), AT(b), AT(is_sensor));
#undef T
#define T retick_shape
    LAYOUT(AT(at), AT(box), AT(hull));
#undef T
#define T retick_query_filter
    LAYOUT(AT(ignore), AT(mask), AT(sensors), AT(no_terrain));
#undef T
#define T retick_hit
    LAYOUT(AT(entity), AT(point), AT(normal), AT(fraction));
#undef T
#define T retick_nearest
    LAYOUT(AT(entity), AT(point), AT(distance));
#undef T
#define T retick_debug_line
    LAYOUT(AT(from), AT(to), AT(colour));
#undef T
#define T retick_agent_memory
    LAYOUT(AT(goal), AT(last), AT(aim), AT(progress), AT(slow_ticks), AT(squeeze));
#undef T
#define T retick_agent
    LAYOUT(AT(radius), AT(speed), AT(goal), AT(target), AT(reach), AT(guidance), AT(avoidance), AT(status),
           AT(velocity), AT(memory));
#undef T
#define T retick_navigation_options
    LAYOUT(AT(size), AT(level), AT(layer), AT(cell_size), AT(origin), AT(costs), AT(cost_count), AT(width),
           AT(nodes_per_tick));
#undef T
    LAYOUT(-RETICK_ERROR_MISMATCH, RETICK_WITHOUT, RETICK_NEXT_SIBLING, RETICK_LOAD_CHANGED,
           RETICK_CHANNEL_TRANSFER, RETICK_TRANSPORT_DISCONNECTED, RETICK_ENDED, RETICK_END_HOST_REPLACED,
           RETICK_NOTICE_RECORDED, RETICK_CORRECTED, RETICK_REPLACED, RETICK_BODY_FIXED, RETICK_JOINT_WHEEL,
           RETICK_GUIDANCE_FIELD, RETICK_AVOIDANCE_NONE, RETICK_AGENT_STUCK);
}
