// Delivers each game event once, however often its tick is simulated.
#pragma once

#include "rollback/event_index.hpp"
#include "rollback/tick_ring.hpp"

#include <retick/net/session_reports.hpp>

#include <array>
#include <vector>

namespace retick::detail {

/// An event is cancelled only when its tick is confirmed without it. Cancelling at the first rollback that
/// loses it would deliver it twice if a second rollback brought it back. One that has a key may also come
/// back on a later tick, so it waits a little longer.
class EventTracker {
public:
    struct TickRange {
        Tick first, end;
    };

    /// Cancels what is left of the last match. Ids go on counting.
    void begin_match(Tick first, int tick_rate);

    /// On a client that joins the same match again, with an older world than it had confirmed.
    void ignore(std::optional<TickRange> ticks) noexcept { delivered_ = ignored_ = ticks; }
    /// From the first tick that it has confirmed in this match, or ignores, to after the last.
    [[nodiscard]] std::optional<TickRange> delivered_ticks() const noexcept { return delivered_; }

    /// The simulations from `tick` on no longer count. Call it before any of them is recorded again.
    void rewind(Tick tick);
    /// Takes what a simulation of `tick` raised, whether it is the first or a later one.
    void record(Tick tick, const EventList& raised);
    /// Confirms the events that the latest simulation of the oldest unconfirmed tick raised, and cancels
    /// those that can no longer come back.
    void confirm_oldest();
    /// Cancels every unconfirmed event, and continues at `next`.
    void cancel_all(Tick next);

    /// Makes `delivered` show what has happened since the last call.
    void publish();
    [[nodiscard]] std::span<const GameEvent> delivered(EventStage stage) const noexcept;

private:
    enum class State : std::uint8_t {
        raised, ///< By the latest simulation of its tick.
        lost,
        settled, ///< Confirmed, cancelled, or continued by another entry.
    };

    struct Entry {
        std::uint64_t id = 0;
        Tick tick;
        State state = State::raised;
    };

    /// An event that was lost at the last rewind.
    struct LostEvent {
        std::uint64_t key = 0;
        std::uint64_t type = 0;
        Tick tick;
        std::size_t position = 0;

        friend auto operator<=>(const LostEvent&, const LostEvent&) = default;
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
    void raise(Tick tick, const Event& event);
    /// Marks a lost event that equals `event` as raised again. False if there is none.
    bool bring_back(TrackedEvents& known, const Event& event);
    void correct(const LostEvent& lost, Tick tick, const Event& event);
    void pair_without_key(const TrackedEvents& known, const EventList& raised);
    void record_with_key(Tick tick, const Event& event);
    [[nodiscard]] const LostEvent* first_lost_from(const LostEvent& wanted) const;
    void settle(TrackedEvents& tick, std::size_t position, EventStage stage);
    void drop_oldest();

    TickRing<TrackedEvents> ticks_{Tick{}}; ///< From `grace_` ticks before `confirmed_`.
    Tick confirmed_;
    std::optional<TickRange> ignored_;
    std::optional<TickRange> delivered_;
    int grace_ = 0;
    // These five are used only by `record`, and are kept for their memory.
    EventIndex unmatched_;
    std::vector<std::size_t> new_events_;
    std::vector<LostEvent> lost_without_key_;
    std::vector<LostEvent> new_without_key_;
    std::vector<const LostEvent*> corrections_; ///< For each raised event: the one that it corrects.

    std::vector<LostEvent>
        lost_; ///< Sorted. Among those of one key, type and tick, the ones that came back are the first.
    std::array<Outbox, 4> outboxes_;
    std::uint64_t next_id_ = 1;
};

} // namespace retick::detail
