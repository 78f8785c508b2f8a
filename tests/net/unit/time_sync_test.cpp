// Keeping level with another clock.
#include "net/support/match_harness.hpp"
#include "rollback/time_sync.hpp"

namespace time_sync_test {

using namespace rig;
using namespace retick::detail;

TEST(Pacer, ClosesAGapByAFewPercentAndLearnsADrift) {
    Pacer pacer{60};
    double ticks = 0;
    double target = -10;
    for (int frame = 0; frame < 2000; ++frame) {
        const double before = ticks + pacer.accumulator();
        pacer.add_time(16'667us, 8);
        target += 0.98;
        ASSERT_NEAR(ticks + pacer.accumulator() - before, 1, Pacer::max_rate_adjustment + 0.001);
        pacer.steer({Steering::Kind::follow, ticks + pacer.accumulator() - target}, 8);
        for (; pacer.is_due(); pacer.consume_tick()) {
            ++ticks;
        }
    }
    EXPECT_NEAR(ticks + pacer.accumulator(), target, 0.01);
}

} // namespace time_sync_test
