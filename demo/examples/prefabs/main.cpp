// Prefabs and a table from JSON. Two peers load the folder that is named on the command line, and play.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>

using namespace std::chrono_literals;

int main(int argc, char** argv) {
    auto game = siege::make_game(argc > 1 ? argv[1] : "demo/examples/prefabs/data");
    if (!game) {
        std::cerr << game.error().message << '\n';
        return 1;
    }
    game->input = [](retick::PlayerId player, retick::Tick tick) {
        const bool goes_left = (tick.value / 40 + player.index) % 2 == 0;
        return siege::Input{.move = static_cast<std::int8_t>(goes_left ? -1 : 1), .shoot = true};
    };

    retick::SimulatedNetwork network{1, {.latency = 60ms, .loss = 0.05}};
    auto host_end = network.listen();
    auto client_end = network.connect();
    auto host = retick::Session::host(host_end, *game, {.match = {.end_tick = retick::Tick{900}}});
    auto client = retick::Session::join(client_end, *game);
    while (!host->ending() || !client->ending()) {
        network.advance(16ms);
        host->update(network.now());
        client->update(network.now());
    }

    const retick::World& last = host->confirmed_world();
    const int kills = last.singleton<siege::Score>().kills;
    std::cout << kills << " kills, after " << client->stats().rollbacks << " rollbacks\n";
    return kills > 0 && client->ending()->reason == retick::EndReason::finished &&
                   hash(last) == hash(client->confirmed_world())
               ? 0
               : 1;
}
