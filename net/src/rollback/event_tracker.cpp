#include "rollback/event_tracker.hpp"

namespace retick::detail {

void EventLedger::Page::add(const Event& event, const Mark& mark) {
    events.add(event);
    marks.push_back(mark);
}

void EventLedger::Page::clear() noexcept {
    events.clear();
    marks.clear();
}

void EventLedger::record(Tick tick, const EventList& raised) {
    if (tick == ticks_.end()) {
        ticks_.push().clear();
    }
    Page& page = ticks_[tick];
    for (Mark& mark : page.marks) {
        mark.stands = false;
    }

    // Events mostly come again in the same order, so each search starts after the last match.
    const std::size_t known = page.marks.size();
    std::size_t cursor = 0;
    const auto claim_known = [&](const Event& event) {
        for (std::size_t tried = 0; tried < known; ++tried) {
            const std::size_t index = cursor++ % known;
            if (!page.marks[index].stands && page.events[index] == event) {
                page.marks[index].stands = true;
                return true;
            }
        }
        return false;
    };
    for (std::size_t i = 0; i < raised.size(); ++i) {
        if (!claim_known(raised[i])) {
            const Mark mark{.id = next_id_++, .tick = tick};
            page.add(raised[i], mark);
            filling(EventStage::raised).add(raised[i], mark);
        }
    }
}

void EventLedger::settle_oldest(bool is_confirmed) {
    const Page& page = ticks_[ticks_.begin()];
    for (std::size_t i = 0; i < page.marks.size(); ++i) {
        const Mark& mark = page.marks[i];
        filling(is_confirmed && mark.stands ? EventStage::confirmed : EventStage::cancelled)
            .add(page.events[i], mark);
    }
    ticks_.drop_before(ticks_.begin() + 1);
}

void EventLedger::confirm_oldest() {
    settle_oldest(true);
}

void EventLedger::abandon(Tick next) {
    while (!ticks_.empty()) {
        settle_oldest(false);
    }
    ticks_.restart(next);
}

void EventLedger::publish() {
    for (Outbox& outbox : outboxes_) {
        outbox.published = outbox.filling;
        outbox.filling.clear();
        outbox.views.clear();
        for (std::size_t i = 0; i < outbox.published.marks.size(); ++i) {
            const Mark& mark = outbox.published.marks[i];
            outbox.views.push_back({outbox.published.events[i], mark.id, mark.tick});
        }
    }
}

std::span<const GameEvent> EventLedger::delivered(EventStage stage) const noexcept {
    return outboxes_[static_cast<std::size_t>(stage)].views;
}

} // namespace retick::detail
