// Two bots run to and fro for half a minute on a bad network. The level's folder is named on the command
// line.
#include "game.hpp"

#include <retick/core/reflection.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    auto game = platformer::make_game(argc > 1 ? argv[1] : "demo/examples/platformer/data");
    if (!game) {
        std::cerr << game.error().message << '\n';
        return 1;
    }
    game->input = [](retick::PlayerId player, retick::Tick tick) {
        return platformer::Input{.run = static_cast<std::int8_t>(tick.value % 900 < 520 ? 1 : -1),
                                 .jump = tick.value % (50 + 23 * player.index) < 10};
    };
    retick::SimulatedNetwork network{1, {.latency = 60ms, .jitter = 15ms, .loss = 0.1}};
    std::array ends{network.listen(), network.connect()};
    auto host =
        *retick::Session::host(ends[0], *game, {.match = {.players = 2, .end_tick = retick::Tick{1800}}});
    auto guest = *retick::Session::join(ends[1], *game);
    for (; (host.ending() == nullptr || guest.ending() == nullptr) && network.now() < 2min;
         network.advance(16ms)) {
        host.update(network.now());
        guest.update(network.now());
    }

    const retick::World& last = guest.confirmed_world();
    const auto coins_left = entities_with(last, {find_component(last.schema(), "Coin")->id}).size();
    std::cout << coins_left << " of 8 coins are left, after " << guest.stats().rollbacks << " rollbacks\n";
    const bool is_in_sync = last.tick() == retick::Tick{1800} && hash(last) == hash(host.confirmed_world());
    return is_in_sync && coins_left < 6 ? 0 : 1;
}
