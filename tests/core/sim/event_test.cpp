// Lists of events.
#include "sample_types.hpp"

#include <retick/core/event.hpp>

#include <gmock/gmock.h>

namespace event_test {

using namespace retick;
using namespace sample_types;

TEST(Events, CanBeCopiedWithinTheirOwnList) {
    EventList events;
    events.add(Bang{7});
    for (std::size_t i = 0; i < 100; ++i) {
        events.add(events[i]);
    }
    EXPECT_EQ(events[100].as<Bang>().value().loudness, 7);
}

namespace other {
struct Bang {
    bool near = false, echoes = false;
};
RETICK_STRUCT(Bang, near, echoes);
} // namespace other

TEST(Events, OfOneNameAndSizeButOtherFieldsAreToldApart) {
    EventList events;
    events.add(Bang{7});
    EXPECT_TRUE(events[0].as<Bang>());
    EXPECT_FALSE(events[0].as<other::Bang>());
}

TEST(EventsDeathTest, AnIndexPastTheEndIsMisuse) {
    EXPECT_DEATH((void)EventList{}[3], "index 3 is outside an EventList of size 0");
}

} // namespace event_test
