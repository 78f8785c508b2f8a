// The `simulate` command: every peer in one process, on virtual time.
#include "program/commands/commands.hpp"
#include "program/drivers/session_driver.hpp"
#include "program/main_loop.hpp"
#include "program/process/signals.hpp"
#include "program/process/terminal.hpp"

#include <retick/net/simulated_network.hpp>

#include <deque>

namespace demo {

Outcome run_simulate(const Options& options) {
    retick::SimulatedNetwork network{options.settings.seed, options.lag.conditions()};
    std::deque<retick::SimulatedTransport> transports;
    std::deque<Peer> peers;
    for (int i = 0; i < options.players; ++i) {
        Options own = options.for_peer(i);
        own.lag = {};
        own.fast = false; // Virtual time costs nothing, and the figures are those of a paced match.
        transports.push_back(i == 0 ? network.listen() : network.connect());
        peers.emplace_back(i == 0 ? Role::host : Role::player, transports.back(), own).keep_quiet();
    }

    // Each peer draws 60 frames a second, and the peers' frames begin at different moments, as real ones do.
    ProgressLine progress;
    const std::int64_t turns_a_second = std::int64_t{tick_rate} * options.players;
    for (std::int64_t turn = 0; !std::ranges::all_of(peers, &Peer::over); ++turn) {
        network.advance(Time{std::chrono::seconds{turn}} / turns_a_second - network.now());
        Peer& peer = peers[static_cast<std::size_t>(turn % options.players)];
        // A host would wait for ever for a joiner that has given up.
        const bool waits_in_vain = peer.session().state() == retick::SessionState::waiting &&
                                   std::ranges::any_of(peers, &Peer::over);
        if (interrupted() || waits_in_vain) {
            peer.leave();
        }
        peer.update(network.now());
        progress.show(peers[0]);
    }

    std::vector<Outcome> outcomes;
    outcomes.reserve(peers.size());
    for (Peer& peer : peers) {
        outcomes.push_back(conclude(peer));
    }
    return Outcome::of_all(outcomes);
}

} // namespace demo
