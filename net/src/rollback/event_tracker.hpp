// Delivers each game event once, however often its tick is simulated.
#pragma once

#include "rollback/event_index.hpp"
#include "rollback/tick_ring.hpp"

#include <retick/net/session_reports.hpp>

#include <array>
#include <vector>

namespace retick::detail {

/// An event is cancelled only when its tick is confirmed without it. Cancelling at the first rollback that
/// loses it would deliver it twice if a second rollback brought it back.
class EventTracker {
public:
    explicit EventTracker(Tick first, std::uint64_t first_id = 1) : ticks_(first), next_id_(first_id) {}

    [[nodiscard]] std::uint64_t next_id() const noexcept { return next_id_; }

    /// Takes what a simulation of `tick` raised, whether it is the first or a later one. The time is linear
    /// in the number of events.
    void record(Tick tick, const EventList& raised);
    /// Confirms the events that the latest simulation of the oldest tick raised, and cancels its others.
    void confirm_oldest();
    /// Cancels every unconfirmed event, and continues at `next`.
    void cancel_all(Tick next);

    /// Makes `delivered` show what has happened since the last call.
    void publish();
    [[nodiscard]] std::span<const GameEvent> delivered(EventStage stage) const noexcept;

private:
    struct Entry {
        std::uint64_t id = 0;
        Tick tick;
        bool still_raised = true; ///< By the latest simulation of its tick.
    };

    struct TrackedEvents {
        EventList events;
        std::vector<Entry> entries; ///< One for each event.

        void add(const Event& event, const Entry& entry);
        void clear() noexcept;
    };

    struct Outbox {
        TrackedEvents pending;
        TrackedEvents published;
        std::vector<GameEvent> views;
    };

    TrackedEvents& pending(EventStage stage) noexcept {
        return outboxes_[static_cast<std::size_t>(stage)].pending;
    }
    void retire_oldest(bool is_confirmed);

    TickRing<TrackedEvents> ticks_;
    EventIndex unmatched_; ///< Used only by `record`, and kept for its memory.
    std::array<Outbox, 3> outboxes_;
    std::uint64_t next_id_;
};

} // namespace retick::detail
