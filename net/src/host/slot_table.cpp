#include "host/slot_table.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// Takes the same time wherever the tokens differ.
bool tokens_match(const RejoinToken& a, const RejoinToken& b) {
    std::byte difference{0};
    for (std::size_t i = 0; i < a.bytes.size(); ++i) {
        difference |= a.bytes[i] ^ b.bytes[i];
    }
    return difference == std::byte{0};
}

} // namespace

int SlotTable::taken_count() const noexcept {
    return static_cast<int>(
        std::count_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return slot.is_taken; }));
}

PlayerSet SlotTable::find_free(int count, Time now) const {
    PlayerSet found;
    for (const PlayerId player : all_) {
        const Slot& slot = slots_[player.index];
        if (found.size() < count && !slot.is_taken && slot.held_until.value_or(now) <= now) {
            found.insert(player);
        }
    }
    return found;
}

PlayerSet SlotTable::slots_of(const RejoinToken& token) const {
    PlayerSet found;
    for (const PlayerId player : all_) {
        if (slots_[player.index].token && tokens_match(*slots_[player.index].token, token)) {
            found.insert(player);
        }
    }
    return found;
}

void SlotTable::take(PlayerSet slots, const std::optional<RejoinToken>& token) {
    for (const PlayerId player : slots) {
        if (const std::optional<RejoinToken> displaced = slots_[player.index].token) {
            revoke(slots_of(*displaced));
        }
    }
    for (const PlayerId player : slots) {
        slots_[player.index] = {.is_taken = true, .token = token};
    }
}

void SlotTable::vacate(PlayerSet slots, EndReason reason, bool has_played, Time now) {
    if (reason == EndReason::kicked || reason == EndReason::protocol_error ||
        reason == EndReason::over_limit) {
        revoke(slots);
        return;
    }
    const Time held_until = has_played && reason != EndReason::left ? now + hold_for_ : now;
    for (const PlayerId player : slots) {
        slots_[player.index].is_taken = false;
        slots_[player.index].held_until = held_until;
    }
}

void SlotTable::revoke(PlayerSet slots) {
    for (const PlayerId player : slots) {
        slots_[player.index] = {};
    }
}

} // namespace retick::detail
