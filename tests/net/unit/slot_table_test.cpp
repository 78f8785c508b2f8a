// Who may take which slot.
#include "match/members/slot_table.hpp"
#include "net/support/match_harness.hpp"

namespace slot_table_test {

using namespace rig;
using namespace retick::detail;

TEST(SlotTable, HoldsASlotForItsTokenForAWhile) {
    SlotTable slots;
    const RejoinToken token{{std::byte{1}}};
    slots.take(PlayerSet::from_mask(0b011), TokenCheck{token});
    slots.vacate(PlayerSet::from_mask(0b011), EndReason::timed_out, 10s);
    EXPECT_EQ(slots.free_slots(3, 9s), PlayerSet::from_mask(0b100));
    EXPECT_EQ(slots.free_slots(3, 10s), PlayerSet::from_mask(0b111));
    EXPECT_EQ(slots.slots_of(token), PlayerSet::from_mask(0b011));
    EXPECT_TRUE(slots.slots_of({}).empty());
}

} // namespace slot_table_test
