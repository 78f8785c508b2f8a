// Matching the events of one simulation of a tick with those of the next.
#include "net/support/match_harness.hpp"
#include "rollback/event_tracker.hpp"

#include <retick/core/random.hpp>

#include <map>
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

TEST(EventTracker, RaisesAsManyAsTheBusiestSimulationAndConfirmsWhatTheLastDid) {
    Random random{1};
    for (int round = 0; round < 300; ++round) {
        EventTracker tracker;
        tracker.begin_match(Tick{}, 60);
        std::size_t most = 0;
        std::multiset<std::uint32_t> last;
        std::vector<std::uint32_t> places;
        for (int simulation = 0; simulation < 5; ++simulation) {
            places.resize(random.next() % (places.size() + 1));
            for (std::uint64_t count = random.next() % 20; count > 0; --count) {
                places.push_back(static_cast<std::uint32_t>(random.next() % 12));
            }
            tracker.rewind(Tick{});
            tracker.record(Tick{}, shots(places));
            last = {places.begin(), places.end()};
            most = std::max(most, places.size());
        }
        tracker.confirm_oldest();
        tracker.publish();
        ASSERT_EQ(tracker.delivered(EventStage::raised).size(), most);
        ASSERT_EQ(places_of(tracker.delivered(EventStage::confirmed)), last);
        ASSERT_EQ(tracker.delivered(EventStage::cancelled).size(), most - last.size());

        std::map<std::uint64_t, std::uint32_t> heard;
        for (const EventStage stage : {EventStage::raised, EventStage::corrected}) {
            for (const GameEvent& event : tracker.delivered(stage)) {
                heard[event.id] = event.as<Shot>()->x;
            }
        }
        for (const GameEvent& event : tracker.delivered(EventStage::confirmed)) {
            ASSERT_EQ(heard.at(event.id), event.as<Shot>()->x);
        }
    }
}

TEST(EventTracker, CorrectsOnlyTheEventThatChanged) {
    EventTracker tracker;
    tracker.begin_match(Tick{}, 60);
    tracker.record(Tick{}, shots({1, 2}));
    tracker.rewind(Tick{});
    tracker.record(Tick{}, shots({3, 1}));
    tracker.publish();
    ASSERT_EQ(tracker.delivered(EventStage::corrected).size(), 1U);
    EXPECT_EQ(tracker.delivered(EventStage::corrected)[0].as<Shot>()->x, 3U);
    EXPECT_EQ(tracker.delivered(EventStage::corrected)[0].id, tracker.delivered(EventStage::raised)[1].id);
}

// A search through the list for each event would take some 10^10 comparisons here, far past the test's
// timeout.
TEST(EventTracker, MatchesAHundredThousandEventsWhoseValuesAllChange) {
    constexpr std::uint32_t count = 100'000;
    std::vector<std::uint32_t> places(count);
    EventTracker tracker;
    tracker.begin_match(Tick{}, 60);
    for (const std::uint32_t first : {0U, count, 2 * count, count / 2}) {
        std::iota(places.rbegin(), places.rend(), first);
        tracker.rewind(Tick{});
        tracker.record(Tick{}, shots(places));
    }
    tracker.confirm_oldest();
    tracker.publish();
    EXPECT_EQ(tracker.delivered(EventStage::raised).size(), count);
    EXPECT_EQ(tracker.delivered(EventStage::confirmed).size(), count);
}

/// What a game knows of the events that have keys, from their stages alone.
struct KeyedListener {
    using Heard = std::tuple<std::uint64_t, Tick, std::uint32_t>;

    void listen(EventTracker& tracker) {
        tracker.publish();
        const auto heard = [](const GameEvent& event) {
            return Heard{*event.key(), event.tick, event.as<Shot>()->x};
        };
        for (const GameEvent& event : tracker.delivered(EventStage::raised)) {
            EXPECT_TRUE(open.emplace(event.id, heard(event)).second);
            ++raised;
        }
        for (const GameEvent& event : tracker.delivered(EventStage::corrected)) {
            EXPECT_NE(std::exchange(open.at(event.id), heard(event)), heard(event));
        }
        for (const GameEvent& event : tracker.delivered(EventStage::cancelled)) {
            EXPECT_EQ(open.extract(event.id).mapped(), heard(event));
        }
        for (const GameEvent& event : tracker.delivered(EventStage::confirmed)) {
            EXPECT_EQ(open.extract(event.id).mapped(), heard(event));
            confirmed.insert(heard(event));
        }
    }

