// Measuring round trip and loss.
#include "connection/rtt_estimator.hpp"
#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

namespace rtt_estimator_test {

using namespace rig;
using namespace retick::detail;

TEST(RttEstimator, TakesNoOvertakenOrRepeatedPacketForALostOneAcrossTheWraps) {
    RttEstimator near;
    RttEstimator far;
    for (Time now = 65s; now < 80s; now += 100ms) {
        const PingFields first = near.next_ping(now, true);
        const PingFields second = near.next_ping(now, true);
        EXPECT_TRUE(far.receive(second, now + 1030ms)); // its clock is a second ahead
        EXPECT_FALSE(far.receive(first, now + 1031ms));
        EXPECT_FALSE(far.receive(second, now + 1032ms));
        near.receive(far.next_ping(now + 1045ms, true), now + 75ms);
        near.take_sample(now + 75ms);
        EXPECT_EQ(near.round_trip(), 60ms);
    }
    EXPECT_EQ(far.loss(), 0);
}

TEST(RttEstimator, TellsAQueueFromJitter) {
    Random random{1};
    RttEstimator near;
    RttEstimator far;
    Time now{};
    const auto most_queue_delay_seen = [&](Time queue) {
        Time most{};
        for (int ping = 0; ping < 100; ++ping) {
            const Time round_trip = 100ms + queue + 1ms * (random.next() % 30);
            far.receive(near.next_ping(now, true), now + 50ms);
            now += round_trip;
            near.receive(far.next_ping(now - round_trip + 50ms, true), now);
            near.take_sample(now);
            most = std::max(most, near.queue_delay());
        }
        return most;
    };
    EXPECT_EQ(most_queue_delay_seen(0ms), 0ms);
    EXPECT_GT(most_queue_delay_seen(60ms), 10ms);
}

} // namespace rtt_estimator_test
