// Four bots play for a minute on a bad network.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <iostream>

namespace football {

/// Runs to behind the ball, and kicks it towards the other goal. The teams take turns to be tired.
Input bot(const World& world, retick::PlayerId player, retick::Tick tick) {
    const Vec2 ball = world.get<Transform>(world.singleton<Pitch>().ball).position;
    const Vec2 aim = normalise(Vec2{player.index % 2 == 0 ? 16 : -16, 0} - ball);
    for (const auto [entity, own, place] :
         world.each(world.schema().filter<const Footballer, const Transform>())) {
        if (own.player == player) {
            const Vec2 way = ball - place.position;
            const Fixed effort = (tick.value / 600 + player.index) % 2 == 0 ? 1 : 0.2_fx;
            return {normalise(way - aim * 0.9_fx) * effort,
                    dot(normalise(way), aim) > 0.7_fx && tick.value % 4 == 0};
        }
    }
    return {};
}

} // namespace football

int main() {
    using namespace std::chrono_literals;
    retick::SimulatedNetwork network{1, {.latency = 60ms, .jitter = 15ms, .loss = 0.1}};
    std::array ends{network.listen(), network.connect(), network.connect(), network.connect()};
    std::vector<retick::Session> peers;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        retick::Game game = football::make_game();
        game.input = [&peers, i](retick::PlayerId player, retick::Tick tick) {
            return football::bot(peers[i].world(), player, tick);
        };
        peers.push_back(i == 0 ? *retick::Session::host(
                                     ends[i], game, {.match = {.players = 4, .end_tick = retick::Tick{3600}}})
                               : *retick::Session::join(ends[i], game));
    }
    for (; network.now() < 80s; network.advance(16ms)) {
        for (retick::Session& peer : peers) {
            peer.update(network.now());
        }
    }

    const retick::World& last = peers[0].confirmed_world();
    const auto [left, right] = last.singleton<football::Pitch>().score;
    std::cout << left << " : " << right << ", after " << peers[1].stats().rollbacks << " rollbacks\n";
    const auto agrees = [&](const retick::Session& peer) {
        return hash(peer.confirmed_world()) == hash(last);
    };
    return std::ranges::all_of(peers, agrees) && last.tick() == retick::Tick{3600} && left + right > 0 ? 0
                                                                                                       : 1;
}
