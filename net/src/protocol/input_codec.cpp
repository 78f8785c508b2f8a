#include "protocol/input_codec.hpp"

#include "protocol/limits.hpp"
#include "protocol/packet_header.hpp"

#include <retick/core/detail/reflect/packing.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// A run is one entry of this kind and then repeats of it. It starts with a number that holds the kind in two
/// bits, then whether it is the slot's last run, then its length.
enum class RunKind : std::uint8_t { repeat, absent, input, input_and_commands };
constexpr unsigned run_kind_mask = 3;
constexpr unsigned last_run_flag = 4;
constexpr unsigned run_length_shift = 3;

constexpr std::int64_t max_run_length = 4 * max_lag;
constexpr std::size_t max_run_prefix_size = 3;
constexpr std::size_t max_slot_prefix_size = 4;
constexpr std::int64_t max_slot_offset = std::int64_t{1} << 25;
constexpr std::size_t room_for_runs = max_message_size - max_header_size - max_players * max_slot_prefix_size;

constexpr std::size_t mask_size(std::size_t input_size) {
    return (input_size + 7) / 8;
}

static_assert(max_run_prefix_size + mask_size(max_input_size) + max_input_size + 4 + max_command_size <=
                  room_for_runs,
              "the largest entry must fit a packet");

/// Codes one slot's entries for a receiver whose log is empty before `origin`.
class RunWriter {
public:
    RunWriter(const InputLog& log, PlayerId slot, Tick origin) : log_(log), slot_(slot), origin_(origin) {}

    /// At most how many bytes the entry adds.
    [[nodiscard]] std::size_t cost(Tick tick, bool is_first) const {
        if (repeats(tick)) {
            return is_first ? max_run_prefix_size : 0;
        }
        const InputEntry& entry = log_.at(slot_, tick);
        const InputBytes& before = input_before(tick);
        std::size_t size = max_run_prefix_size + mask_size(log_.input_size()) + 2 + entry.commands.size();
        for (std::size_t i = 0; i < log_.input_size(); ++i) {
            size += entry.input[i] != before[i] ? 1U : 0U;
        }
        return size;
    }

    void write(Tick first, Tick end, WireWriter& out) const {
        while (first < end) {
            Tick next = first + 1;
            while (next < end && repeats(next)) {
                ++next;
            }
            const RunKind kind = kind_at(first);
            out.varint(static_cast<std::uint64_t>(next - first) << run_length_shift |
                       (next == end ? last_run_flag : 0) | static_cast<unsigned>(kind));
            if (kind >= RunKind::input) {
                write_changes(input_before(first), log_.at(slot_, first).input, out);
            }
            if (kind == RunKind::input_and_commands) {
                out.varint(log_.at(slot_, first).commands.size());
                out.bytes(log_.at(slot_, first).commands);
            }
            first = next;
        }
    }

private:
    [[nodiscard]] bool repeats(Tick tick) const { return tick != origin_ && log_.at(slot_, tick).repeats; }

    [[nodiscard]] const InputBytes& input_before(Tick tick) const {
        static constexpr InputBytes blank{};
        return tick == origin_ ? blank : log_.at(slot_, tick - 1).input;
    }

    [[nodiscard]] RunKind kind_at(Tick tick) const {
        const InputEntry& entry = log_.at(slot_, tick);
        if (!entry.playing) {
            return RunKind::absent;
        }
        if (repeats(tick)) {
            return RunKind::repeat;
        }
        return entry.commands.empty() ? RunKind::input : RunKind::input_and_commands;
    }

    /// A bit for each byte that changed, then the new values of those bytes.
    void write_changes(const InputBytes& before, const InputBytes& now, WireWriter& out) const {
        std::array<std::byte, mask_size(max_input_size)> mask{};
        InputBytes changed;
        std::size_t count = 0;
        for (std::size_t i = 0; i < log_.input_size(); ++i) {
            if (now[i] != before[i]) {
                mask[i / 8] |= std::byte{1} << i % 8;
                changed[count++] = now[i];
            }
        }
        out.bytes(std::span{mask}.first(mask_size(log_.input_size())));
        out.bytes(std::span{changed}.first(count));
    }

    const InputLog& log_;
    PlayerId slot_;
    Tick origin_;
};

struct Run {
    RunKind kind = RunKind::repeat;
    bool is_last = false;
    std::int64_t length = 0;
    InputBytes input{}; ///< Right only if the run continues the log.
    std::span<const std::byte> commands;
};

Run read_run(ByteReader& in, const InputLog& log, PlayerId slot) {
    const std::uint64_t prefix = read_varint(in, max_run_length << run_length_shift);
    Run run{.kind = static_cast<RunKind>(prefix & run_kind_mask),
            .is_last = (prefix & last_run_flag) != 0,
            .length = static_cast<std::int64_t>(prefix >> run_length_shift),
            .input = log.last(slot).input};
    if (run.length == 0) {
        in.refuse("has a run of no ticks");
    }
    if (run.kind >= RunKind::input) {
        const auto mask = in.take(mask_size(log.input_size()));
        for (std::size_t i = 0; in.ok() && i < log.input_size(); ++i) {
            if ((mask[i / 8] & std::byte{1} << i % 8) != std::byte{0}) {
                run.input[i] = in.number<std::byte>();
            }
        }
    }
    if (run.kind == RunKind::input_and_commands) {
        run.commands = in.take(read_varint(in, max_message_size));
        if (!are_one_ticks_commands(run.commands)) {
            in.refuse("has " + std::to_string(run.commands.size()) +
                      " bytes that are not one tick's commands");
        }
    }
    return run;
}

