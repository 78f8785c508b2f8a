#include "host/match/input_authority.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// A longer frame is the host's own hitch, and does not count against a client.
constexpr Time max_counted_frame = std::chrono::milliseconds{250};
/// A client sends a packet at least every 50 ms.
constexpr Time max_silence_of_the_live = std::chrono::milliseconds{70};
constexpr Time late_input_grace = std::chrono::milliseconds{20};
/// After a silence, how long a client has to catch up before the others wait for it again.
constexpr Time catch_up_time = std::chrono::seconds{2};

} // namespace

void InputAuthority::fill_before(PlayerSet slots, Tick end) {
    for (const PlayerId slot : slots) {
        while (log_.end(slot) < end) {
            kept_.contains(slot) ? replacer_.fill(log_, slot) : log_.push_absent(slot);
        }
    }
}

void InputAuthority::release(PlayerSet slots) {
    for (const PlayerId slot : slots& kept_) {
        log_.push_absent(slot);
    }
    kept_ = kept_ - slots;
}

void InputAuthority::fill_empty_slots() {
    PlayerSet active = host_players_;
    PlayerSet claimed = local_.now() < last_host_awaited_until_ ? last_hosts_players_ : PlayerSet{};
    for (const ClientRecord& client : clients_) {
        active = active | client.active_players();
        claimed = client.is_admitted() && client.seat().is_rejoining ? claimed | client.players() : claimed;
    }
    if (!kept_.empty()) {
        release(kept_ - claimed - clients_.claimed_slots());
    }
    const Tick tick = match_.sim().tick();
    Tick end = tick + match_.settings().tick_rate / 2 + match_.runner().max_ticks_per_update();
    for (const PlayerId slot : active) {
        end = std::max(end, std::min(log_.end(slot), tick + match_.limits().input_lead));
    }
    fill_before(log_.slots() - active, end);
}

Tick InputAuthority::schedule_first_input(const ClientRecord& client) {
    // Far enough ahead for the decision to arrive and the first input to come back.
    const double lead =
        to_ticks(time_to_answer(client.connection().inputs().round_trip()), match_.settings().tick_rate);
    Tick first = match_.sim().tick() +
                 std::min<std::int64_t>(static_cast<std::int64_t>(lead), match_.limits().input_lead);
    // The step may count on a command that the host gave when it admitted the client.
    first = std::max(first, log_.host_commands_end() - 1);
    if (!client.seat().is_rejoining) {
        release(client.players());
    }
    for (const PlayerId slot : client.players()) {
        first = std::max(first, log_.end(slot));
    }
    fill_before(client.players(), first);
    return first;
}

void InputAuthority::add_players(ClientRecord& client, Tick first) {
    client.start_playing(first, log_.input_type());
    kept_ = kept_ - client.players();
    for (const PlayerId slot : client.players()) {
        next_to_accept_[slot.index] = first;
        replacer_.reset(slot);
    }
}

void InputAuthority::remove_players(const ClientRecord& client) {
    for (const PlayerId slot : client.active_players()) {
        // One that never gave an input gets one, so that the step sees every starting player join.
        while (log_.end(slot) == match_.start() || replacer_.late_command_bytes(slot) != 0) {
            replacer_.fill(log_, slot);
        }
        log_.push_absent(slot);
    }
    release(client.players());
}

void InputAuthority::keep_players(const ClientRecord& client) {
    for (const PlayerId slot : client.active_players()) {
        while (replacer_.late_command_bytes(slot) != 0) {
            replacer_.fill(log_, slot);
        }
        kept_.insert(slot);
    }
}

void InputAuthority::keep_players(PlayerSet slots, Time deadline) {
    for (const PlayerId slot : slots) {
        replacer_.reset(slot);
    }
    kept_ = kept_ | slots;
    last_hosts_players_ = slots;
    last_host_awaited_until_ = deadline;
}

Outcome InputAuthority::accept_inputs(ClientRecord& client) {
    for (const PlayerId slot : client.active_players()) {
        for (Tick& tick = next_to_accept_[slot.index]; tick < client.part().inputs()->end(slot); ++tick) {
            replacer_.accept(log_, slot, tick, client.part().inputs()->at(slot, tick));
        }
        if (replacer_.late_command_bytes(slot) > max_late_command_bytes) {
            replacer_.reset(slot);
            return over_limit("more than " + std::to_string(max_late_command_bytes) +
                              " bytes of the client's commands are late");
        }
    }
    client.part().drop_ruled_inputs();
    return {};
}

