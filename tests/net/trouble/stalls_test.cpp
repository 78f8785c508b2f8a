// `stalled_frames` against what a player sees.
#include "net/support/match_harness.hpp"

namespace stalls_test {

using namespace rig;

TEST(StalledFrames, AreThoseOnWhichTheWorldStandsStill) {
    // The delay is a little too short, so that most frames run one tick and then wait for the next.
    Rig rig{{.latency = 50ms, .jitter = 10ms}};
    rig.fill({.players = 3,
              .prediction_window = 0,
              .input_delay = 6,
              .end_tick = Tick{1200},
              .adaptive_delay = false});
    std::array<int, 3> still_frames{};
    for (std::size_t peer = 0; peer < 3; ++peer) {
        rig[peer].after_update = [&, peer, last = Tick{-1}]() mutable {
            const Tick tick = rig[peer]->world().tick();
            const bool is_running = rig[peer]->state() == SessionState::running;
            still_frames.at(peer) +=
                std::exchange(last, tick) == tick && is_running && tick.value < 1200 ? 1 : 0;
        };
    }
    ASSERT_TRUE(rig.finishes());
    for (std::size_t peer = 0; peer < 3; ++peer) {
        const SessionStats& stats = rig[peer]->stats();
        EXPECT_GT(still_frames.at(peer), 60);
        EXPECT_LE(stats.stalled_frames, static_cast<std::uint64_t>(still_frames.at(peer)));
        // A peer that runs slow on purpose has a few frames on which no tick is due.
        EXPECT_GE(stats.stalled_frames + stats.frames / 20,
                  static_cast<std::uint64_t>(still_frames.at(peer)));
    }
}

TEST(StalledFrames, DoNotCountTheFramesBetweenTicks) {
    Rig rig{good_network};
    rig.fill({.tick_rate = 20, .end_tick = Tick{100}});
    ASSERT_TRUE(rig.finishes());
    EXPECT_GT(rig[1]->stats().frames, 290U);
    EXPECT_EQ(rig[1]->stats().stalled_frames, 0U);
}

TEST(StalledFrames, AreNotCausedByAStartThatHadToBeSentAgain) {
    const NetworkConditions line{.latency = 50ms};
    Rig rig{line};
    Node& host = rig.host({.match = {.prediction_window = 6, .end_tick = Tick{60}}, .lobby = true});
    Node& client = rig.admit(rig.join());
    rig.run_for(1s);
    client.tap.wire.set_conditions(line, outage);
    ASSERT_TRUE(host->start());
    rig.run_for(250ms);
    client.tap.wire.set_conditions(line);
    ASSERT_TRUE(rig.run_until([&] { return host->state() == SessionState::running; }));
    rig.run_for(line.latency + 20ms);
    EXPECT_EQ(client->state(), SessionState::running);
    ASSERT_TRUE(rig.run_to(client, 60));
    EXPECT_EQ(host->stats().stalled_frames, 0U);
}

} // namespace stalls_test
