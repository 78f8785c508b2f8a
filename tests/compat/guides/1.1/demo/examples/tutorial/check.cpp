// Runs the sync test on the game.
#include "game.hpp"

#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>

int main() {
    retick::SyncTest test{make_game(), {.players = 2, .rollback_depth = 8}};
    if (const retick::Result<> result = test.run(240); !result) {
        std::cerr << result.error().message << '\n';
        return 1;
    }
    std::cout << "hash " << hash(test.world()) << '\n';
}
