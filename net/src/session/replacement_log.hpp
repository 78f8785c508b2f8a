// Counts the confirmed inputs that the host replaced, and reports when a player's begin to be.
#pragma once

#include "match/reports/notice_queue.hpp"
#include "rollback/input_log.hpp"

namespace retick::detail {

class ReplacementLog {
public:
    /// Takes a tick that has just been confirmed.
    void add(const InputLog& log, Tick tick, int tick_rate, SessionStats& stats, NoticeQueue& notices) {
        PlayerSet newly_late;
        for (const PlayerId slot : log.slots()) {
            if (log.at(slot, tick).kind != EntryKind::replaced) {
                continue;
            }
            // Replacements that are less than a second apart get one notice.
            const bool is_first = stats.replaced_inputs[slot.index]++ == 0;
            const std::int64_t since = tick - std::exchange(last_replaced_[slot.index], tick);
            if (is_first || since > tick_rate || since <= 0) { // the ticks of a new match start again
                newly_late.insert(slot);
            }
        }
        if (!newly_late.empty()) {
            notices.inputs_replaced(newly_late, tick);
        }
    }

private:
    SlotTicks last_replaced_{};
};

} // namespace retick::detail
