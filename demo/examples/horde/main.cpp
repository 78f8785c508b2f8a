// Eight bots with analog sticks play at a round trip of 125 ms. It times one client, which also watches each
// of its deaths again. The arguments are the level's folder, the numbers of enemies and of ticks, and the
// loss in percent.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <deque>
#include <iostream>

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    const auto number = [&](int index, int usual) {
        return argc > index ? static_cast<int>(std::strtol(argv[index], nullptr, 10)) : usual;
    };
    const retick::MatchSettings match{.players = 8, .end_tick = retick::Tick{number(3, 3600)}};
    retick::SimulatedNetwork network{1, {.latency = 62500us, .loss = number(4, 0) / 100.0}};
    std::deque<retick::SimulatedTransport> ends;
    std::vector<retick::Session> peers;
    while (peers.size() < 8) {
        auto game = horde::make_game(argc > 1 ? argv[1] : "demo/examples/horde/data", number(2, 5000));
        if (!game) {
            std::cerr << game.error().message << '\n';
            return 1;
        }
        game->input = [](retick::PlayerId player, retick::Tick tick) {
            const retick::Fixed angle = retick::Fixed{tick.value} / (90 + 7 * player.index) + player.index;
            return horde::Input{rotate(retick::Vec2{1, 0}, angle), rotate(retick::Vec2{1, 0}, -3 * angle),
                                tick.value / 120 % 2 == 0};
        };
        peers.push_back(peers.empty() ? *retick::Session::host(ends.emplace_back(network.listen()), *game,
                                                               {.match = match})
                                      : *retick::Session::join(ends.emplace_back(network.connect()), *game,
                                                               {.local = {.keep_past = 2s}}));
    }

    retick::Session& client = peers.back();
    std::vector<double> times;
    std::optional<retick::InstantReplay> kill_cam;
    int kill_cams = 0;
    for (; (client.ending() == nullptr || peers[0].ending() == nullptr) && network.now() < 1h;
         network.advance(16667us)) {
        for (retick::Session& peer : std::span{peers}.first(7)) {
            peer.update(network.now());
        }
        const auto start = std::chrono::steady_clock::now();
        client.update(network.now());
        if (client.state() == retick::SessionState::running) {
            times.push_back(
                std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count());
        }
        for (const retick::GameEvent& event : client.events(retick::EventStage::confirmed)) {
            if (client.local_players().contains(event.as<horde::Death>()->player)) {
                kill_cam = *client.instant_replay(1s);
                ++kill_cams;
            }
        }
        if (kill_cam && !kill_cam->at_end()) {
            kill_cam->update(network.now());
        }
    }

    const retick::World& last = client.confirmed_world();
    const auto& siege = last.singleton<horde::Siege>();
    std::sort(times.begin(), times.end());
    std::cout << siege.kills << " kills, " << siege.deaths << " deaths and " << kill_cams
              << " kill-cams. A client's update takes " << times.at(times.size() / 2) << " ms, "
              << times.at(times.size() * 99 / 100) << " at the 99th percentile and " << times.back()
              << " at worst\n";
    return last.tick() == match.end_tick && hash(last) == hash(peers[0].confirmed_world()) && siege.kills > 0
               ? 0
               : 1;
}
