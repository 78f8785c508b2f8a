// One peer of a match over ENet: `play host PORT` or `play join PORT`.
#include "game.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>
#include <sstream>
#include <thread>

using namespace std::chrono_literals;

int run(retick::Session& session) {
    while (!session.ending()) {
        session.update(std::chrono::steady_clock::now().time_since_epoch());
        for (const retick::Notice& notice : session.notices()) {
            std::cout << notice.message << '\n';
        }
        std::this_thread::sleep_for(8ms); // A real game draws session.world() here.
    }

    const retick::World& world = session.confirmed_world();
    const Score& score = world.singleton<Score>();
    std::cout << score.coins[0] << " to " << score.coins[1] << ", after " << session.stats().rollbacks
              << " rollbacks\nhash " << hash(world) << '\n';
    return session.ending()->reason == retick::EndReason::finished && !session.desync() ? 0 : 1;
}

int main(int argc, char** argv) {
    const std::string_view role = argc == 3 ? argv[1] : "";
    const bool hosting = role == "host";
    std::uint16_t port = 0;
    if ((!hosting && role != "join") || !(std::istringstream{argv[2]} >> port)) {
        std::cerr << "usage: play host|join PORT\n";
        return 2;
    }

    auto enet = hosting ? retick::EnetTransport::listen("127.0.0.1", port)
                        : retick::EnetTransport::connect("127.0.0.1", port);
    if (!enet) {
        std::cerr << enet.error().message << '\n';
        return 1;
    }
    std::cout << "on port " << enet->port() << std::endl;
    retick::ImpairedTransport transport{*enet, 1, {.latency = 30ms, .loss = 0.02}};

    const retick::MatchSettings match{.end_tick = retick::Tick{240}};
    auto session = hosting ? retick::Session::host(transport, make_game(), {.match = match})
                           : retick::Session::join(transport, make_game());
    return run(*session);
}
