#include "rollback/event_tracker.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

constexpr std::size_t most_comparisons = 16'384;

} // namespace

void EventTracker::TrackedEvents::add(const Event& event, const Entry& entry) {
    events.add(event);
    entries.push_back(entry);
}

void EventTracker::TrackedEvents::clear() noexcept {
    events.clear();
    entries.clear();
}

void EventTracker::begin_match(Tick first, int tick_rate) {
    cancel_all(first);
    ignore(std::nullopt);
    grace_ = std::max(8, tick_rate * 2 / 15);
}

void EventTracker::rewind(Tick tick) {
    lost_.clear();
    for (Tick each = ticks_.begin(); each < ticks_.end(); ++each) {
        TrackedEvents& known = ticks_[each];
        for (std::size_t i = 0; i < known.entries.size(); ++i) {
            State& state = known.entries[i].state;
            if (each >= tick && state == State::raised) {
                state = State::lost;
            }
            if (const std::optional<std::uint64_t> key =
                    state == State::lost ? known.events[i].key() : std::nullopt) {
                lost_.push_back({*key, hash_type_of(known.events[i]), each, i});
            }
        }
    }
    std::sort(lost_.begin(), lost_.end());
}

void EventTracker::record(Tick tick, const EventList& raised) {
    if (tick == ticks_.end()) {
        ticks_.push().clear();
    }
    if (ignored_ && tick >= ignored_->first && tick < ignored_->end) {
        return;
    }
    TrackedEvents& known = ticks_[tick];

    // Most simulations raise the same events in the same order as the last, and those need no search.
    std::size_t same = 0;
    for (; same < std::min(raised.size(), known.events.size()) && known.entries[same].state == State::lost &&
           raised[same] == known.events[same];
         ++same) {
        known.entries[same].state = State::raised;
    }
    if (same == raised.size()) {
        return;
    }

    // Equal events find each other first, so that none is taken for the correction of another.
    const std::size_t known_before = known.entries.size();
    unmatched_.build(known.events, same);
    new_events_.clear();
    for (std::size_t i = same; i < raised.size(); ++i) {
        if (raised[i].key() || !bring_back(known, raised[i])) {
            new_events_.push_back(i);
        }
    }
    lost_without_key_.clear();
    for (std::size_t i = same; !new_events_.empty() && i < known_before; ++i) {
        if (known.entries[i].state == State::lost && !known.events[i].key()) {
            lost_without_key_.push_back({0, hash_type_of(known.events[i]), tick, i});
        }
    }
    std::sort(lost_without_key_.begin(), lost_without_key_.end());
    pair_without_key(known, raised);
    for (const std::size_t i : new_events_) {
        if (raised[i].key()) {
            record_with_key(tick, raised[i]);
        } else {
            corrections_[i] != nullptr ? correct(*corrections_[i], tick, raised[i]) : raise(tick, raised[i]);
        }
    }
}

bool EventTracker::bring_back(TrackedEvents& known, const Event& event) {
    while (const std::optional<std::size_t> match = unmatched_.take(known.events, event)) {
        if (State& state = known.entries[*match].state; state == State::lost) {
            state = State::raised;
            return true;
        }
    }
    return false;
}

/// Chooses which lost event of the tick each new one corrects, type by type and keeping their order. If one
/// side has more, as when a culled tick is simulated whole, those that are most alike are paired.
void EventTracker::pair_without_key(const TrackedEvents& known, const EventList& raised) {
    new_without_key_.clear();
    for (const std::size_t i : new_events_) {
        if (!raised[i].key() && !lost_without_key_.empty()) {
            new_without_key_.push_back({0, hash_type_of(raised[i]), {}, i});
        }
    }
    std::sort(new_without_key_.begin(), new_without_key_.end());
    corrections_.assign(raised.size(), nullptr);
    const auto of_type = [](const std::vector<LostEvent>& events, std::uint64_t type) {
        const auto [first, last] =
            std::equal_range(events.begin(), events.end(), LostEvent{.type = type},
                             [](const LostEvent& a, const LostEvent& b) { return a.type < b.type; });
        return std::span{events}.subspan(static_cast<std::size_t>(first - events.begin()),
                                         static_cast<std::size_t>(last - first));
    };
    for (std::size_t next = 0; next < new_without_key_.size();) {
        const std::span fresh = of_type(new_without_key_, new_without_key_[next].type);
        const std::span lost = of_type(lost_without_key_, new_without_key_[next].type);
        next += fresh.size();
        const bool has_more_new = fresh.size() > lost.size();
        const std::size_t pairs = std::min(fresh.size(), lost.size());
        // So many of the longer side are left out. The search for them is bounded.
        const std::size_t spare = std::min(fresh.size() + lost.size() - 2 * pairs,
                                           most_comparisons / std::max<std::size_t>(pairs, 1));
        for (std::size_t pair = 0, skipped = 0; pair < pairs; ++pair) {
            const auto lost_at = [&](std::size_t skip) { return &lost[pair + (has_more_new ? 0 : skip)]; };
            const auto new_at = [&](std::size_t skip) {
                return fresh[pair + (has_more_new ? skip : 0)].position;
            };
            std::size_t least = SIZE_MAX;
            for (std::size_t skip = skipped; skip <= spare; ++skip) {
                const std::size_t distance =
                    differing_bytes(known.events[lost_at(skip)->position], raised[new_at(skip)]);
                skipped = distance < least ? skip : skipped;
                least = std::min(least, distance);
            }
            corrections_[new_at(skipped)] = lost_at(skipped);
        }
    }
}

