#include "net/support/event_log.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace rig {
namespace {

std::vector<Event> views_of(const EventList& events) {
    std::vector<Event> views;
    views.reserve(events.size());
    for (const auto event : events) {
        views.push_back(event);
    }
    return views;
}

} // namespace

void EventLog::listen(const Session& session) {
    for (const GameEvent& event : session.events(EventStage::raised)) {
        EXPECT_TRUE(ids_.insert(event.id).second) << "event " << event.id << " was raised twice";
        remember(event);
    }
    for (const GameEvent& event : session.events(EventStage::corrected)) {
        EXPECT_TRUE(open_.contains(event.id)) << "event " << event.id << " was corrected, but is not open";
        remember(event);
        ++corrections_;
    }
    for (const GameEvent& event : session.events(EventStage::confirmed)) {
        settle(event);
        confirmed_[event.tick].add(event);
    }
    for (const GameEvent& event : session.events(EventStage::cancelled)) {
        settle(event);
    }
    if (session.state() == SessionState::ended) {
        EXPECT_EQ(open_.size(), 0U) << "events are still open after the session has ended";
        open_.clear();
    }
}

bool EventLog::has_confirmed(Tick tick, const EventList& expected) const {
    const auto found = confirmed_.find(tick);
    return found == confirmed_.end()
               ? expected.empty()
               : std::ranges::is_permutation(views_of(found->second), views_of(expected));
}

void EventLog::remember(const GameEvent& event) {
    OpenEvent& open = open_[event.id] = {.tick = event.tick};
    open.value.add(event);
}

void EventLog::settle(const GameEvent& event) {
    const auto open = open_.extract(event.id);
    ASSERT_FALSE(open.empty()) << "event " << event.id << " was settled, but is not open";
    EXPECT_TRUE(open.mapped().tick == event.tick && open.mapped().value[0] == event)
        << "event " << event.id << " was settled with another tick or value than it last had";
}

} // namespace rig
