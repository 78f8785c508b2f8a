// Four bots meet in a lobby on a bad network, play a match with rollback, and then a rematch.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <deque>
#include <iostream>
#include <map>

namespace brawler {

using namespace std::chrono_literals;
using retick::EventStage;

struct Peer {
    retick::SimulatedTransport transport;
    std::optional<retick::Session> session{};
    Rules rules{};

    std::map<std::uint64_t, Hit> sounds{}; // Those that were started, and not cut off.
    int moved_sounds = 0;
    int hits = 0;
    int grabs = 0;
    std::vector<retick::Hash> results{};

    retick::Game make_game(const retick::MatchSettings& settings) {
        const World world =
            (rules = {}).make_world(retick::from_bytes<std::uint64_t>(settings.game).value_or(0));
        return {.world = world,
                .step = {step, rules},
                .input = [this](retick::PlayerId player, retick::Tick tick) { return play(player, tick); }};
    }

    /// Walks to the middle, swings now and then, and grabs what it passes.
    Input play(retick::PlayerId player, retick::Tick tick) {
        const World& world = session->world();
        int x = 0;
        world.each(rules.fighters, [&](const Fighter& fighter, const Place& place) {
            x = fighter.player == player ? place.x : x;
        });
        for (const auto [weapon, place] : world.each(rules.weapons)) {
            if (std::abs(place.x - x) < reach && !parent_of(world, weapon) && tick.value % 10 == 0) {
                (void)session->send_command(player, Grab{world.get<retick::StableId>(weapon)});
            }
        }
        retick::Random mood{static_cast<std::uint64_t>(tick.value / 7), player.index};
        return {.walk = static_cast<std::int8_t>((x < 150 ? 1 : -1) + mood.between(-2, 2)),
                .swing = mood.below(4) != 0};
    }

    void play_sounds() {
        for (const retick::GameEvent& event : session->events(EventStage::raised)) {
            sounds.emplace(event.id, *event.as<Hit>());
        }
        for (const retick::GameEvent& event : session->events(EventStage::corrected)) {
            sounds.at(event.id) = *event.as<Hit>();
            ++moved_sounds;
        }
        for (const retick::GameEvent& event : session->events(EventStage::cancelled)) {
            sounds.erase(event.id);
        }
    }

    void frame(retick::Time now) {
        session->update(now);
        play_sounds();
        for (const retick::Notice& notice : session->notices()) {
            if (notice.kind == retick::Notice::Kind::finished) {
                hits += session->confirmed_world().singleton<Score>().hits;
                grabs += session->confirmed_world().singleton<Score>().grabs;
                results.push_back(hash(session->confirmed_world()));
            }
        }
    }
};

retick::MatchSettings match_of(std::uint64_t seed) {
    return {.players = 4, .game = retick::to_bytes(seed)};
}

} // namespace brawler

int main() {
    using namespace brawler;
    retick::SimulatedNetwork network{1, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
    std::deque<Peer> peers;
    Peer& host = peers.emplace_back(Peer{network.listen()});
    host.session = *retick::Session::host(host.transport, host.make_game(match_of(1)),
                                          {.match = match_of(1), .lobby = true});
    while (peers.size() < 4) {
        Peer& peer = peers.emplace_back(Peer{network.connect()});
        const auto make_game =
            [&peer](const retick::MatchSettings& settings) -> retick::Result<retick::Game> {
            return peer.make_game(settings);
        };
        peer.session = *retick::Session::join(peer.transport, make_game);
    }

    const auto play_match = [&](std::size_t number) {
        const auto has_finished = [&](const Peer& peer) { return peer.results.size() == number; };
        while (!std::ranges::all_of(peers, has_finished) && network.now() < 5min) {
            network.advance(16ms);
            for (Peer& peer : peers) {
                peer.frame(network.now());
            }
            if (host.session->roster().size() == peers.size() &&
                host.session->state() == retick::SessionState::waiting) {
                (void)host.session->start(); // It fails from the end of a match until the next is set.
            }
        }
    };
    play_match(1);
    const retick::Result<> rematch = host.session->set_match(host.make_game(match_of(2)), match_of(2));
    play_match(2);

    bool is_right = rematch && host.results.size() == 2 && host.grabs > 0;
    for (const Peer& peer : peers) {
        std::cout << peer.hits << " hits, " << peer.sounds.size() << " sounds, " << peer.moved_sounds
                  << " of them moved, " << peer.grabs << " weapons grabbed\n";
        is_right = is_right && peer.results == host.results && std::ssize(peer.sounds) == peer.hits &&
                   peer.moved_sounds > 0;
    }
    return is_right ? 0 : 1;
}
