// Joins a match on this machine with a bot: coins-c PORT
#include "coins.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static retick_status join(uint16_t port) {
    retick_game game;
    retick_world* start;
    retick_transport* enet;
    retick_transport* lossy;
    retick_session* session;
    const retick_conditions bad_line = {.size = sizeof bad_line, .seed = 2, .latency = 0.02, .loss = 0.1};
    TRY(make_coins(&game, &start));
    TRY(retick_enet_connect("127.0.0.1", port, &enet));
    TRY(retick_transport_impair(enet, &bad_line, &lossy));
    TRY(retick_session_join(lossy, &game, NULL, &session));

    const retick_session_status* status;
    const retick_event* event;
    unsigned found = 0;
    do {
        TRY(retick_session_update(session, retick_now()));
        for (size_t i = 0; retick_session_event(session, RETICK_CONFIRMED, i, &event) == RETICK_OK; ++i) {
            ++found;
        }
        TRY(retick_session_get_status(session, &status)); // status->world is the one to draw
        nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
    } while (status->state != RETICK_ENDED);

    if (status->end_reason != RETICK_END_FINISHED) {
        return retick_fail(status->end_message);
    }
    uint64_t hash = 0;
    TRY(retick_hash(status->confirmed_world, &hash));
    printf("%u coins, hash %016" PRIx64 "\n", found, hash);
    retick_session_free(session);
    retick_transport_free(lossy);
    retick_transport_free(enet);
    return retick_world_free(start);
}

int main(int argc, char** argv) {
    char* end = NULL;
    const long port = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (port < 1 || port > UINT16_MAX || *end != '\0') {
        fputs("usage: coins-c PORT\n", stderr);
        return 2;
    }
    if (join((uint16_t)port) != RETICK_OK) {
        fprintf(stderr, "%s\n", retick_error());
        return 1;
    }
    return 0;
}
