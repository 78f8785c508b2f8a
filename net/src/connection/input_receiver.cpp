#include "connection/input_receiver.hpp"

#include <algorithm>
#include <cmath>

namespace retick::detail {
namespace {

constexpr std::size_t max_early_packets = 64;
/// The share of entries that may be lost in all their copies. Each such loss stalls every player for a round
/// trip.
constexpr double tolerated_entry_loss = 0.0004;

} // namespace

Outcome InputReceiver::read(ByteReader& body, Tick base, const Authority& sender, EntriesRead& entries) {
    BitReader in{body};
    static_cast<void>(read_ack(base, in));
    if (Outcome added = read_entries(in, base, sender, log_, entries); !added) {
        return added;
    }
    if (const Result<> whole = body.finish(); !whole) {
        return protocol_error(whole.error().message);
    }
    return {};
}

std::int64_t InputReceiver::entry_count() const {
    std::int64_t count = 0;
    for (const PlayerId slot : log_.slots()) {
        count += log_.end(slot) - log_.origin();
    }
    return count;
}

Outcome InputReceiver::receive(ByteReader body, Tick base, const Authority& sender) {
    const ByteView bytes = ByteReader{body}.take(body.remaining());
    const std::int64_t count_before = entry_count();
    EntriesRead entries;
    if (Outcome added = read(body, base, sender, entries); !added) {
        return added;
    }
    has_received_entries_ = has_received_entries_ || entries.has_entries;
    sent_before_ = std::max(sent_before_, entries.sent_before.value_or(sent_before_));
    if (entries.has_gap) {
        keep({entries.first, base, {bytes.begin(), bytes.end()}});
    }
    return entry_count() != count_before ? read_early_packets(sender) : Outcome{};
}

void InputReceiver::keep(EarlyPacket packet) {
    const auto later = std::find_if(early_.begin(), early_.end(),
                                    [&](const EarlyPacket& other) { return other.first > packet.first; });
    early_.insert(later, std::move(packet));
    if (early_.size() > max_early_packets) {
        early_.pop_back();
    }
}

Outcome InputReceiver::read_early_packets(const Authority& sender) {
    for (auto packet = early_.begin(); packet != early_.end();) {
        ByteReader body{packet->body, "an input packet"};
        EntriesRead entries;
        if (Outcome added = read(body, packet->base, sender, entries); !added) {
            return added;
        }
        packet = entries.has_gap ? packet + 1 : early_.erase(packet);
    }
    return {};
}

InputAck InputReceiver::ack(double loss) const {
    const Tick next = log_.first_incomplete_tick();
    const auto is_enough = [&](int copies) { return std::pow(loss, copies) <= tolerated_entry_loss; };
    return {.next = next,
            .has_gap = next < sent_before_ || !early_.empty(),
            .copies = *std::find_if(copy_counts.begin(), copy_counts.end() - 1, is_enough)};
}

} // namespace retick::detail
