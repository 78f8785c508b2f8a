// Hosts four bots on a free port, and saves the world that they end with: coins-cpp SAVE
#include "coins.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <iostream>
#include <thread>

using namespace std::chrono_literals;

int main(int argc, char** argv) {
    auto enet = retick::EnetTransport::listen("127.0.0.1", 0);
    if (argc != 2 || !enet) {
        std::cerr << (enet ? "usage: coins-cpp SAVE" : enet.error().message) << '\n';
        return 2;
    }
    std::cout << "port " << enet->port() << std::endl;
    retick::ImpairedTransport lossy{*enet, 1, {.latency = 20ms, .loss = 0.1}};
    const retick::Game game = coins::make_game();
    auto session =
        retick::Session::host(lossy, game, {.match = {.players = 4, .end_tick = retick::Tick{300}}});
    std::size_t found = 0;
    while (session->state() != retick::SessionState::ended) {
        session->update(std::chrono::steady_clock::now().time_since_epoch());
        found += session->events(retick::EventStage::confirmed).size();
        std::this_thread::sleep_for(4ms);
    }
    const retick::World& world = session->confirmed_world();
    std::cout << found << " coins, hash " << to_string(retick::hash(world)) << '\n';
    return session->ending()->reason == retick::EndReason::finished && retick::save_world(argv[1], world) ? 0
                                                                                                          : 1;
}
