#include "host/match/input_replacer.hpp"

#include "rollback/game_access.hpp"

#include <algorithm>
#include <limits>

namespace retick::detail {
namespace {

/// Long enough to bridge a few lost packets unnoticed, and too short to run a player off a cliff.
constexpr int repeat_for_milliseconds = 150;

} // namespace

InputReplacer::InputReplacer(Predictor replacer, std::span<const std::byte> neutral, int players,
                             int tick_rate)
    : replacer_(std::move(replacer)),
      repeated_ticks_(std::max(1, tick_rate * repeat_for_milliseconds / 1000)),
      players_(static_cast<std::size_t>(players)) {
    std::copy(neutral.begin(), neutral.end(), neutral_.begin());
}

void InputReplacer::reset(PlayerId slot) {
    players_[slot.index] = {.last_input = neutral_};
}

void InputReplacer::accept(InputLog& log, PlayerId slot, Tick tick, const InputEntry& entry) {
    Player& player = players_[slot.index];
    const bool is_late = tick < log.end(slot);
    InputBytes bytes{};
    const auto input = std::span{bytes}.first(log.input_size());
    std::copy(entry.input.begin(), entry.input.end(), input.begin());
    if (is_late) {
        player.late_commands.add_encoded(entry.commands);
        for_each_button(log.input_type(), input, [&](std::size_t at) {
            std::uint8_t& presses = player.late_presses[at];
            if ((input[at] & ButtonAccess::pressed) != std::byte{0} && presses != UINT8_MAX) {
                ++presses;
            }
        });
        return;
    }
    player.last_input = bytes;
    player.age = 0;
    if (!add_late_presses(player, log.input_type(), input) && player.late_commands.empty()) {
        log.push(slot, EntryKind::sampled, entry.input, entry.commands);
    } else {
        player.late_commands.add_encoded(entry.commands); // behind the late ones, to keep their order
        player.late_commands.push_entry(log, slot, EntryKind::amended, input);
    }
}

bool InputReplacer::add_late_presses(Player& player, const TypeInfo& type, std::span<std::byte> input) {
    bool has_added = false;
    for_each_button(type, input, [&](std::size_t at) {
        if (player.late_presses[at] != 0 && (input[at] & ButtonAccess::pressed) == std::byte{0}) {
            --player.late_presses[at];
            input[at] |= ButtonAccess::pressed;
            has_added = true;
        }
    });
    return has_added;
}

void InputReplacer::fill(InputLog& log, PlayerId slot) {
    Player& player = players_[slot.index];
    player.age += player.age < std::numeric_limits<int>::max() ? 1 : 0;
    const bool is_games_own = GameAccess::type(replacer_) != nullptr;
    InputBytes bytes = is_games_own || player.age <= repeated_ticks_ ? player.last_input : neutral_;
    const auto input = std::span{bytes}.first(log.input_size());
    GameAccess::predict(replacer_, log.input_type(), slot, player.age, input);
    add_late_presses(player, log.input_type(), input);
    player.late_commands.push_entry(log, slot, EntryKind::replaced, input);
}

} // namespace retick::detail
