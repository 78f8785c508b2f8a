#include "rollback/input_log.hpp"

#include <retick/snapshot/detail/byte_reader.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

constexpr std::size_t initial_log_entries = 128;

} // namespace

InputLog::InputLog(PlayerSet slots, const TypeInfo& input_type, Tick origin, PlayerSet playing)
    : slots_(slots), input_type_(&input_type), origin_(origin), host_partial_(origin) {
    for (const PlayerId slot : slots) {
        positions_[slot.index] = static_cast<std::uint8_t>(logs_.size());
        logs_.push_back({TickRing<Record>{origin - 1, initial_log_entries},
                         std::vector<std::byte>(input_size()), PartialCommand{origin}, origin});
        logs_.back().bytes.reserve(initial_log_entries * input_size());
        logs_.back().records.push().kind = playing.contains(slot) ? EntryKind::sampled : EntryKind::absent;
    }
}

Tick InputLog::first_incomplete_tick() const {
    Tick first = logs_.empty() ? origin_ : logs_.front().records.end();
    for (const SlotLog& log : logs_) {
        first = std::min(first, log.records.end());
    }
    return first;
}

void InputLog::push(PlayerId slot, EntryKind kind, std::span<const std::byte> input,
                    std::span<const std::byte> commands) {
    SlotLog& log = logs_[positions_[slot.index]];
    const InputEntry previous = last(slot);
    Record record{log.records[end(slot) - 1].offset, static_cast<std::uint16_t>(commands.size()), kind};
    if (commands.empty() && std::equal(input.begin(), input.end(), previous.input.begin())) {
        // To all but the host, an amended entry is a sampled one.
        record.repeats =
            kind == previous.kind || (kind == EntryKind::sampled && previous.kind == EntryKind::amended);
    } else {
        InputBytes copy; // `input` may be an earlier entry's, which growing would move
        std::copy(input.begin(), input.end(), copy.begin());
        record.offset = log.dropped_bytes + log.bytes.size();
        log.bytes.insert(log.bytes.end(), copy.data(), copy.data() + input.size());
        log.bytes.insert(log.bytes.end(), commands.begin(), commands.end());
    }
    log.records.push() = record;
}

void InputLog::push_absent(PlayerId slot) {
    static constexpr InputBytes zeros{};
    push(slot, EntryKind::absent, std::span{zeros}.first(input_size()));
}

Tick InputLog::oldest() const {
    Tick oldest = origin_;
    for (const SlotLog& log : logs_) {
        oldest = std::max(oldest, log.records.begin() + 1);
    }
    return oldest;
}

std::size_t InputLog::command_bytes(PlayerId slot, Tick first, Tick end) const {
    std::size_t size = 0;
    for (; first < end; ++first) {
        size += at(slot, first).commands.size();
    }
    return size;
}

std::uint64_t InputLog::command_total(PlayerId slot, Tick end) const {
    return log_of(slot).command_total + command_bytes(slot, log_of(slot).counted_to, end);
}

std::vector<std::uint64_t> InputLog::command_totals(PlayerSet slots) const {
    std::vector<std::uint64_t> totals;
    for (const PlayerId slot : slots) {
        totals.push_back(command_total(slot, end(slot)));
    }
    return totals;
}

std::span<const std::byte> InputLog::host_commands_at(Tick tick) const {
    const auto found = host_commands_.find(tick);
    return found != host_commands_.end() ? found->second : std::span<const std::byte>{};
}

Tick InputLog::host_commands_end() const noexcept {
    return host_commands_.empty() ? origin_ : std::max(origin_, host_commands_.rbegin()->first + 1);
}

std::span<const std::byte> InputLog::whole_host_commands(Tick tick, std::vector<std::byte>& buffer) const {
    return host_partial_.commands_on(tick, pieces_of_host(), buffer);
}

std::vector<std::byte> InputLog::write_earlier_commands(Tick tick) const {
    std::vector<std::byte> bytes;
    bool has_any = false;
    const auto write = [&](PartialCommand partial, const auto& pieces_at) {
        partial.advance_to(tick, pieces_at);
        append_command(bytes, partial.bytes());
        has_any = has_any || !partial.bytes().empty();
    };
    write(host_partial_, pieces_of_host());
    for (const PlayerId slot : slots_) {
        write(partial_command(slot), pieces_of(slot));
        const std::uint64_t total = command_total(slot, tick);
        const auto total_bytes = std::as_bytes(std::span{&total, 1});
        bytes.insert(bytes.end(), total_bytes.begin(), total_bytes.end());
        has_any = has_any || total != 0;
    }
    return has_any ? bytes : std::vector<std::byte>{};
}

Result<> InputLog::read_earlier_commands(Tick tick, std::span<const std::byte> bytes) {
    ByteReader in{bytes, "the account of earlier commands"};
    const auto read = [&] {
        return PartialCommand{tick, in.take(bytes.empty() ? 0 : in.number<std::uint16_t>())};
    };
    host_partial_ = read();
    for (SlotLog& log : logs_) {
        log.partial = read();
        log.counted_to = tick;
        log.command_total = bytes.empty() ? 0 : in.number<std::uint64_t>();
    }
    return in.finish();
}

void InputLog::drop_from(Tick tick) {
    for (SlotLog& log : logs_) {
        log.records.drop_from(tick);
    }
}

void InputLog::drop_before(Tick tick) {
    host_partial_.advance_to(tick, pieces_of_host());
    for (const PlayerId slot : slots_) {
        SlotLog& log = logs_[positions_[slot.index]];
        const Tick kept = std::min(tick, end(slot));
        log.partial.advance_to(kept, pieces_of(slot));
        log.command_total = command_total(slot, kept);
        log.counted_to = std::max(log.counted_to, kept);
    }
    host_commands_.erase(host_commands_.begin(), host_commands_.lower_bound(tick));
    for (SlotLog& log : logs_) {
        log.records.drop_before(std::min(tick, log.records.end()) - 1);
        const auto unused =
            static_cast<std::size_t>(log.records[log.records.begin()].offset - log.dropped_bytes);
        if (2 * unused > log.bytes.size()) {
            log.bytes.erase(log.bytes.begin(), log.bytes.begin() + static_cast<std::ptrdiff_t>(unused));
            log.dropped_bytes += unused;
        }
    }
}

} // namespace retick::detail
