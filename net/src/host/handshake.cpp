#include "host/handshake.hpp"

#include "protocol/compatibility.hpp"

#include <cstring>

namespace retick::detail {

Admission::Admission(const HostOptions& options, const Fingerprint& game)
    : game_(game), roster_(options.match.players),
      start_with_(options.start_with.value_or(options.match.players)),
      max_spectators_(options.max_spectators), hold_slots_for_(options.hold_slots_for), admit_(options.admit),
      entropy_(options.entropy) {
    roster_.take(PlayerSet::first(options.local_players), std::nullopt);
}

Fault Admission::find_seat(const message::Apply& apply, int spectators, Time now, Seat& seat) const {
    const PeerId peer{admitted_count_ + 1};
    if (apply.token) {
        seat = {peer, roster_.slots_of(*apply.token), apply.token};
        return seat.players.empty() ? fault(EndReason::bad_token, "the token is not that of any slot")
                                    : Fault{};
    }
    if (apply.players == 0 && spectators >= max_spectators_) {
        return fault(EndReason::full, "the match has no room for another spectator");
    }
    const std::optional<PlayerSet> free = roster_.find_free(apply.players, now);
    if (!free) {
        return fault(EndReason::full, "the match has too few free slots");
    }
    seat = {peer, *free, std::nullopt};
    return {};
}

Fault Admission::consider(const message::Apply& apply, int spectators, bool is_late, Time now,
                          Seat& seat) const {
    if (Fault found = compare_games(apply.game, game_)) {
        return found;
    }
    if (Fault found = find_seat(apply, spectators, now, seat)) {
        return found;
    }
    if (admit_) {
        if (const auto refusal =
                admit_({apply.ticket, seat.peer, seat.players, seat.token.has_value(), is_late})) {
            return fault(EndReason::refused, "the host refused: " + *refusal);
        }
    }
    return {};
}

RejoinToken Admission::take(const Seat& seat) {
    // A token outlives a rejoin, so that a joiner that is cut off again before its welcome still has one.
    RejoinToken token = seat.token.value_or(RejoinToken{});
    if (!seat.token) {
        const std::array<std::uint64_t, 2> bits{entropy_(), entropy_()};
        std::memcpy(token.bytes.data(), bits.data(), sizeof bits);
    }
    roster_.take(seat.players, token);
    ++admitted_count_;
    return token;
}

void Admission::vacate(PlayerSet players, EndReason reason, bool is_owed, Time now) {
    if (reason == EndReason::kicked || reason == EndReason::protocol_error ||
        reason == EndReason::over_limit) {
        roster_.revoke(players);
    } else {
        roster_.release(players, is_owed && reason != EndReason::left ? now + hold_slots_for_ : now);
    }
}

} // namespace retick::detail
