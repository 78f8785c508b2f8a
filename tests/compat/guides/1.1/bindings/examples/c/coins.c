#include "coins.h"

#define FIXED(whole) ((retick_fixed)(whole) * ((retick_fixed)1 << 32))
#define VEC2 "retick::Vec2{x:fixed,y:fixed}"

typedef struct {
    int8_t x, y;
} Input;
typedef struct {
    retick_vec2 at;
} Position;
typedef struct {
    uint8_t player;
    retick_list finds; // Where it found each of its coins.
} Runner;

static const retick_type *input_type, *vec2_type, *position_type, *runner_type, *coin_type, *dice_type,
    *found_type;
static const retick_filter *runners, *coins;

static retick_status describe(void) {
    TRY(retick_type_describe("Input{x:i8,y:i8}", sizeof(Input), &input_type));
    TRY(retick_type_describe("Position{at:" VEC2 "}", sizeof(Position), &position_type));
    TRY(retick_type_describe("Runner{player:u8,finds:list<" VEC2 ">}", sizeof(Runner), &runner_type));
    TRY(retick_type_describe("Coin{}", 0, &coin_type));
    TRY(retick_type_describe("Dice{random:retick::Random{seed:u64,stream:u64,draws:u64}}",
                             sizeof(retick_random), &dice_type));
    TRY(retick_type_describe("Found{player:u8}", sizeof(uint8_t), &found_type));
    TRY(retick_type_describe(VEC2, sizeof(retick_vec2), &vec2_type));

    const retick_term runner_terms[] = {{position_type, RETICK_WRITE}, {runner_type, RETICK_WRITE}};
    const retick_term coin_terms[] = {{position_type, RETICK_READ}, {coin_type, RETICK_WITH}};
    TRY(retick_filter_describe(runner_terms, 2, false, &runners));
    return retick_filter_describe(coin_terms, 2, false, &coins);
}

static retick_status spawn(retick_world* world, int64_t x, int64_t y, const retick_type* type,
                           const void* value, size_t size) {
    const Position position = {{FIXED(x), FIXED(y)}};
    retick_entity entity;
    TRY(retick_create(world, &entity));
    TRY(retick_set(world, entity, position_type, &position, sizeof position));
    return retick_set(world, entity, type, value, size);
}

static retick_status scatter_coins(retick_world* world) {
    uint32_t count = 0;
    TRY(retick_world_count(world, coins, &count));
    for (; count < 40; ++count) {
        void* random = NULL;
        int64_t x = 0, y = 0;
        TRY(retick_edit_singleton(world, dice_type, &random));
        TRY(retick_random_between(random, 20, 780, &x));
        TRY(retick_random_between(random, 60, 580, &y));
        TRY(spawn(world, x, y, coin_type, NULL, 0));
    }
    return RETICK_OK;
}

static retick_status pick_up(retick_world* world, const retick_step* step, retick_vec2 at, Runner* runner) {
    retick_loop loop;
    const retick_run* run;
    TRY(retick_loop_begin(world, coins, &loop));
    while (retick_loop_next(loop, &run) == RETICK_OK) {
        const Position* places = run->values[0];
        for (uint32_t i = 0; i < run->count; ++i) {
            const retick_vec2 place = places[run->offsets[i]].at;
            if (retick_vec2_length((retick_vec2){place.x - at.x, place.y - at.y}) < FIXED(24)) {
                retick_entity coin;
                TRY(retick_loop_entity(loop, run->offsets[i], &coin));
                TRY(retick_list_splice(world, &runner->finds, vec2_type, runner->finds.size, 0, &place, 1));
                TRY(retick_destroy(world, coin));
                TRY(retick_step_emit(step, found_type, &runner->player, sizeof runner->player, NULL));
            }
        }
    }
    return RETICK_OK;
}

static retick_fixed clamp(retick_fixed value, int low, int high) {
    return value < FIXED(low) ? FIXED(low) : value > FIXED(high) ? FIXED(high) : value;
}

static retick_status play(void* user, retick_world* world, const retick_step* step) {
    (void)user;
    for (int64_t player = 0; player < step->player_count; ++player) {
        const Runner runner = {.player = (uint8_t)player};
        if (step->joined >> player & 1) {
            TRY(spawn(world, 160 * (player + 1), 300, runner_type, &runner, sizeof runner));
        }
    }
    TRY(scatter_coins(world));

    retick_loop loop;
    const retick_run* run;
    TRY(retick_loop_begin(world, runners, &loop));
    while (retick_loop_next(loop, &run) == RETICK_OK) {
        for (uint32_t i = 0; i < run->count; ++i) {
            retick_vec2* at = &((Position*)run->values[0])[run->offsets[i]].at;
            Runner* runner = &((Runner*)run->values[1])[run->offsets[i]];
            Input input;
            TRY(retick_step_input(step, runner->player, &input, sizeof input));
            const retick_vec2 heading = retick_vec2_normalise((retick_vec2){FIXED(input.x), FIXED(input.y)});
            *at = (retick_vec2){clamp(at->x + heading.x * 4, 20, 780), clamp(at->y + heading.y * 4, 60, 580)};
            TRY(pick_up(world, step, *at, runner));
        }
    }
    return RETICK_OK;
}

static retick_status bot(void* user, int32_t player, int64_t tick, void* input) {
    (void)user;
    *(Input*)input = (Input){(int8_t)((tick / 23 + player) % 3 - 1), (int8_t)((tick / 37 + player) % 3 - 1)};
    return RETICK_OK;
}

retick_status make_coins(retick_game* game, retick_world** world) {
    TRY(describe());
    const retick_filter* filters[] = {runners, coins};
    const retick_world_options options = {.size = sizeof options,
                                          .singletons = &dice_type,
                                          .singleton_count = 1,
                                          .filters = filters,
                                          .filter_count = 2};
    TRY(retick_world_new(&options, world));
    *game = (retick_game){
        .size = sizeof *game, .world = *world, .input_type = input_type, .step = play, .input = bot};
    return RETICK_OK;
}
