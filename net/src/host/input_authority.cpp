#include "host/input_authority.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// A longer frame is the host's own hitch, and does not count against a client.
constexpr Time max_counted_frame = std::chrono::milliseconds{250};

} // namespace

void InputAuthority::mark_absent_before(PlayerSet slots, Tick end) {
    InputLog& log = session_.match->log();
    for (const PlayerId slot : slots) {
        while (log.end(slot) < end) {
            log.push_absent(slot);
        }
    }
}

void InputAuthority::fill_empty_slots() {
    std::uint16_t active = host_players_.bits();
    for (const ClientRecord& client : clients_) {
        active |= client.active_players().bits();
    }
    const MatchRunner& match = *session_.match;
    const Tick tick = match.sim().tick();
    Tick end = tick + session_.settings.tick_rate / 2 + match.max_ticks_per_update();
    for (const PlayerId slot : PlayerSet{active}) {
        end = std::max(end, std::min(match.log().end(slot), tick + max_input_lead));
    }
    mark_absent_before(PlayerSet{static_cast<std::uint16_t>(match.log().slots().bits() & ~active)}, end);
}

Tick InputAuthority::schedule_first_input(const ClientRecord& client) {
    // Far enough ahead for the decision to arrive and the first input to come back.
    const MatchRunner& match = *session_.match;
    const double lead =
        to_ticks(time_to_answer(client.connection.inputs().round_trip()), session_.settings.tick_rate);
    Tick first = match.sim().tick() + std::min(static_cast<std::int64_t>(lead), max_input_lead);
    for (const PlayerId slot : client.players) {
        first = std::max(first, match.log().end(slot));
    }
    mark_absent_before(client.players, first);
    return first;
}

void InputAuthority::remove_players(const ClientRecord& client) {
    MatchRunner& match = *session_.match;
    for (const PlayerId slot : client.active_players()) {
        // One that never gave an input gets a default one, so that the step sees every starting player join.
        if (match.log().end(slot) == match.start()) {
            match.log().push(slot, match.sim().default_inputs().input_bytes({}));
        }
        match.log().push_absent(slot);
    }
}

bool InputAuthority::has_all_inputs_of_leaver(const ClientRecord& client) const {
    const PlayerSet slots = client.active_players();
    return client.leaves_on && std::all_of(slots.begin(), slots.end(), [&](PlayerId slot) {
               return session_.match->log().end(slot) >= *client.leaves_on;
           });
}

/// Whether the match waits for this client, if it waits at all.
bool InputAuthority::is_last_with_inputs(const ClientRecord& client) const {
    const InputLog& log = session_.match->log();
    const PlayerSet slots = client.active_players();
    return std::any_of(slots.begin(), slots.end(),
                       [&](PlayerId slot) { return log.end(slot) == log.first_incomplete_tick(); });
}

void InputAuthority::count_stall() {
    for (ClientRecord& client : clients_) {
        client.stalled_frames += is_last_with_inputs(client) ? 1U : 0U;
    }
}

void InputAuthority::drop_stalling_clients(Time elapsed) {
    const MatchRunner& match = *session_.match;
    const Tick incomplete = match.log().first_incomplete_tick();
    const bool is_stalled = !match.position().moving && incomplete <= match.sim().tick();
    if (std::exchange(stalled_on_, incomplete) != incomplete || !is_stalled) {
        stalled_for_ = {};
        return;
    }
    stalled_for_ += std::min(elapsed, max_counted_frame);
    const Time limit = 2 * session_.options.timeout;
    if (stalled_for_ < limit) {
        return;
    }
    for (ClientRecord& client : clients_) {
        if (is_last_with_inputs(client)) {
            clients_.disconnect(client,
                                {EndReason::timed_out, "the client held up the match: it gave no input for " +
                                                           name_of(incomplete) + " in " + name_of(limit)});
        }
    }
}

} // namespace retick::detail
