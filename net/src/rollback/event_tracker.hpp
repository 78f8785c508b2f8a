// Delivers each game event once, however often its tick is simulated.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/net/session_reports.hpp>

#include <array>
#include <vector>

namespace retick::detail {

/// An event is cancelled only when its tick is confirmed without it. Cancelling at the first rollback that
/// loses it would deliver it twice if a second rollback brought it back.
class EventLedger {
public:
    explicit EventLedger(Tick first) : ticks_(first) {}

    /// Takes what a simulation of `tick` raised, whether it is the first or a later one.
    void record(Tick tick, const EventList& raised);
    /// Settles the oldest tick, as its latest simulation left it.
    void confirm_oldest();
    /// Cancels all that is unsettled, and goes on at `next`.
    void abandon(Tick next);

    /// Makes `delivered` show what has happened since the last call.
    void publish();
    [[nodiscard]] std::span<const GameEvent> delivered(EventStage stage) const noexcept;

private:
    struct Mark {
        std::uint64_t id = 0;
        Tick tick;
        bool stands = true; ///< The latest simulation of its tick raised it.
    };

    struct Page {
        EventList events;
        std::vector<Mark> marks;

        void add(const Event& event, const Mark& mark);
        void clear() noexcept;
    };

    struct Outbox {
        Page filling;
        Page published;
        std::vector<GameEvent> views;
    };

    Page& filling(EventStage stage) noexcept { return outboxes_[static_cast<std::size_t>(stage)].filling; }
    void settle_oldest(bool is_confirmed);

    Ring<Page> ticks_;
    std::array<Outbox, 3> outboxes_;
    std::uint64_t next_id_ = 1;
};

} // namespace retick::detail
