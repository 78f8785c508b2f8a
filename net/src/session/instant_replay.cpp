#include "session/recent_past.hpp"

#include <algorithm>
#include <utility>

namespace retick {

InstantReplay::InstantReplay(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
InstantReplay::InstantReplay(InstantReplay&& other) noexcept = default;
InstantReplay& InstantReplay::operator=(InstantReplay&& other) noexcept = default;
InstantReplay::~InstantReplay() = default;

void InstantReplay::update(Time now) {
    State& state = *state_;
    const Time elapsed = std::max(now - std::exchange(state.last_update, now).value_or(now), Time{});
    // After a hitch it goes on where it was, and does not make the next frame long too.
    const double most = std::max(8, state.tick_rate / 8);
    state.ticks_due =
        std::min(state.ticks_due + std::chrono::duration<double>{elapsed}.count() * state.tick_rate, most);

    state.raised.clear();
    state.event_ticks.clear();
    const detail::ReplayFeed& feed = *state.feed;
    for (; state.ticks_due >= 1 && state.world.tick() < feed.available(); --state.ticks_due) {
        const Tick tick = state.world.tick();
        state.previous = state.world;
        state.simulation.step(state.world, feed.inputs[static_cast<std::size_t>(tick - feed.first)],
                              {.tick_rate = state.tick_rate, .events = &state.raised});
        state.event_ticks.resize(state.raised.size(), tick);
    }
    state.ticks_due = std::min(state.ticks_due, 1.0);

    state.events.clear();
    for (std::size_t i = 0; i < state.raised.size(); ++i) {
        state.events.push_back({state.raised[i], ++state.last_event_id, state.event_ticks[i]});
    }
}

bool InstantReplay::at_end() const noexcept {
    return state_->world.tick() >= state_->feed->end;
}

const World& InstantReplay::world() const noexcept {
    return state_->world;
}

const World& InstantReplay::previous_world() const noexcept {
    return state_->previous;
}

float InstantReplay::blend() const noexcept {
    return static_cast<float>(state_->ticks_due);
}

std::span<const GameEvent> InstantReplay::events() const noexcept {
    return state_->events;
}

} // namespace retick
