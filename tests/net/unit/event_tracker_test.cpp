// Matching the events of one simulation of a tick with those of the next.
#include "net/support/match_harness.hpp"
#include "rollback/event_tracker.hpp"

#include <retick/core/random.hpp>

#include <numeric>
#include <set>

namespace event_tracker_test {

using namespace rig;
using namespace retick::detail;
using test_game::Shot;

EventList shots(const std::vector<std::uint32_t>& places) {
    EventList list;
    for (const std::uint32_t x : places) {
        list.add(Shot{{}, x});
    }
    return list;
}

std::multiset<std::uint32_t> places_of(std::span<const GameEvent> events) {
    std::multiset<std::uint32_t> places;
    for (const GameEvent& event : events) {
        places.insert(event.as<Shot>()->x);
    }
    return places;
}

TEST(EventTracker, RaisesAValueAsOftenAsAnySimulationDidAndConfirmsWhatTheLastDid) {
    Random random{1};
    for (int round = 0; round < 300; ++round) {
        EventTracker tracker{Tick{}};
        std::multiset<std::uint32_t> raised;
        std::multiset<std::uint32_t> last;
        std::vector<std::uint32_t> places;
        for (int simulation = 0; simulation < 5; ++simulation) {
            places.resize(random.next() % (places.size() + 1));
            for (std::uint64_t count = random.next() % 20; count > 0; --count) {
                places.push_back(static_cast<std::uint32_t>(random.next() % 12));
            }
            tracker.record(Tick{}, shots(places));
            last = {places.begin(), places.end()};
            std::multiset<std::uint32_t> either;
            std::ranges::set_union(raised, last, std::inserter(either, either.end()));
            raised = either;
        }
        tracker.confirm_oldest();
        tracker.publish();
        std::multiset<std::uint32_t> cancelled;
        std::ranges::set_difference(raised, last, std::inserter(cancelled, cancelled.end()));
        ASSERT_EQ(places_of(tracker.delivered(EventStage::raised)), raised);
        ASSERT_EQ(places_of(tracker.delivered(EventStage::confirmed)), last);
        ASSERT_EQ(places_of(tracker.delivered(EventStage::cancelled)), cancelled);
    }
}

// A search through the list for each event would take some 10^10 comparisons here, far past the test's
// timeout.
TEST(EventTracker, MatchesAHundredThousandEventsWhoseValuesAllChange) {
    constexpr std::uint32_t count = 100'000;
    std::vector<std::uint32_t> places(count);
    EventTracker tracker{Tick{}};
    for (const std::uint32_t first : {0U, count, 2 * count, count / 2}) {
        std::iota(places.rbegin(), places.rend(), first);
        tracker.record(Tick{}, shots(places));
    }
    tracker.confirm_oldest();
    tracker.publish();
    EXPECT_EQ(tracker.delivered(EventStage::raised).size(), 3 * count);
    EXPECT_EQ(tracker.delivered(EventStage::confirmed).size(), count);
}

} // namespace event_tracker_test
