// The inputs that are known for each slot, and the host's commands. An entry changes only when the host does.
#pragma once

#include "rollback/command_pieces.hpp"
#include "rollback/tick_ring.hpp"

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/result.hpp>
#include <retick/core/tick_inputs.hpp>

#include <array>
#include <map>
#include <span>
#include <vector>

namespace retick::detail {

using InputBytes = std::array<std::byte, max_input_size>;
using SlotTicks = std::array<Tick, max_player_slots>;

/// Only the host writes any but `sampled`.
enum class EntryKind : std::uint8_t {
    absent,  ///< The slot is empty. That is how joins and leaves travel in the stream.
    sampled, ///< As its player gave it.
    amended, ///< Its player's input, with commands or presses that were late for an earlier tick.
    replaced,
};

/// One slot on one tick. The spans are valid until the slot's log changes.
struct InputEntry {
    EntryKind kind = EntryKind::absent;
    bool repeats = false;                ///< It equals the entry before it, and has no commands.
    std::span<const std::byte> input;    ///< All zero if absent.
    std::span<const std::byte> commands; ///< In the form of `append_pieces`.

    [[nodiscard]] bool is_playing() const noexcept { return kind != EntryKind::absent; }
};

class InputLog {
public:
    /// Before `origin`, every slot counts as empty unless it is one of `playing`.
    InputLog(PlayerSet slots, const TypeInfo& input_type, Tick origin, PlayerSet playing = {});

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

    /// The first tick whose entries, and those before them, are still kept.
    [[nodiscard]] Tick oldest() const;
    /// The size of a slot's commands from `first` up to `end`.
    [[nodiscard]] std::size_t command_bytes(PlayerId slot, Tick first, Tick end) const;
    /// The size of all that a slot has had in this match before `end`, also in entries that are not kept.
    [[nodiscard]] std::uint64_t command_total(PlayerId slot, Tick end) const;
    /// For each of `slots` in turn, that up to its last entry.
    [[nodiscard]] std::vector<std::uint64_t> command_totals(PlayerSet slots) const;

    /// Only for the ticks that have any, in the form of `append_pieces`.
    using HostCommands = std::map<Tick, std::vector<std::byte>>;
    [[nodiscard]] HostCommands& host_commands() noexcept { return host_commands_; }
    [[nodiscard]] const HostCommands& host_commands() const noexcept { return host_commands_; }
    [[nodiscard]] std::span<const std::byte> host_commands_at(Tick tick) const;
    /// The first tick after those, and not before the origin.
    [[nodiscard]] Tick host_commands_end() const noexcept;

    /// What the entries before those that are kept hold of a large command.
    [[nodiscard]] const PartialCommand& partial_command(PlayerId slot) const { return log_of(slot).partial; }
    /// The host's commands on `tick`, with the large ones whole. `buffer` may hold them.
    [[nodiscard]] std::span<const std::byte> whole_host_commands(Tick tick,
                                                                 std::vector<std::byte>& buffer) const;

    /// For a late joiner, whose log starts at `tick`: the large commands that are under way then, and each
    /// slot's `command_total`. No bytes if there has been no command.
    [[nodiscard]] std::vector<std::byte> write_earlier_commands(Tick tick) const;
    Result<> read_earlier_commands(Tick tick, std::span<const std::byte> bytes);

    /// Drops the entries from `tick` on, which is not before `oldest`. The host's commands stay.
    void drop_from(Tick tick);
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
        PartialCommand partial;
        Tick counted_to; ///< `command_total` is known for this tick.
        std::uint64_t command_total = 0;
        std::uint64_t dropped_bytes = 0; ///< Those that were before `bytes`.
    };

    [[nodiscard]] const SlotLog& log_of(PlayerId slot) const { return logs_[positions_[slot.index]]; }
    [[nodiscard]] auto pieces_of(PlayerId slot) const {
        return [this, slot](Tick tick) { return at(slot, tick).commands; };
    }
    [[nodiscard]] auto pieces_of_host() const {
        return [this](Tick tick) { return host_commands_at(tick); };
    }

    PlayerSet slots_;
    const TypeInfo* input_type_;
    Tick origin_;
    std::array<std::uint8_t, max_player_slots> positions_{}; ///< Of each slot in `logs_`.
    std::vector<SlotLog> logs_;
    HostCommands host_commands_;
    PartialCommand host_partial_;
};

} // namespace retick::detail
