// The worst that any of some peers of a match feels, from now on.
#pragma once

#include "net/support/match_harness.hpp"
#include "net/support/smoothness.hpp"

namespace rig {

class WatchedPlayers {
public:
    /// Watches the first `count` peers, and takes their `after_update`.
    WatchedPlayers(Rig& rig, std::size_t count) : rig_(rig) {
        for (std::size_t peer = 0; peer < count; ++peer) {
            Smoothness& smoothness = peers_.emplace_back(*rig[peer].session, rig.network.now());
            rig[peer].after_update = [&] { smoothness.observe(rig.network.now()); };
        }
    }
    WatchedPlayers(const WatchedPlayers&) = delete;
    WatchedPlayers& operator=(const WatchedPlayers&) = delete;
    ~WatchedPlayers() {
        for (std::size_t peer = 0; peer < peers_.size(); ++peer) {
            rig_[peer].after_update = {};
        }
    }

    [[nodiscard]] double speed() const { return std::ranges::min(peers_, {}, &Smoothness::speed).speed(); }
    [[nodiscard]] Time longest_still() const {
        return std::ranges::max(peers_, {}, &Smoothness::longest_still).longest_still();
    }
    [[nodiscard]] double stalled_share() const {
        return std::ranges::max(peers_, {}, &Smoothness::stalled_share).stalled_share();
    }

    /// Puts the figures into the test's report, which `--gtest_output=json` writes.
    void record(const std::string& name) const {
        testing::Test::RecordProperty(name, "speed " + std::to_string(100 * speed()) + "%, longest still " +
                                                std::to_string(longest_still() / 1ms) + " ms, stalled " +
                                                std::to_string(100 * stalled_share()) + "%");
    }

private:
    Rig& rig_;
    std::deque<Smoothness> peers_;
};

} // namespace rig
