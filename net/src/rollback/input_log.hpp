// The inputs that are known for each slot. An entry never changes.
#pragma once

#include "rollback/tick_ring.hpp"

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/tick_inputs.hpp>

#include <array>
#include <span>
#include <vector>

namespace retick::detail {

using InputBytes = std::array<std::byte, max_input_size>;
using SlotTicks = std::array<Tick, max_player_slots>;

/// Only the host writes any but `sampled`.
enum class EntryKind : std::uint8_t {
    absent,  ///< The slot is empty. That is how joins and leaves travel in the stream.
    sampled, ///< As its player gave it.
    amended, ///< Its player's input, with commands that were late for an earlier tick.
    replaced,
};

/// One slot on one tick. The spans are valid until the slot's log changes.
struct InputEntry {
    EntryKind kind = EntryKind::absent;
    bool repeats = false;                ///< It equals the entry before it, and has no commands.
    std::span<const std::byte> input;    ///< All zero if absent.
    std::span<const std::byte> commands; ///< In the form of `append_command`.

    [[nodiscard]] bool is_playing() const noexcept { return kind != EntryKind::absent; }
};

class InputLog {
public:
    /// Every slot counts as empty before `origin`.
    InputLog(PlayerSet slots, const TypeInfo& input_type, Tick origin);

    [[nodiscard]] PlayerSet slots() const noexcept { return slots_; }
    [[nodiscard]] const TypeInfo& input_type() const noexcept { return *input_type_; }
    [[nodiscard]] std::size_t input_size() const noexcept { return input_type_->packed_size; }
    [[nodiscard]] Tick origin() const noexcept { return origin_; }

    /// The first tick that is not known for this slot.
    [[nodiscard]] Tick end(PlayerId slot) const { return log_of(slot).records.end(); }
    /// The first tick that is not known for every slot. With no slots, the origin.
    [[nodiscard]] Tick first_incomplete_tick() const;

    [[nodiscard]] InputEntry at(PlayerId slot, Tick tick) const {
        const SlotLog& log = log_of(slot);
        const Record& record = log.records[tick];
        const std::byte* const bytes = log.bytes.data() + (record.offset - log.dropped_bytes);
        return {
            record.kind, record.repeats, {bytes, input_size()}, {bytes + input_size(), record.commands_size}};
    }
    [[nodiscard]] InputEntry last(PlayerId slot) const { return at(slot, end(slot) - 1); }

    /// `commands` must not be this log's own.
    void push(PlayerId slot, EntryKind kind, std::span<const std::byte> input,
              std::span<const std::byte> commands = {});
    void push_absent(PlayerId slot);

    /// Keeps the entry before `tick` too, since the one at `tick` is coded against it.
    void drop_before(Tick tick);

private:
    struct Record {
        std::uint64_t offset =
            0; ///< Of its input, which its commands follow. A repeat shares the one before.
        std::uint16_t commands_size = 0;
        EntryKind kind = EntryKind::absent;
        bool repeats = false;
    };

    struct SlotLog {
        TickRing<Record> records;
        std::vector<std::byte> bytes;
        std::uint64_t dropped_bytes = 0; ///< Those that were before `bytes`.
    };

    [[nodiscard]] const SlotLog& log_of(PlayerId slot) const { return logs_[positions_[slot.index]]; }

    PlayerSet slots_;
    const TypeInfo* input_type_;
    Tick origin_;
    std::array<std::uint8_t, max_player_slots> positions_{}; ///< Of each slot in `logs_`.
    std::vector<SlotLog> logs_;
};

} // namespace retick::detail