/// The first tick for which fewer than half of the playing peers have sent inputs. Those that have fallen
/// silent do not count, so that even most of the players can crash without stalling the rest.
std::optional<Tick> InputAuthority::end_of_most_inputs() {
    input_ends_.clear();
    if (!host_players_.empty()) {
        input_ends_.push_back(log_.end(*host_players_.begin()));
    }
    for (const ClientRecord& client : clients_) {
        if (!client.active_players().empty() && client.is(ClientStage::playing) &&
            client.connection().silence(local_.now()) < max_silence_of_the_live) {
            input_ends_.push_back(client.part().inputs()->first_incomplete_tick());
        }
    }
    if (input_ends_.empty()) {
        return std::nullopt;
    }
    const auto median = input_ends_.begin() + std::ssize(input_ends_) / 2;
    std::nth_element(input_ends_.begin(), median, input_ends_.end());
    return *median;
}

/// The players of the clients that are silent or are catching up after that, provided that two other players
/// have been heard throughout. Otherwise the fault may be the host's, or nobody is left to play with.
PlayerSet InputAuthority::absent_players() const {
    const Time now = local_.now();
    const Time threshold = local_.options().interrupt_after;
    PlayerSet absent;
    PlayerSet heard = host_players_;
    for (const ClientRecord& client : clients_) {
        const PlayerSet players = client.active_players();
        if (players.empty() || client.part().inputs()->first_incomplete_tick() == match_.start()) {
            continue; // on a lossy link, the word to start can take long to arrive
        }
        const Time silence = client.connection().silence(now);
        const Time heard_for =
            silence >= threshold ? Time{} : client.connection().time_since_interruption(now);
        if (silence >= threshold || (heard_for < catch_up_time && replacer_.is_filling(*players.begin()))) {
            absent = absent | players;
        } else if (silence < max_silence_of_the_live && heard_for >= threshold) {
            heard = heard | players;
        }
    }
    return heard.size() >= 2 ? absent : PlayerSet{};
}

/// When most players are late, the trouble is the host's or the settings', and waiting is better than playing
/// for them all. Nor is a client replaced that is only about as late as they are.
void InputAuthority::replace_late_inputs(Tick end) {
    const MatchSettings& settings = match_.settings();
    const PlayerSet replaceable = settings.replace_late_inputs ? log_.slots() : absent_players();
    const std::optional<Tick> most = replaceable.empty() ? std::nullopt : end_of_most_inputs();
    if (!most) {
        return;
    }
    end = std::min({match_.end().clamp(end), *most, match_.pause().tick().value_or(end)});
    const auto grace =
        std::min<std::int64_t>(static_cast<std::int64_t>(to_ticks(late_input_grace, settings.tick_rate)),
                               settings.prediction_window + match_.input_delay());
    for (const ClientRecord& client : clients_) {
        for (const PlayerId slot : client.active_players() & replaceable) {
            while (log_.end(slot) < end && *most - client.part().inputs()->end(slot) > grace) {
                replacer_.fill(log_, slot);
            }
        }
    }
}

bool InputAuthority::has_all_inputs_of_leaver(const ClientRecord& client) {
    const std::optional<Tick> leaves_on = client.link().leaves_on();
    const InputLog* const inputs = client.part().inputs();
    return leaves_on && (inputs == nullptr || inputs->first_incomplete_tick() >= *leaves_on);
}

/// Whether the match waits for this client, if it waits at all.
bool InputAuthority::is_last_with_inputs(const ClientRecord& client) const {
    const PlayerSet slots = client.active_players();
    return std::any_of(slots.begin(), slots.end(),
                       [&](PlayerId slot) { return log_.end(slot) == log_.first_incomplete_tick(); });
}

void InputAuthority::count_stall() {
    for (ClientRecord& client : clients_) {
        if (is_last_with_inputs(client)) {
            client.link().count_stalled_frame();
        }
    }
}

void InputAuthority::drop_stalling_clients(Time elapsed) {
    const Tick incomplete = log_.first_incomplete_tick();
    const bool is_stalled = !match_.runner().position().moving &&
                            incomplete < match_.sim().tick() + (match_.runner().is_stopped() ? 0 : 1);
    if (std::exchange(stalled_on_, incomplete) != incomplete || !is_stalled) {
        stalled_for_ = {};
        return;
    }
    stalled_for_ += std::min(elapsed, max_counted_frame);
    const Time limit = 2 * local_.options().timeout;
    if (stalled_for_ < limit) {
        return;
    }
    for (ClientRecord& client : clients_) {
        // One that is silent may be loading, and has its own timeout.
        if (is_last_with_inputs(client) &&
            client.connection().silence(local_.now()) < local_.options().timeout) {
            clients_.disconnect(client,
                                {EndReason::timed_out, "the client held up the match: it gave no input for " +
                                                           name_of(incomplete) + " in " + name_of(limit)});
        }
    }
}

} // namespace retick::detail
