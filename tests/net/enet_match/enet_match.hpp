// Peers of the test game on real EnetTransports, through a slow line.
#pragma once

#include "net/support/slow_line.hpp"
#include "net/support/smoothness.hpp"
#include "net/support/test_game.hpp"

#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <functional>

namespace enet_match {

using namespace retick;
using namespace std::chrono_literals;

struct Peer {
    EnetTransport& transport;
    Session session;
    Time frozen_until{};
    std::optional<rig::Smoothness> smoothness{};
};

/// The worst that any watched peer felt.
struct Feel {
    double speed = 1;
    Time longest_still{};
    double stalled_share = 0;
};

class Match {
public:
    Match(const NetworkConditions& conditions, const test_game::Rules& rules, const HostOptions& options)
        : line(1, conditions), rules_(rules) {
        peers.push_back({line.host(), *Session::host(line.host(), test_game::make_game(rules), options)});
    }

    void join(int count, const JoinOptions& options = {}) {
        for (int i = 0; i < count; ++i) {
            EnetTransport& transport = line.connect();
            peers.push_back({transport, *Session::join(transport, test_game::make_game(rules_), options)});
        }
    }

    void run_frame() {
        constexpr Time frame{16'667};
        const Time start = line.now();
        for (std::ptrdiff_t i = 0; Peer & peer : peers) {
            line.advance(start + frame * ++i / std::ssize(peers) - line.now());
            if (line.now() >= peer.frozen_until) {
                peer.session.update(line.now());
            }
            if (peer.smoothness) {
                peer.smoothness->observe(line.now());
            }
        }
    }

    /// Returns how long it took, which is `limit` or more if it did not happen.
    Time run_until(const std::function<bool()>& is_done, Time limit = 60s) {
        const Time start = line.now();
        while (!is_done() && line.now() - start < limit) {
            run_frame();
        }
        return line.now() - start;
    }

    void run_for(Time duration) {
        run_until([] { return false; }, duration);
    }

    Time run_until_all_play() {
        return run_until([&] {
            return std::ranges::all_of(
                peers, [](const Peer& peer) { return peer.session.state() == SessionState::running; });
        });
    }

    /// From now on, the first `count` peers.
    void watch(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            peers[i].smoothness.emplace(peers[i].session, line.now());
        }
    }

    [[nodiscard]] Feel feel() const {
        Feel worst;
        for (const Peer& peer : peers) {
            if (peer.smoothness) {
                worst = {std::min(worst.speed, peer.smoothness->speed()),
                         std::max(worst.longest_still, peer.smoothness->longest_still()),
                         std::max(worst.stalled_share, peer.smoothness->stalled_share())};
            }
        }
        return worst;
    }

    rig::SlowLine line;
    std::deque<Peer> peers;

private:
    test_game::Rules rules_;
};

} // namespace enet_match
