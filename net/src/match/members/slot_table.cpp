#include "match/members/slot_table.hpp"

#include <algorithm>

namespace retick::detail {

int SlotTable::taken_count() const noexcept {
    return static_cast<int>(
        std::count_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return slot.is_taken; }));
}

PlayerSet SlotTable::free_slots(int players, Time now) const {
    PlayerSet found;
    for (const PlayerId player : PlayerSet::first(players)) {
        if (const Slot& slot = slots_[player.index]; !slot.is_taken && slot.held_until.value_or(now) <= now) {
            found.insert(player);
        }
    }
    return found;
}

PlayerSet SlotTable::slots_of(const RejoinToken& token) const {
    PlayerSet found;
    for (const PlayerId player : PlayerSet::first(max_player_slots)) {
        if (slots_[player.index].token && slots_[player.index].token->matches(token)) {
            found.insert(player);
        }
    }
    return found;
}

void SlotTable::take(PlayerSet slots, const std::optional<TokenCheck>& token) {
    std::for_each(slots.begin(), slots.end(), [this](PlayerId player) { revoke(player); });
    for (const PlayerId player : slots) {
        slots_[player.index] = {.is_taken = true, .token = token};
    }
}

void SlotTable::vacate(PlayerSet slots, EndReason reason, std::optional<Time> hold_until) {
    for (const PlayerId player : slots) {
        slots_[player.index].is_taken = false;
        slots_[player.index].held_until = reason != EndReason::left ? hold_until : std::nullopt;
        if (reason == EndReason::kicked || reason == EndReason::protocol_error ||
            reason == EndReason::over_limit) {
            revoke(player);
        }
    }
}

void SlotTable::resize(int players) {
    for (const PlayerId player : PlayerSet::first(max_player_slots)) {
        slots_[player.index].held_until.reset();
        if (player.index >= players) {
            revoke(player);
        }
    }
}

void SlotTable::revoke(PlayerId player) {
    if (const std::optional<TokenCheck> token = std::exchange(slots_[player.index], {}).token) {
        std::replace_if(
            slots_.begin(), slots_.end(), [&](const Slot& slot) { return slot.token == token; }, Slot{});
    }
}

PlayerSet lowest(PlayerSet slots, int count) {
    PlayerSet found;
    for (auto slot = slots.begin(); slot != slots.end() && found.size() < count; ++slot) {
        found.insert(*slot);
    }
    return found;
}

} // namespace retick::detail
