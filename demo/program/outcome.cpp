// The summary and the JSON that end every run.
#include "program/outcome.hpp"

#include "program/process/terminal.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace demo {
namespace {

void print_table(const std::vector<PeerResult>& peers) {
    std::cout << "peer      pid      tick  hash              rollbacks  stalled  bytes/s sent  replaced\n";
    for (const PeerResult& peer : peers) {
        const double stalled = 100.0 * static_cast<double>(peer.stalled_frames) /
                               static_cast<double>(std::max<std::uint64_t>(peer.frames, 1));
        std::cout << std::setw(4) << &peer - peers.data() << std::setw(9) << peer.pid << std::setw(10)
                  << peer.tick.value << "  " << peer.hash << std::setw(11) << peer.rollbacks
                  << std::setprecision(2) << std::setw(8) << stalled << '%' << std::setprecision(0)
                  << std::setw(14) << peer.sent_bytes_per_second << std::setw(10) << peer.replaced_inputs
                  << '\n';
    }
}

using Json = nlohmann::ordered_json;

Json peer_json(const PeerResult& peer) {
    return {{"pid", peer.pid},
            {"hash", to_string(peer.hash)},
            {"rollbacks", peer.rollbacks},
            {"max_rollback_depth", peer.max_rollback_depth},
            {"frames", peer.frames},
            {"stalled_frames", peer.stalled_frames},
            {"sent_bytes_per_second", std::llrint(peer.sent_bytes_per_second)},
            {"replaced_inputs", peer.replaced_inputs}};
}

void print_json(const Outcome& outcome) {
    const PeerResult first = outcome.peers.empty() ? PeerResult{} : outcome.peers[0];
    Json peers = Json::array();
    std::ranges::transform(outcome.peers, std::back_inserter(peers), peer_json);
    const Json json{{"ticks", first.tick.value},
                    {"hash", to_string(first.hash)},
                    {"in_sync", outcome.in_sync},
                    {"peers", peers},
                    {"errors", outcome.errors}};
    // Scripts search the line for text such as `"in_sync": true`, so it has a space after each colon and
    // comma. That is the indented form with its lines joined.
    std::istringstream lines{json.dump(0, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace)};
    for (std::string line; std::getline(lines, line);) {
        std::cout << line << (line.ends_with(',') ? " " : "");
    }
    std::cout << '\n';
}

} // namespace

Outcome Outcome::of_all(const std::vector<Outcome>& each) {
    Outcome all{.in_sync = true};
    for (const Outcome& one : each) {
        all.in_sync = all.in_sync && one.in_sync;
        all.peers.insert(all.peers.end(), one.peers.begin(), one.peers.end());
        for (const std::string& error : one.errors) {
            if (std::ranges::count(all.errors, error) == 0) {
                all.errors.push_back(error);
            }
        }
    }
    // Peers of a match that was left early stop on different ticks.
    const auto disagrees = [&](const PeerResult& peer) {
        return peer.tick == all.peers[0].tick && peer.hash != all.peers[0].hash;
    };
    if (all.in_sync && std::ranges::any_of(all.peers, disagrees)) {
        all.in_sync = false;
        all.errors.emplace_back("the peers ended on different hashes");
    }
    return all;
}

bool print(const Outcome& outcome, bool json) {
    std::cout << std::fixed;
    if (std::ranges::any_of(outcome.peers, [](const PeerResult& peer) { return peer.frames > 0; })) {
        print_table(outcome.peers);
    }
    std::cout.flush();
    for (const std::string& error : outcome.errors) {
        print_message("retick-demo: " + error);
    }
    if (!outcome.peers.empty()) {
        std::cout << (outcome.in_sync ? "in sync" : "FAILED") << " at tick " << outcome.peers[0].tick.value
                  << ", hash " << outcome.peers[0].hash << '\n';
    }
    if (json) {
        print_json(outcome);
    }
    if (!std::cout.flush()) {
        std::cerr << "retick-demo: cannot write the output\n";
    }
    return std::cout.good();
}

} // namespace demo
