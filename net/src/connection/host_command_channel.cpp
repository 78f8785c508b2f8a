#include "connection/host_command_channel.hpp"

#include "rollback/command_pieces.hpp"

#include <retick/net/detail/names.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace retick::detail {
namespace {

// The uplink may be what holds up the reliable messages, so repeats take at most 2 kB a second.
constexpr Time min_repeat_interval = std::chrono::milliseconds{100};
constexpr Time repeat_interval_per_byte = std::chrono::microseconds{500};
/// A packet has no more, unless one tick's commands do.
constexpr std::size_t max_repeat_size = 400;
/// For a tick and a length.
constexpr std::size_t max_batch_overhead = 11;

Outcome malformed_commands(Tick tick) {
    return protocol_error("the host's commands for " + name_of(tick) + " are malformed");
}

} // namespace

void HostCommandChannel::open(std::uint16_t tag) noexcept {
    tag_ = tag;
    received_by_client_ = arrived_end_ = repeated_end_ = before_any_tick;
}

void HostCommandChannel::send(Tick tick, std::span<const std::byte> pieces) {
    do {
        const std::span<const std::byte> part = pieces.first(pieces_that_fit(pieces));
        pieces = pieces.subspan(part.size());
        sender_.send(message::HostCommands{tick, {part.begin(), part.end()}, !pieces.empty()});
    } while (!pieces.empty());
}

void HostCommandChannel::send(const CommandPacket& packet) {
    WireWriter out;
    encode(packet, out);
    sender_.send(Channel::input, out.written());
}

void HostCommandChannel::repeat(const InputLog::HostCommands& scheduled, Tick first, Time now) {
    if (next_repeat_ && now < *next_repeat_) {
        return;
    }
    CommandPacket packet{tag_};
    std::size_t size = 0;
    for (auto next = scheduled.lower_bound(first);
         next != scheduled.end() && are_one_entrys_pieces(next->second); ++next) {
        const std::size_t added = max_batch_overhead + next->second.size();
        if (size != 0 && size + added > max_repeat_size) {
            break;
        }
        size += added;
        packet.batches.push_back({next->first, next->second});
    }
    if (size != 0) {
        send(packet);
        next_repeat_ = now + std::max(min_repeat_interval, static_cast<int>(size) * repeat_interval_per_byte);
    }
}

Outcome HostCommandChannel::on(const CommandPacket& packet, Side sender) {
    if (packet.tag != tag_) {
        return {}; // it belongs to another match
    }
    if (packet.received.has_value() != (sender == Side::client)) {
        return protocol_error(name_of(sender) +
                              " sent a packet of commands that only the other end may send");
    }
    if (packet.received) {
        received_by_client_ = std::max(received_by_client_, *packet.received);
        return {};
    }
    for (const message::HostCommands& batch : packet.batches) {
        if (!are_one_entrys_pieces(batch.commands)) {
            return malformed_commands(batch.tick);
        }
        if (batch.tick >= arrived_end_) {
            arrived_.push_back(batch);
            arrived_end_ = repeated_end_ = batch.tick + 1;
        }
    }
    send(CommandPacket{.tag = tag_, .received = arrived_end_});
    return {};
}

Outcome HostCommandChannel::on(const message::HostCommands& part) {
    if (part.tick < repeated_end_) {
        return {}; // a repeat has overtaken it
    }
    if (!unfinished_) {
        unfinished_ = message::HostCommands{part.tick};
    }
    if (part.tick != unfinished_->tick || !are_one_entrys_pieces(part.commands) ||
        (part.is_continued && part.commands.empty())) {
        return malformed_commands(part.tick);
    }
    std::vector<std::byte>& pieces = unfinished_->commands;
    if (pieces.size() + part.commands.size() > max_host_commands_size) {
        return over_limit("the host's commands for " + name_of(part.tick) + " are over the limit of " +
                          std::to_string(max_host_commands_size) + " bytes");
    }
    pieces.insert(pieces.end(), part.commands.begin(), part.commands.end());
    if (!part.is_continued) {
        arrived_.push_back(*std::exchange(unfinished_, std::nullopt));
        arrived_end_ = part.tick + 1;
    }
    return {};
}

} // namespace retick::detail
