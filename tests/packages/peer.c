// A peer of the coins, with an encrypted ticket and a compressed save: peer SAVE hosts, and peer SAVE PORT
// joins.
#include "coins.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static retick_status play(const char* save, uint16_t port) {
    retick_game game;
    retick_world* world;
    retick_transport* enet;
    retick_session* session;
    const retick_match match = {.size = sizeof match, .end_tick = 120};
    // A build without encryption would refuse to send a ticket.
    const retick_session_options options = {.size = sizeof options, .ticket = {"key", 3}};
    TRY(make_coins(&game, &world));
    if (port != 0) {
        TRY(retick_enet_connect("127.0.0.1", port, &enet));
        TRY(retick_session_join(enet, &game, &options, &session));
    } else {
        TRY(retick_enet_listen("127.0.0.1", 0, &enet));
        TRY(retick_enet_port(enet, &port));
        TRY(retick_session_host(enet, &game, &match, NULL, &session));
        printf("port %d\n", port);
        (void)fflush(stdout);
    }
    const retick_session_status* status;
    do {
        TRY(retick_session_update(session, retick_now()));
        TRY(retick_session_get_status(session, &status));
    } while (status->state != RETICK_ENDED);
    if (status->end_reason != RETICK_END_FINISHED) {
        return retick_fail(status->end_message);
    }
    uint64_t hash = 0;
    TRY(retick_save(status->confirmed_world, save));
    TRY(retick_load(world, save, NULL));
    TRY(retick_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
    retick_asset* level;
    return retick_level_load("yard.tmx", NULL, &level);
}

int main(int argc, char** argv) {
    if (argc < 2 || play(argv[1], argc > 2 ? (uint16_t)strtoul(argv[2], NULL, 10) : 0) != RETICK_OK) {
        (void)fprintf(stderr, "%s\n", retick_error());
        return 1;
    }
    return 0;
}
