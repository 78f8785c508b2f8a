#include "protocol/input_codec.hpp"

#include <retick/core/detail/reflect/packing.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// A run is one entry and then repeats of it without its commands, or else a number of accepted entries. Its
/// kind is written as that many ones and a zero.
enum class RunKind : std::uint8_t {
    input,
    repeat,
    accepted,
    absent,
    replaced,
    input_and_commands,
    replaced_and_commands
};
constexpr auto last_run_kind = static_cast<unsigned>(RunKind::replaced_and_commands);

/// The most ticks from the first entry of a packet to its last.
constexpr std::int64_t max_packet_span = (std::int64_t{1} << 15) - 2;
constexpr std::size_t max_run_prefix_bits = last_run_kind + 1 + number_bits(max_packet_span) + 1;
constexpr std::size_t command_size_bits = 10;

static_assert(max_player_slots + number_bits(max_packet_span) + max_run_prefix_bits + 9 * max_input_size +
                      command_size_bits + 8 * (2 + max_command_size) <=
                  8 * max_entries_size,
              "the largest entry must fit a packet");

constexpr bool has_input(RunKind kind) {
    return kind == RunKind::input || kind >= RunKind::replaced;
}

constexpr bool has_commands(RunKind kind) {
    return kind >= RunKind::input_and_commands;
}

/// Codes one slot's entries.
class RunWriter {
public:
    RunWriter(const InputLog& log, const RemoteLog& remote, PlayerId slot)
        : log_(log), remote_(remote), slot_(slot) {}

    /// At most how many bits the entry adds.
    [[nodiscard]] std::size_t cost(Tick tick, bool is_first) const {
        const RunKind kind = kind_at(tick);
        if (!is_first && continues_run(tick, kind)) {
            return 0;
        }
        std::size_t bits = max_run_prefix_bits;
        if (has_input(kind)) {
            const InputEntry entry = log_.at(slot_, tick);
            const std::span<const std::byte> before = input_before(tick);
            bits += command_size_bits + 8 * entry.commands.size();
            for (std::size_t i = 0; i < before.size(); ++i) {
                bits += entry.input[i] != before[i] ? 9U : 1U;
            }
        }
        return bits;
    }

    void write(Tick first, Tick end, BitWriter& out) const {
        while (first < end) {
            Tick next = first + 1;
            while (next < end && continues_run(next, kind_at(next))) {
                ++next;
            }
            const RunKind kind = kind_at(first);
            const auto ones = static_cast<unsigned>(kind);
            out.bits((1U << ones) - 1, ones + 1);
            out.number(static_cast<std::uint64_t>(next - first - 1));
            out.flag(next == end);
            const InputEntry entry = log_.at(slot_, first);
            if (has_input(kind)) {
                write_changes(input_before(first), entry.input, out);
            }
            if (has_commands(kind)) {
                out.bits(entry.commands.size(), command_size_bits);
                out.bytes(entry.commands);
            }
            first = next;
        }
    }

private:
    [[nodiscard]] RunKind kind_at(Tick tick) const {
        const InputEntry entry = log_.at(slot_, tick);
        if (entry.kind == EntryKind::sampled && remote_.own_slots.contains(slot_) &&
            tick >= remote_.own_from) {
            return RunKind::accepted;
        }
        if (entry.repeats && tick != remote_.origin) {
            return RunKind::repeat;
        }
        if (entry.kind == EntryKind::replaced) {
            return entry.commands.empty() ? RunKind::replaced : RunKind::replaced_and_commands;
        }
        if (entry.is_playing()) {
            return entry.commands.empty() ? RunKind::input : RunKind::input_and_commands;
        }
        return RunKind::absent;
    }

    /// Whether an entry of this kind joins the run of the one before it.
    [[nodiscard]] bool continues_run(Tick tick, RunKind kind) const {
        if (kind != RunKind::repeat && kind != RunKind::accepted) {
            return false;
        }
        const bool follows_accepted =
            remote_.own_slots.contains(slot_) && kind_at(tick - 1) == RunKind::accepted;
        return follows_accepted == (kind == RunKind::accepted);
    }

    [[nodiscard]] std::span<const std::byte> input_before(Tick tick) const {
        static constexpr InputBytes blank{};
        return tick == remote_.origin ? std::span{blank}.first(log_.input_size())
                                      : log_.at(slot_, tick - 1).input;
    }

