// A first-in-first-out queue that drains at a fixed rate, and drops what arrives when it is full.
#include "simulated/bottleneck.hpp"

#include <retick/core/failure.hpp>

#include <string>

namespace retick::detail {
namespace {

constexpr std::size_t min_ipv4_mtu = 68;

// A rate in bits a second sends that many billionths of a bit in a nanosecond.
constexpr std::uint64_t nanobits_per_byte = 8'000'000'000;

} // namespace

void Bottleneck::set(const Uplink& uplink, Time now) {
    if (uplink.mtu < min_ipv4_mtu) {
        fail("Uplink::mtu is " + std::to_string(uplink.mtu) + ", but must be at least 68");
    }
    remove_departed(now);
    const std::uint64_t old_rate = uplink_.bits_per_second;
    uplink_ = uplink;
    std::chrono::nanoseconds free_at = now;
    for (const std::shared_ptr<Entry>& entry : queue_) {
        const std::uint64_t unsent =
            entry == queue_.front() ? static_cast<std::uint64_t>((entry->departure - now).count()) * old_rate
                                    : entry->size * nanobits_per_byte;
        free_at += time_to_send(unsent);
        entry->departure = free_at;
    }
}

std::shared_ptr<const Bottleneck::Entry> Bottleneck::offer(std::size_t size, Time now) {
    count(size);
    remove_departed(now);
    const bool is_full = !queue_.empty() && queued_bytes_ - queue_.front()->size + size > uplink_.queue_bytes;
    if (is_full || size > uplink_.mtu) {
        ++dropped_datagrams_;
        return nullptr;
    }
    const std::chrono::nanoseconds start = queue_.empty() ? now : queue_.back()->departure;
    queued_bytes_ += size;
    return queue_.emplace_back(
        std::make_shared<Entry>(Entry{size, start + time_to_send(size * nanobits_per_byte)}));
}

void Bottleneck::remove_departed(Time now) {
    while (!queue_.empty() && queue_.front()->departure <= now) {
        queued_bytes_ -= queue_.front()->size;
        queue_.pop_front();
    }
}

std::chrono::nanoseconds Bottleneck::time_to_send(std::uint64_t nanobits) const {
    const std::uint64_t rate = uplink_.bits_per_second;
    return std::chrono::nanoseconds{static_cast<std::int64_t>(rate == 0 ? 0 : nanobits / rate)};
}

} // namespace retick::detail
