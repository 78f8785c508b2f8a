#include "host/input_authority.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// A longer frame is the host's own hitch, and does not count against a client.
constexpr Time max_counted_frame = std::chrono::milliseconds{250};
/// A client sends a packet at least every 50 ms.
constexpr Time max_silence_of_the_live = std::chrono::milliseconds{70};
constexpr Time late_input_grace = std::chrono::milliseconds{20};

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
    PlayerSet active = host_players_;
    for (const ClientRecord& client : clients_) {
        active = active | client.active_players();
    }
    const MatchRunner& match = *session_.match;
    const Tick tick = match.sim().tick();
    Tick end = tick + session_.settings.tick_rate / 2 + match.max_ticks_per_update();
    for (const PlayerId slot : active) {
        end = std::max(end, std::min(match.log().end(slot), tick + session_.limits().input_lead));
    }
    mark_absent_before(match.log().slots() - active, end);
}

Tick InputAuthority::schedule_first_input(const ClientRecord& client) {
    // Far enough ahead for the decision to arrive and the first input to come back.
    const MatchRunner& match = *session_.match;
    const double lead =
        to_ticks(time_to_answer(client.connection.inputs().round_trip()), session_.settings.tick_rate);
    Tick first = match.sim().tick() +
                 std::min<std::int64_t>(static_cast<std::int64_t>(lead), session_.limits().input_lead);
    // The step may count on a command that the host gave when it admitted the client.
    first = std::max(first, match.log().host_commands_end() - 1);
    for (const PlayerId slot : client.players) {
        first = std::max(first, match.log().end(slot));
    }
    mark_absent_before(client.players, first);
    return first;
}

void InputAuthority::add_players(ClientRecord& client, Tick first) {
    client.stage = ClientStage::playing;
    client.first_input = first;
    if (client.players.empty()) {
        return;
    }
    InputChannel& channel = client.connection.inputs();
    channel.receive_into(client.inputs.emplace(client.players, session_.match->log().input_type(), first));
    channel.set_own_slots(client.players, first);
    for (const PlayerId slot : client.players) {
        next_to_accept_[slot.index] = first;
        replacer_.reset(slot);
    }
}

void InputAuthority::remove_players(const ClientRecord& client) {
    MatchRunner& match = *session_.match;
    for (const PlayerId slot : client.active_players()) {
        // One that never gave an input gets one, so that the step sees every starting player join.
        while (match.log().end(slot) == match.start() || replacer_.late_command_bytes(slot) != 0) {
            replacer_.fill(match.log(), slot);
        }
        match.log().push_absent(slot);
    }
}

Outcome InputAuthority::accept_inputs(ClientRecord& client) {
    for (const PlayerId slot : client.active_players()) {
        for (Tick& tick = next_to_accept_[slot.index]; tick < client.inputs->end(slot); ++tick) {
            replacer_.accept(session_.match->log(), slot, tick, client.inputs->at(slot, tick));
        }
        if (replacer_.late_command_bytes(slot) > max_late_command_bytes) {
            replacer_.reset(slot);
            return over_limit("more than " + std::to_string(max_late_command_bytes) +
                              " bytes of the client's commands are late");
        }
    }
    if (client.inputs) {
        client.inputs->drop_before(client.inputs->first_incomplete_tick());
    }
    return {};
}

/// The first tick for which fewer than half of the playing peers have sent inputs. Those that have fallen
/// silent do not count, so that even most of the players can crash without stalling the rest.
std::optional<Tick> InputAuthority::end_of_most_inputs() {
    input_ends_.clear();
    if (!host_players_.empty()) {
        input_ends_.push_back(session_.match->log().end(*host_players_.begin()));
    }
    for (const ClientRecord& client : clients_) {
        if (!client.active_players().empty() && client.stage == ClientStage::playing &&
            client.connection.silence(session_.now) < max_silence_of_the_live) {
            input_ends_.push_back(client.inputs->first_incomplete_tick());
        }
    }
    if (input_ends_.empty()) {
        return std::nullopt;
    }
    const auto median = input_ends_.begin() + std::ssize(input_ends_) / 2;
    std::nth_element(input_ends_.begin(), median, input_ends_.end());
    return *median;
}

/// When most players are late, the trouble is the host's or the settings', and waiting is better than playing
/// for them all. Nor is a client replaced that is only about as late as they are.
void InputAuthority::replace_late_inputs(Tick end) {
    const std::optional<Tick> most = end_of_most_inputs();
    if (!most) {
        return;
    }
    const MatchSettings& settings = session_.settings;
    end = std::min(
        {end, *most, session_.end_tick().value_or(end), session_.match_state.pause.tick.value_or(end)});
    const auto grace =
        std::min<std::int64_t>(static_cast<std::int64_t>(to_ticks(late_input_grace, settings.tick_rate)),
                               settings.prediction_window + session_.input_delay());
    InputLog& log = session_.match->log();
    for (const ClientRecord& client : clients_) {
        for (const PlayerId slot : client.active_players()) {
            while (log.end(slot) < end && *most - client.inputs->end(slot) > grace) {
                replacer_.fill(log, slot);
            }
        }
    }
}

bool InputAuthority::has_all_inputs_of_leaver(const ClientRecord& client) {
    return client.leaves_on &&
           (!client.inputs || client.inputs->first_incomplete_tick() >= *client.leaves_on);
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
    const bool is_stalled =
        !match.position().moving && incomplete < match.sim().tick() + (match.is_stopped() ? 0 : 1);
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