    std::map<std::uint64_t, Heard> open;
    std::multiset<Heard> confirmed;
    int raised = 0;
};

TEST(EventTracker, WithKeysConfirmsTheLastTimelineAndRaisesOnlyWhenNoLostEventIsLeft) {
    Random random{1};
    EventTracker tracker;
    tracker.begin_match(Tick{}, 60);
    KeyedListener listener;
    std::vector<std::multiset<KeyedListener::Heard>> timeline;
    std::size_t confirmed = 0;
    while (timeline.size() < 600) {
        const std::size_t end = timeline.size() + 1;
        timeline.resize(random.between(confirmed, timeline.size()));
        tracker.rewind({std::ssize(timeline)});
        while (timeline.size() < end) {
            const Tick tick{std::ssize(timeline)};
            EventList events;
            timeline.emplace_back();
            for (int count = random.below(4); count > 0; --count) {
                const KeyedListener::Heard event{random.below(3U), tick, random.below(2U)};
                events.add(Shot{{}, std::get<2>(event)}, {.key = std::get<0>(event)});
                timeline.back().insert(event);
            }
            tracker.record(tick, events);

            // No key has more events open than before, unless the timeline needs them all.
            const auto open_with = [&](std::uint64_t key) {
                return std::ranges::count_if(
                    listener.open, [&](const auto& each) { return std::get<0>(each.second) == key; });
            };
            const std::array before{open_with(0), open_with(1), open_with(2)};
            listener.listen(tracker);
            std::array<std::ptrdiff_t, 3> needed{};
            for (const auto& of_tick : std::span{timeline}.subspan(confirmed)) {
                std::ranges::for_each(of_tick, [&](const auto& event) { ++needed[std::get<0>(event)]; });
            }
            for (std::size_t key = 0; key < 3; ++key) {
                ASSERT_EQ(open_with(key), std::max(before[key], needed[key]));
            }
        }
        for (; timeline.size() - confirmed > random.between(3U, 8U); ++confirmed) {
            tracker.confirm_oldest();
        }
        listener.listen(tracker);
    }
    tracker.cancel_all({});
    listener.listen(tracker);
    std::multiset<KeyedListener::Heard> expected;
    std::ranges::for_each(std::span{timeline}.first(confirmed),
                          [&](auto& events) { expected.merge(events); });
    EXPECT_EQ(listener.confirmed, expected);
    EXPECT_TRUE(listener.open.empty());
}

TEST(EventTracker, AKeyedEventMayComeBackEightTicksAfterItsOwnWasConfirmedWithoutIt) {
    EventList shot;
    shot.add(Shot{}, {.key = -1});
    for (const int late : {8, 9}) {
        EventTracker tracker;
        tracker.begin_match(Tick{}, 60);
        tracker.record(Tick{}, shot);
        tracker.rewind(Tick{});
        for (Tick tick; tick.value < late; ++tick) {
            tracker.record(tick, {});
            tracker.confirm_oldest();
        }
        tracker.publish();
        EXPECT_EQ(tracker.delivered(EventStage::cancelled).size(), late == 8 ? 0U : 1U);
        tracker.record(Tick{late}, shot);
        tracker.publish();
        EXPECT_EQ(tracker.delivered(late == 8 ? EventStage::corrected : EventStage::raised).size(), 1U);
    }
}

TEST(EventTracker, CorrectsAHundredThousandEventsOfOneKey) {
    EventTracker tracker;
    tracker.begin_match(Tick{}, 60);
    for (const std::uint32_t place : {1U, 2U}) {
        EventList events;
        while (events.size() < 100'000) {
            events.add(Shot{{}, place}, {.key = 0});
        }
        tracker.rewind(Tick{});
        tracker.record(Tick{}, events);
    }
    tracker.publish();
    EXPECT_EQ(tracker.delivered(EventStage::raised).size(), 100'000U);
    EXPECT_EQ(tracker.delivered(EventStage::corrected).size(), 100'000U);
}

} // namespace event_tracker_test
