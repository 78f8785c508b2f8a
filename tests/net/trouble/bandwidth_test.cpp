// Bounds on the stalls and the bandwidth of the test game. tests/demo checks the arena's figures in the
// manual.
#include "net/support/match_harness.hpp"

namespace bandwidth_test {

using namespace rig;

struct Figures {
    double stalled_share = 0;
    double bytes_per_second = 0;
    double packets_per_tick = 0;
};

/// The worst of each figure among `count` peers, from `first` on.
Figures worst(const Rig& rig, std::size_t first, std::size_t count) {
    constexpr double header_bytes = 38;
    Figures figures;
    for (std::size_t peer = first; peer < first + count; ++peer) {
        const SessionStats& stats = rig.nodes[peer]->stats();
        const auto messages = static_cast<double>(stats.sent.messages);
        const auto ticks = static_cast<double>(rig.nodes[peer]->world().tick().value);
        const double share = static_cast<double>(stats.stalled_frames) / static_cast<double>(stats.frames);
        figures = {std::max(figures.stalled_share, share),
                   std::max(figures.bytes_per_second,
                            (static_cast<double>(stats.sent.bytes) + header_bytes * messages) * 60 / ticks),
                   std::max(figures.packets_per_tick, messages / ticks)};
    }
    return figures;
}

/// Puts the figures into the test's report, which `--gtest_output=json` writes.
void record(const std::string& name, const Rig& rig) {
    testing::Test::RecordProperty(
        name, "host " + std::to_string(worst(rig, 0, 1).bytes_per_second) + " B/s, client " +
                  std::to_string(worst(rig, 1, rig.nodes.size() - 1).bytes_per_second) + " B/s, stalled " +
                  std::to_string(100 * worst(rig, 0, rig.nodes.size()).stalled_share) + "%");
}

TEST(Bandwidth, TwoPlayersInRollbackRarelyStallAndSendLittle) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Rig rig{bad_network, {}, seed};
        rig.fill({.end_tick = Tick{3600}});
        ASSERT_TRUE(rig.finishes());
        EXPECT_LT(worst(rig, 0, 2).stalled_share, 0.005);
        EXPECT_LT(worst(rig, 0, 2).bytes_per_second, 3800);
    }
}

TEST(Bandwidth, TwoPlayersInLockstepNeedOnlyTheOneWayLatencyAsDelay) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Rig rig{{.latency = 50ms, .jitter = 10ms}, {}, seed};
        rig.fill({.prediction_window = 0, .input_delay = 5, .end_tick = Tick{3600}});
        ASSERT_TRUE(rig.finishes());
        EXPECT_LT(worst(rig, 0, 2).stalled_share, 0.01);
    }
}

TEST(Bandwidth, TheHostOfSixteenSendsOnePacketAPeerATick) {
    Rig rig{bad_network};
    rig.keeps_records = false;
    rig.fill({.players = 16, .prediction_window = 12, .end_tick = Tick{1200}});
    ASSERT_TRUE(rig.run_out());
    EXPECT_NEAR(worst(rig, 0, 1).packets_per_tick / 15, 1, 0.1) << "the rest are hashes and the handshake";
    EXPECT_LT(worst(rig, 0, 16).stalled_share, 0.005);
}

TEST(Bandwidth, SixteenNoisySticksAreSentTwiceAndUnderLossThrice) {
    for (const double loss : {0.0, 0.05}) {
        Rig rig{{.latency = 50ms, .jitter = loss > 0 ? 10ms : 0ms, .loss = loss}, {.analog_inputs = true}};
        rig.keeps_records = false;
        rig.fill({.players = 16, .end_tick = Tick{1200}});
        ASSERT_TRUE(rig.run_out());
        record(loss > 0 ? "lossy" : "lossless", rig);
        EXPECT_LT(worst(rig, 0, 1).bytes_per_second, loss > 0 ? 280'000 : 220'000);
        EXPECT_LT(worst(rig, 0, 16).stalled_share, 0.05);
    }
}

TEST(Bandwidth, SixtyFourPlayersRunAtFullSpeedOnADedicatedHost) {
    for (const bool is_analog : {false, true}) {
        Rig rig{{.latency = 40ms, .jitter = 5ms}, {.analog_inputs = is_analog}};
        rig.host({.match = {.players = 64, .end_tick = Tick{120}}, .local_players = 0});
        for (int client = 0; client < 64; ++client) {
            rig.join();
        }
        ASSERT_TRUE(rig.finishes());
        record(is_analog ? "analog" : "buttons", rig);
        EXPECT_EQ(rig[64].confirmed.rbegin()->second.inputs.players().size(), 64);
        EXPECT_LT(worst(rig, 0, 65).stalled_share, 0.01);
    }
}

} // namespace bandwidth_test
