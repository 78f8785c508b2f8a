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
    retick::SimulatedNetwork network{options.settings.seed, options.impairment.conditions()};
    std::deque<retick::SimulatedTransport> transports;
    std::deque<SessionDriver> peers;
    for (int i = 0; i < options.peer_count(); ++i) {
        Options own = options.for_peer(i);
        own.impairment = {};
        own.fast = false; // Virtual time costs nothing, and the figures are those of a paced match.
        transports.push_back(i == 0 ? network.listen() : network.connect());
        peers.emplace_back(i == 0 ? Role::host : Role::player, transports.back(), own).mute_notices();
    }
    transports[0].set_uplink(options.impairment.uplink());

    // Each peer draws 60 frames a second, and the peers' frames begin at different moments, as real ones do.
    ProgressLine progress;
    const std::int64_t turns_per_second = std::int64_t{tick_rate} * options.peer_count();
    for (std::int64_t turn = 0; !std::ranges::all_of(peers, &SessionDriver::over); ++turn) {
        network.advance(Time{std::chrono::seconds{turn}} / turns_per_second - network.now());
        SessionDriver& peer = peers[static_cast<std::size_t>(turn % options.peer_count())];
        // A host would wait for ever for a client that has given up.
        const bool waits_for_failed_client = peer.session().state() == retick::SessionState::waiting &&
                                             std::ranges::any_of(peers, &SessionDriver::over);
        if (interrupted() || waits_for_failed_client) {
            peer.leave();
        }
        peer.update(network.now());
        progress.show(peers[0]);
    }

    std::vector<Outcome> outcomes;
    outcomes.reserve(peers.size());
    for (SessionDriver& peer : peers) {
        outcomes.push_back(finish_run(peer));
    }
    return Outcome::of_all(outcomes);
}

} // namespace demo
