#include "rollback/event_tracker.hpp"

#include <algorithm>

namespace retick::detail {

void EventTracker::TrackedEvents::add(const Event& event, const Entry& entry) {
    events.add(event);
    entries.push_back(entry);
}

void EventTracker::TrackedEvents::clear() noexcept {
    events.clear();
    entries.clear();
}

void EventTracker::record(Tick tick, const EventList& raised) {
    if (tick == ticks_.end()) {
        ticks_.push().clear();
    }
    TrackedEvents& known = ticks_[tick];

    // Most simulations raise the same events in the same order as the last, and those need no search.
    std::size_t same = 0;
    while (same < std::min(raised.size(), known.events.size()) && raised[same] == known.events[same]) {
        ++same;
    }
    for (std::size_t i = 0; i < known.entries.size(); ++i) {
        known.entries[i].still_raised = i < same;
    }
    if (same == raised.size()) {
        return;
    }

    unmatched_.build(known.events, same);
    for (std::size_t i = same; i < raised.size(); ++i) {
        if (const std::optional<std::size_t> match = unmatched_.take(known.events, raised[i])) {
            known.entries[*match].still_raised = true;
        } else {
            const Entry entry{.id = next_id_++, .tick = tick};
            known.add(raised[i], entry);
            pending(EventStage::raised).add(raised[i], entry);
        }
    }
}

void EventTracker::retire_oldest(bool is_confirmed) {
    const TrackedEvents& oldest = ticks_[ticks_.begin()];
    for (std::size_t i = 0; i < oldest.entries.size(); ++i) {
        const Entry& entry = oldest.entries[i];
        pending(is_confirmed && entry.still_raised ? EventStage::confirmed : EventStage::cancelled)
            .add(oldest.events[i], entry);
    }
    ticks_.drop_before(ticks_.begin() + 1);
}

void EventTracker::confirm_oldest() {
    retire_oldest(true);
}

void EventTracker::cancel_all(Tick next) {
    while (!ticks_.empty()) {
        retire_oldest(false);
    }
    ticks_.restart(next);
}

void EventTracker::publish() {
    for (Outbox& outbox : outboxes_) {
        outbox.published = outbox.pending;
        outbox.pending.clear();
        outbox.views.clear();
        for (std::size_t i = 0; i < outbox.published.entries.size(); ++i) {
            const Entry& entry = outbox.published.entries[i];
            outbox.views.push_back({outbox.published.events[i], entry.id, entry.tick});
        }
    }
}

std::span<const GameEvent> EventTracker::delivered(EventStage stage) const noexcept {
    return outboxes_[static_cast<std::size_t>(stage)].views;
}

} // namespace retick::detail
