// The summary and the JSON that end every run.
#include "program/outcome.hpp"

#include <retick/snapshot/detail/escape.hpp>

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <utility>

namespace demo {
namespace {

void print_table(const std::vector<PeerFigures>& peers) {
    std::cout << "peer      pid      tick  hash              rollbacks  stalled  bytes/s sent\n";
    for (const PeerFigures& peer : peers) {
        const double stalled = 100.0 * static_cast<double>(peer.stalled_frames) /
                               static_cast<double>(std::max<std::uint64_t>(peer.frames, 1));
        std::cout << std::setw(4) << &peer - peers.data() << std::setw(9) << peer.pid << std::setw(10)
                  << peer.tick.value << "  " << peer.hash << std::setw(11) << peer.rollbacks
                  << std::setprecision(2) << std::setw(8) << stalled << '%' << std::setprecision(0)
                  << std::setw(14) << peer.sent_bytes_per_second << '\n';
    }
}

void print_json(const Outcome& outcome) {
    const PeerFigures first = outcome.peers.empty() ? PeerFigures{} : outcome.peers[0];
    std::cout << std::setprecision(0) << R"({"ticks": )" << first.tick.value << R"(, "hash": ")" << first.hash
              << R"(", "in_sync": )" << std::boolalpha << outcome.in_sync << R"(, "peers": [)";
    const char* separator = "";
    for (const PeerFigures& peer : outcome.peers) {
        std::cout << std::exchange(separator, ", ") << R"({"pid": )" << peer.pid << R"(, "hash": ")"
                  << peer.hash << R"(", "rollbacks": )" << peer.rollbacks << R"(, "max_rollback_depth": )"
                  << peer.max_rollback_depth << R"(, "frames": )" << peer.frames << R"(, "stalled_frames": )"
                  << peer.stalled_frames << R"(, "sent_bytes_per_second": )" << peer.sent_bytes_per_second
                  << '}';
    }
    std::cout << R"(], "errors": [)";
    separator = "";
    for (const std::string& error : outcome.errors) {
        std::cout << std::exchange(separator, ", ")
                  << retick::detail::quote(error, retick::detail::Notation::json);
    }
    std::cout << "]}\n";
}

} // namespace

Outcome Outcome::of(const retick::World& world) {
    return {.peers = {{.pid = getpid(), .tick = world.tick(), .hash = retick::hash(world)}}, .in_sync = true};
}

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
    const auto disagrees = [&](const PeerFigures& peer) {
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
    if (std::ranges::any_of(outcome.peers, [](const PeerFigures& peer) { return peer.frames > 0; })) {
        print_table(outcome.peers);
    }
    std::cout.flush();
    for (const std::string& error : outcome.errors) {
        std::cerr << "retick-demo: " << error << '\n';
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
