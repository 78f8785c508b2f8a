// loop.cpp, in C.
#include <retick/retick.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    int64_t x, y;
} Pair;

static bool check(retick_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", retick_error());
        exit(1);
    }
    return status == RETICK_OK;
}

static void add(Pair* restrict positions, const Pair* restrict velocities, const retick_run* run) {
    if (run->extent == run->count) {
        for (uint32_t i = 0; i < run->count; ++i) {
            positions[i].x += velocities[i].x;
            positions[i].y += velocities[i].y;
        }
        return;
    }
    for (uint32_t i = 0; i < run->count; ++i) {
        positions[run->offsets[i]].x += velocities[run->offsets[i]].x;
        positions[run->offsets[i]].y += velocities[run->offsets[i]].y;
    }
}

static double best_round(retick_world* world, const retick_filter* movers) {
    double best = 1e18;
    for (int round = 0; round < 10; ++round) {
        const clock_t start = clock();
        for (int i = 0; i < 200; ++i) {
            retick_loop loop;
            const retick_run* run;
            check(retick_loop_begin(world, movers, &loop));
            while (check(retick_loop_next(loop, &run))) {
                add(run->values[0], run->values[1], run);
            }
        }
        const double taken = (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC;
        best = taken < best ? taken : best;
    }
    return best;
}

int main(void) {
    retick_term terms[] = {{NULL, RETICK_WRITE}, {NULL, RETICK_READ}};
    const retick_filter* movers;
    check(retick_type_describe("Position{x:i64,y:i64}", sizeof(Pair), &terms[0].type));
    check(retick_type_describe("Velocity{x:i64,y:i64}", sizeof(Pair), &terms[1].type));
    check(retick_filter_describe(terms, 2, false, &movers));
    const retick_world_options options = {
        .size = sizeof options, .filters = &movers, .filter_count = 1, .max_entities = 100000};
    for (int moving = 4; moving >= 3; --moving) {
        retick_world* world;
        check(retick_world_new(&options, &world));
        for (int i = 0; i < 100000; ++i) {
            retick_entity entity;
            check(retick_create(world, &entity));
            check(retick_set(world, entity, terms[0].type, &(Pair){0, 0}, sizeof(Pair)));
            if (i % 4 < moving) {
                check(retick_set(world, entity, terms[1].type, &(Pair){i, 1}, sizeof(Pair)));
            }
        }
        const double best = best_round(world, movers);
        uint64_t hash;
        check(retick_hash(world, &hash));
        printf("%.2f %016" PRIx64 "\n", best / 200 / (25000 * moving), hash);
        check(retick_world_free(world));
    }
    // An error unwinds inside the library, on every platform.
    return retick_world_new(NULL, NULL) == RETICK_ERROR_MISUSE ? 0 : 1;
}