    /// For each byte a flag, and its new value if it changed.
    static void write_changes(std::span<const std::byte> before, std::span<const std::byte> now,
                              BitWriter& out) {
        for (std::size_t i = 0; i < now.size(); ++i) {
            const bool changed = now[i] != before[i];
            out.bits(changed ? std::to_integer<std::uint64_t>(now[i]) << 1U | 1U : 0U, changed ? 9 : 1);
        }
    }

    const InputLog& log_;
    const RemoteLog& remote_;
    PlayerId slot_;
};

/// Reads one slot's runs into a log.
class RunReader {
public:
    RunReader(BitReader& in, const Authority& sender, InputLog& log, PlayerId slot)
        : in_(in), sender_(sender), log_(log), slot_(slot) {}

    Outcome read(Tick first) {
        for (bool is_last = false; !is_last;) {
            unsigned ones = 0;
            while (in_.flag() && ones <= last_run_kind) {
                ++ones;
            }
            if (ones > last_run_kind) {
                in_.refuse("has a run of an unknown kind");
            }
            const auto kind = static_cast<RunKind>(ones);
            const Tick end = first + 1 + static_cast<std::int64_t>(in_.number(max_packet_span));
            is_last = in_.flag();
            read_values(kind);
            if (!in_.ok()) {
                break;
            }
            if (Outcome applied = apply(kind, first, end); !applied) {
                return applied;
            }
            first = end;
        }
        return {};
    }

private:
    [[nodiscard]] std::span<std::byte> input() { return std::span{input_}.first(log_.input_size()); }

    /// The input comes out right only if the run continues the log.
    void read_values(RunKind kind) {
        const std::span<const std::byte> last = log_.last(slot_).input;
        for (std::size_t i = 0; has_input(kind) && i < last.size(); ++i) {
            input_[i] = in_.flag() ? static_cast<std::byte>(in_.bits(8)) : last[i];
        }
        commands_ = std::span{command_bytes_}.first(
            has_commands(kind) ? static_cast<std::size_t>(in_.bits(command_size_bits)) : 0);
        in_.bytes(commands_);
        if (!are_one_entrys_pieces(commands_)) {
            in_.refuse("has " + std::to_string(commands_.size()) + " bytes that are not one tick's commands");
        }
    }

    /// Adds the part of a run that the log lacks, unless there is a gap before it.
    Outcome apply(RunKind kind, Tick first, Tick end) {
        const Tick lacking = log_.end(slot_);
        if (sender_.side == Side::client && end > std::max(sender_.limit, lacking)) {
            return over_limit("the client sent an input too far ahead of the host: for " + name_of(end - 1) +
                              " when the limit was " + name_of(sender_.limit - 1));
        }
        end = std::min(end, sender_.limit);
        if (first > lacking || end <= lacking) {
            return {};
        }
        if (kind == RunKind::accepted) {
            return accept_pending(end);
        }

        EntryKind entry_kind = EntryKind::sampled;
        if (kind == RunKind::repeat || first < lacking) {
            const InputEntry last = log_.last(slot_);
            entry_kind = last.kind;
            std::copy(last.input.begin(), last.input.end(), input_.begin());
            commands_ = {};
        } else if (kind == RunKind::absent) {
            entry_kind = EntryKind::absent;
            input_.fill({});
        } else if (kind == RunKind::replaced || kind == RunKind::replaced_and_commands) {
            entry_kind = EntryKind::replaced;
        }
        if (sender_.side == Side::client && entry_kind != EntryKind::sampled) {
            return protocol_error("the client sent an entry that only the host may write, for " +
                                  name_of(lacking));
        }
        if (entry_kind != EntryKind::absent && !is_valid_packed(log_.input_type(), input())) {
            return protocol_error("the input of player " + std::to_string(slot_.index) + " for " +
                                  name_of(lacking) + " is not a valid value of its type");
        }
        while (log_.end(slot_) < end) {
            log_.push(slot_, entry_kind, input(), std::exchange(commands_, {}));
        }
        return {};
    }

    Outcome accept_pending(Tick end) {
        const InputLog* const pending = sender_.pending;
        if (pending == nullptr || !pending->slots().contains(slot_) || log_.end(slot_) < pending->origin() ||
            end > pending->end(slot_)) {
            return protocol_error(name_of(sender_.side) +
                                  " accepted an input that was never sent, of player " +
                                  std::to_string(slot_.index) + " for " + name_of(end - 1));
        }
        while (log_.end(slot_) < end) {
            const InputEntry entry = pending->at(slot_, log_.end(slot_));
            log_.push(slot_, EntryKind::sampled, entry.input, entry.commands);
        }
        return {};
    }

