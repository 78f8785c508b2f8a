// Who may take which slot.
#include "host/slot_table.hpp"
#include "net/support/match_harness.hpp"

namespace slot_table_test {

using namespace rig;
using namespace retick::detail;

TEST(SlotTable, HoldsASlotForItsTokenForAWhile) {
    SlotTable slots{3, 8s};
    const RejoinToken token{{std::byte{1}}};
    slots.take(PlayerSet{0b011}, token);
    slots.vacate(PlayerSet{0b011}, EndReason::timed_out, true, 2s);
    EXPECT_EQ(slots.find_free(1, 9s), PlayerSet{0b100});
    EXPECT_EQ(slots.find_free(2, 9s), PlayerSet{0b100});
    EXPECT_EQ(slots.find_free(2, 10s), PlayerSet{0b011});
    EXPECT_EQ(slots.slots_of(token), PlayerSet{0b011});
    EXPECT_TRUE(slots.slots_of({}).empty());
}

} // namespace slot_table_test
