#include "rollback/input_log.hpp"

#include <algorithm>

namespace retick::detail {

InputLog::InputLog(int players, const TypeInfo& input_type, Tick origin)
    : slots_(PlayerSet::first(players)), input_type_(&input_type), origin_(origin),
      entries_(static_cast<std::size_t>(players), TickRing<InputEntry>{origin - 1, 128}) {
    for (TickRing<InputEntry>& entries : entries_) {
        entries.push();
    }
}

Tick InputLog::first_incomplete_tick() const {
    Tick first_unknown = entries_.front().end();
    for (const TickRing<InputEntry>& entries : entries_) {
        first_unknown = std::min(first_unknown, entries.end());
    }
    return first_unknown;
}

void InputLog::push(PlayerId slot, std::span<const std::byte> input, std::span<const std::byte> commands) {
    InputBytes padded{};
    std::copy(input.begin(), input.end(), padded.begin());
    append(slot, true, padded, commands);
}

void InputLog::push_absent(PlayerId slot) {
    append(slot, false, {}, {});
}

void InputLog::append(PlayerId slot, bool playing, const InputBytes& input,
                      std::span<const std::byte> commands) {
    const bool repeats = commands.empty() && last(slot).playing == playing && last(slot).input == input;
    InputEntry& entry = entries_[slot.index].push();
    entry.playing = playing;
    entry.repeats = repeats;
    entry.input = input;
    entry.commands.assign(commands.begin(), commands.end());
}

void InputLog::drop_before(Tick tick) {
    for (TickRing<InputEntry>& entries : entries_) {
        entries.drop_before(std::min(tick, entries.end()) - 1);
    }
}

} // namespace retick::detail