    BitReader& in_;
    const Authority& sender_;
    InputLog& log_;
    PlayerId slot_;
    InputBytes input_;
    std::array<std::byte, std::size_t{1} << command_size_bits> command_bytes_;
    std::span<std::byte> commands_;
};

} // namespace

void write_ack(const std::optional<InputAck>& ack, Tick base, BitWriter& out) {
    out.flag(ack.has_value());
    if (ack) {
        out.signed_number(ack->next - base);
        out.flag(ack->has_gap);
        const auto index =
            std::find(copy_counts.begin(), copy_counts.end(), ack->copies) - copy_counts.begin();
        out.bits(static_cast<std::uint64_t>(index), 2);
    }
}

std::optional<InputAck> read_ack(Tick base, BitReader& in) {
    if (!in.flag()) {
        return std::nullopt;
    }
    return InputAck{base + in.signed_number(max_match_length), in.flag(),
                    copy_counts[static_cast<std::size_t>(in.bits(2))]};
}

bool fit_entries(const InputLog& log, const RemoteLog& remote, Tick limit, std::size_t size,
                 EntryRanges& ranges) {
    Tick first = limit;
    Tick newest = remote.origin;
    for (const PlayerId slot : log.slots()) {
        ranges.ends[slot.index] = ranges.firsts[slot.index];
        if (ranges.firsts[slot.index] < log.end(slot)) {
            first = std::min(first, ranges.firsts[slot.index]);
            newest = std::max(newest, log.end(slot));
        }
    }
    limit = std::min(limit, newest);
    std::size_t used = static_cast<std::size_t>(log.slots().size());
    for (Tick tick = first; tick < std::min(limit, first + max_packet_span); ++tick) {
        for (const PlayerId slot : log.slots()) {
            if (ranges.ends[slot.index] != tick || tick >= log.end(slot)) {
                continue;
            }
            const bool is_first = tick == ranges.firsts[slot.index];
            used += RunWriter{log, remote, slot}.cost(tick, is_first) +
                    (is_first ? number_bits(static_cast<std::uint64_t>(tick - first)) : 0);
            if (used > 8 * size) {
                return false;
            }
            ++ranges.ends[slot.index];
        }
    }
    return limit <= first + max_packet_span;
}

void write_entries(const InputLog& log, const RemoteLog& remote, const EntryRanges& ranges,
                   std::optional<Tick> sent_before, Tick base, BitWriter& out) {
    out.flag(true);
    const auto has_range = [&](PlayerId slot) { return ranges.firsts[slot.index] < ranges.ends[slot.index]; };
    std::optional<Tick> earliest;
    for (const PlayerId slot : log.slots()) {
        if (has_range(slot)) {
            earliest = std::min(earliest.value_or(ranges.firsts[slot.index]), ranges.firsts[slot.index]);
        }
    }
    const Tick first = earliest.value_or(base);
    out.signed_number(first - base);
    out.flag(sent_before.has_value());
    if (sent_before) {
        out.signed_number(*sent_before - first);
    }
    for (const PlayerId slot : log.slots()) {
        out.flag(has_range(slot));
        if (has_range(slot)) {
            out.number(static_cast<std::uint64_t>(ranges.firsts[slot.index] - first));
            RunWriter{log, remote, slot}.write(ranges.firsts[slot.index], ranges.ends[slot.index], out);
        }
    }
}

Outcome read_no_entries(BitReader& in, Side sender) {
    return in.flag() ? protocol_error(name_of(sender) + " sent inputs when none were expected") : Outcome{};
}

Outcome read_entries(BitReader& in, Tick base, const Authority& sender, InputLog& log, EntriesRead& read) {
    read = {.has_entries = in.flag()};
    if (!read.has_entries) {
        return {};
    }

    read.first = base + in.signed_number(max_match_length);
    if (in.flag()) {
        read.sent_before = read.first + in.signed_number(max_match_length);
    }
    for (const PlayerId slot : log.slots()) {
        if (!in.flag()) {
            continue;
        }
        const Tick first = read.first + static_cast<std::int64_t>(in.number(max_packet_span));
        read.has_gap = read.has_gap || first > log.end(slot);
        if (Outcome runs = RunReader{in, sender, log, slot}.read(first); !runs) {
            return runs;
        }
    }
    return {};
}

} // namespace retick::detail