/// Adds the part of a run that the log lacks, unless there is a gap before it.
Outcome apply_run(const Run& run, Tick first, PlayerId slot, const Authority& sender, InputLog& log) {
    const Tick end = first + run.length;
    if (sender.side == Side::client && end > std::max(sender.limit, log.end(slot))) {
        return over_limit("the client sent an input too far ahead of the host: for " + name_of(end - 1) +
                          " when the limit was " + name_of(sender.limit - 1));
    }
    if (first > log.end(slot) || end <= log.end(slot)) {
        return {};
    }
    const bool continues = run.kind == RunKind::repeat || first < log.end(slot);
    const bool playing = continues ? log.last(slot).playing : run.kind != RunKind::absent;
    const InputBytes bytes = continues ? log.last(slot).input : run.input;
    const auto input = std::span{bytes}.first(log.input_size());
    if (!playing && sender.side == Side::client) {
        return protocol_error("the client marked its player absent on " + name_of(log.end(slot)));
    }
    if (playing && !is_valid_packed(log.input_type(), input)) {
        return protocol_error("the input of player " + std::to_string(slot.index) + " for " +
                              name_of(log.end(slot)) + " is not a valid value of its type");
    }
    while (log.end(slot) < std::min(end, sender.limit)) {
        if (playing) {
            log.push(slot, input, log.end(slot) == first ? run.commands : std::span<const std::byte>{});
        } else {
            log.push_absent(slot);
        }
    }
    return {};
}

/// Advances each slot's `ends`, tick by tick, so that no slot's backlog starves another's. Returns whether
/// room ran out.
bool fill_packet(const InputLog& log, PlayerSet slots, Tick origin, Tick limit, SlotTicks& ends) {
    const SlotTicks firsts = ends;
    Tick tick = limit;
    Tick newest = origin;
    for (const PlayerId slot : slots) {
        tick = std::min(tick, ends[slot.index]);
        newest = std::max(newest, log.end(slot));
    }
    std::size_t room = room_for_runs;
    for (limit = std::min({limit, newest, tick + max_run_length - 1}); tick < limit; ++tick) {
        for (const PlayerId slot : slots) {
            if (ends[slot.index] != tick || tick >= log.end(slot)) {
                continue;
            }
            const std::size_t cost = RunWriter{log, slot, origin}.cost(tick, tick == firsts[slot.index]);
            if (cost > room) {
                return true;
            }
            room -= cost;
            ++ends[slot.index];
        }
    }
    return false;
}

} // namespace

InputCodec::InputCodec(Tick origin) : origin_(origin) {
    acknowledged_.fill(origin);
}

Tick InputCodec::least_acknowledged(PlayerSet slots, Tick at_most) const {
    for (const PlayerId slot : slots) {
        at_most = std::min(at_most, acknowledged_[slot.index]);
    }
    return at_most;
}

void InputCodec::acknowledge(PlayerId slot, Tick end) {
    acknowledged_[slot.index] = std::max(acknowledged_[slot.index], end);
}

bool InputCodec::write(const InputLog& log, PlayerSet slots, Tick limit, Tick base, SlotTicks& next,
                       WireWriter& out) const {
    const SlotTicks firsts = next;
    const bool is_full = fill_packet(log, slots, origin_, limit, next);
    for (const PlayerId slot : log.slots()) {
        const bool has_runs = next[slot.index] != firsts[slot.index];
        const Tick tick = has_runs ? firsts[slot.index] : log.end(slot);
        out.varint(zigzag(tick - base) << 1U | (has_runs ? 1U : 0U));
        RunWriter{log, slot, origin_}.write(firsts[slot.index], next[slot.index], out);
    }
    return is_full;
}

Outcome InputCodec::read(ByteReader& in, Tick base, const Authority& sender, InputLog& log) {
    for (const PlayerId slot : log.slots()) {
        const std::uint64_t prefix = read_varint(in, zigzag(max_slot_offset) << 1U);
        Tick tick = base + unzigzag(prefix >> 1U);
        bool has_runs = (prefix & 1U) != 0;
        if (has_runs && sender.side == Side::client && !sender.slots.contains(slot)) {
            return protocol_error("the client sent an input for player " + std::to_string(slot.index) +
                                  ", which is not its own");
        }
        while (has_runs) {
            const Run run = read_run(in, log, slot);
            if (!in.ok()) {
                break;
            }
            if (Outcome applied = apply_run(run, tick, slot, sender, log); !applied) {
                return applied;
            }
            tick += run.length;
            has_runs = !run.is_last;
        }
        acknowledge(slot, tick);
    }
    if (const Result<> read = in.finish(); !read) {
        return protocol_error(read.error().message);
    }
    return {};
}

} // namespace retick::detail
