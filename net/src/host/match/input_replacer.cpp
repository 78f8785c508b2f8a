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
    if (tick < log.end(slot)) {
        player.late_commands.add_encoded(entry.commands);
        return;
    }
    std::copy(entry.input.begin(), entry.input.end(), player.last_input.begin());
    player.age = 0;
    if (player.late_commands.empty()) {
        log.push(slot, EntryKind::sampled, entry.input, entry.commands);
    } else {
        player.late_commands.add_encoded(entry.commands); // behind the late ones, to keep their order
        player.late_commands.push_entry(log, slot, EntryKind::amended, entry.input);
    }
}

void InputReplacer::fill(InputLog& log, PlayerId slot) {
    Player& player = players_[slot.index];
    player.age += player.age < std::numeric_limits<int>::max() ? 1 : 0;
    const bool is_games_own = GameAccess::type(replacer_) != nullptr;
    InputBytes bytes = is_games_own || player.age <= repeated_ticks_ ? player.last_input : neutral_;
    const auto input = std::span{bytes}.first(log.input_size());
    GameAccess::predict(replacer_, slot, player.age, input);
    player.late_commands.push_entry(log, slot, EntryKind::replaced, input);
}

} // namespace retick::detail