void EventTracker::correct(const LostEvent& lost, Tick tick, const Event& event) {
    Entry& old = ticks_[lost.tick].entries[lost.position];
    old.state = State::settled;
    const Entry entry{.id = old.id, .tick = tick};
    ticks_[tick].add(event, entry);
    pending(EventStage::corrected).add(event, entry);
}

void EventTracker::raise(Tick tick, const Event& event) {
    const Entry entry{.id = next_id_++, .tick = tick};
    ticks_[tick].add(event, entry);
    pending(EventStage::raised).add(event, entry);
}

/// The first event that is still lost, of the wanted key and type, on the wanted tick or a later one.
const EventTracker::LostEvent* EventTracker::first_lost_from(const LostEvent& wanted) const {
    const auto is_back = [&](const LostEvent& event) {
        return ticks_[event.tick].entries[event.position].state != State::lost;
    };
    auto next = std::lower_bound(lost_.begin(), lost_.end(), wanted);
    const auto matches = [&](const LostEvent& event) {
        return event.key == wanted.key && event.type == wanted.type;
    };
    while (next != lost_.end() && matches(*next) && is_back(*next)) {
        next = std::partition_point(next, lost_.end(), [&, tick = next->tick](const LostEvent& event) {
            return matches(event) && event.tick == tick && is_back(event);
        });
    }
    return next != lost_.end() && matches(*next) ? &*next : nullptr;
}

/// It continues a lost event of the same tick if there is one, and otherwise the earliest.
void EventTracker::record_with_key(Tick tick, const Event& event) {
    const std::uint64_t type = hash_type_of(event);
    const LostEvent* match = first_lost_from({*event.key(), type, tick});
    if (match == nullptr || match->tick != tick) {
        match = first_lost_from({*event.key(), type, ticks_.begin()});
    }
    if (match == nullptr) {
        return raise(tick, event);
    }
    TrackedEvents& before = ticks_[match->tick];
    if (match->tick == tick && before.events[match->position] == event) {
        before.entries[match->position].state = State::raised;
    } else {
        correct(*match, tick, event);
    }
}

void EventTracker::settle(TrackedEvents& tick, std::size_t position, EventStage stage) {
    tick.entries[position].state = State::settled;
    pending(stage).add(tick.events[position], tick.entries[position]);
}

void EventTracker::confirm_oldest() {
    TrackedEvents& oldest = ticks_[confirmed_];
    for (std::size_t i = 0; i < oldest.entries.size(); ++i) {
        if (oldest.entries[i].state == State::raised) {
            settle(oldest, i, EventStage::confirmed);
        } else if (oldest.entries[i].state == State::lost && !oldest.events[i].key()) {
            settle(oldest, i, EventStage::cancelled);
        }
    }
    const TickRange before = delivered_.value_or(TickRange{confirmed_, confirmed_});
    delivered_ = {std::min(before.first, confirmed_), std::max(before.end, confirmed_ + 1)};
    if (++confirmed_ - ticks_.begin() > grace_) {
        drop_oldest();
    }
}

void EventTracker::drop_oldest() {
    const Tick tick = ticks_.begin();
    TrackedEvents& oldest = ticks_[tick];
    for (std::size_t i = 0; i < oldest.entries.size(); ++i) {
        if (oldest.entries[i].state != State::settled) {
            settle(oldest, i, EventStage::cancelled);
        }
    }
    if (!oldest.entries.empty()) {
        std::erase_if(lost_, [&](const LostEvent& event) { return event.tick == tick; });
    }
    ticks_.drop_before(tick + 1);
}

void EventTracker::cancel_all(Tick next) {
    lost_.clear();
    while (!ticks_.empty()) {
        drop_oldest();
    }
    ticks_.restart(next);
    confirmed_ = next;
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
