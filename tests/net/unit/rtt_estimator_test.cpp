// Measuring round trip and loss.
#include "connection/rtt_estimator.hpp"
#include "net/support/match_harness.hpp"

namespace rtt_estimator_test {

using namespace rig;
using namespace retick::detail;

TEST(RttEstimator, TakesNoOvertakenOrRepeatedPacketForALostOneAcrossTheWraps) {
    RttEstimator near{{}, 0xFFF0};
    RttEstimator far;
    for (Time now = 65s; now < 70s; now += 100ms) {
        const PingFields first = near.next_ping(now);
        const PingFields second = near.next_ping(now);
        EXPECT_TRUE(far.receive(second, now + 1030ms)); // its clock is a second ahead
        EXPECT_FALSE(far.receive(first, now + 1031ms));
        EXPECT_FALSE(far.receive(second, now + 1032ms));
        near.receive(far.next_ping(now + 1045ms), now + 75ms);
        near.take_sample();
        EXPECT_EQ(near.round_trip(), 60ms);
    }
    EXPECT_EQ(far.loss(), 0);
}

} // namespace rtt_estimator_test
