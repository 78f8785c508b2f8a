// The ticks whose hashes are compared.
#include "match/desync/checksum_schedule.hpp"
#include "net/support/match_harness.hpp"

namespace checksum_schedule_test {

using namespace rig;
using namespace retick::detail;

TEST(ChecksumSchedule, HasTheFirstTickEachIntervalAndTheLast) {
    const ChecksumSchedule schedule{Tick{-3}, 5, Tick{9}};
    std::vector<std::int64_t> ticks;
    for (std::int64_t index = 0; schedule.has(index); ++index) {
        ticks.push_back(schedule.tick_of(index).value);
        EXPECT_EQ(schedule.index_from(schedule.tick_of(index)), index);
    }
    EXPECT_EQ(ticks, (std::vector<std::int64_t>{-3, 2, 7, 9}));
    EXPECT_FALSE(schedule.is_due(schedule.index_from(Tick{8}), Tick{8}));
}

} // namespace checksum_schedule_test
