// Four bots meet in a lobby on a bad network, play a match with rollback, watch its end again, and
// play a rematch.
#include "game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/replay.hpp>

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
    World start = rules.make_world(1);
    std::optional<retick::InstantReplay> kill_cam{};

    std::map<std::uint64_t, Hit> sounds{}; // Those that were started, and not cut off.
    int moved_sounds = 0;
    int hits = 0;
    int hits_replayed = 0;
    int grabs = 0;
    std::vector<retick::Hash> results{};

    retick::Game make_game() {
        return {.world = start,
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
                const World last = *verify_replay(session->recording()->bytes, start, {step, rules});
                hits += last.singleton<Score>().hits;
                grabs += last.singleton<Score>().grabs;
                results.push_back(hash(last));
                kill_cam = *session->instant_replay(2s);
            }
        }
        if (kill_cam && !kill_cam->at_end()) {
            kill_cam->update(now);
            hits_replayed += static_cast<int>(kill_cam->events().size());
        } else if (session->state() == retick::SessionState::waiting && results.size() < 2) {
            (void)session->set_ready(true);
        }
        if (session->all_ready()) {
            (void)session->start();
        }
    }
};

} // namespace brawler

int main() {
    using namespace brawler;
    retick::SimulatedNetwork network{1, {.latency = 50ms, .jitter = 10ms, .loss = 0.05}};
    const retick::LocalOptions local{.record = {.to_memory = true}, .keep_past = 2s};
    std::deque<Peer> peers;
    Peer& host = peers.emplace_back(Peer{network.listen()});
    host.session =
        *retick::Session::host(host.transport, host.make_game(),
                               {.match = {.players = 4}, .start_with = 4, .local = local, .lobby = true});
    while (peers.size() < 4) {
        Peer& peer = peers.emplace_back(Peer{network.connect()});
        peer.session = *retick::Session::join(peer.transport, peer.make_game(), {.local = local});
    }

    const auto is_done = [](const Peer& peer) { return peer.results.size() == 2; };
    for (; !std::ranges::all_of(peers, is_done) && network.now() < 5min; network.advance(16ms)) {
        for (Peer& peer : peers) {
            peer.frame(network.now());
        }
    }

    bool is_right = is_done(host) && host.grabs > 0;
    for (const Peer& peer : peers) {
        std::cout << peer.hits << " hits, " << peer.sounds.size() << " sounds, " << peer.moved_sounds
                  << " of them moved, " << peer.grabs << " weapons grabbed, " << peer.hits_replayed
                  << " hits replayed\n";
        is_right = is_right && peer.results == host.results && std::ssize(peer.sounds) == peer.hits &&
                   peer.moved_sounds > 0 && peer.hits_replayed > 0;
    }
    return is_right ? 0 : 1;
}
