// An endpoint's uplink: one queue for the datagrams of all its connections.
#pragma once

#include <retick/net/network_conditions.hpp>

#include <chrono>
#include <deque>
#include <memory>

namespace retick::detail {

/// The times given to it never go back.
class Bottleneck {
public:
    /// A datagram that was admitted. Its departure moves if the rate changes while it waits.
    struct Entry {
        std::size_t size = 0;
        std::chrono::nanoseconds departure{}; // Finer than Time, so that rounding does not add up.
    };

    /// Fails if `uplink` is invalid. What is queued stays, and leaves at the new rate.
    void set(const Uplink& uplink, Time now);

    /// Whether it can delay or drop a datagram.
    [[nodiscard]] bool is_limited() const {
        return uplink_.bits_per_second != 0 || uplink_.mtu != Uplink{}.mtu;
    }

    /// Counts a datagram that does not need the queue.
    void count(std::size_t size) { wire_bytes_ += size; }
    /// Counts a datagram and queues it. Null if it is dropped.
    std::shared_ptr<const Entry> offer(std::size_t size, Time now);

    [[nodiscard]] std::uint64_t wire_bytes() const { return wire_bytes_; }
    [[nodiscard]] std::uint64_t dropped_datagrams() const { return dropped_datagrams_; }

private:
    void remove_departed(Time now);
    [[nodiscard]] std::chrono::nanoseconds time_to_send(std::uint64_t nanobits) const;

    Uplink uplink_;
    std::deque<std::shared_ptr<Entry>> queue_; // The first is being sent.
    std::size_t queued_bytes_ = 0;
    std::uint64_t wire_bytes_ = 0;
    std::uint64_t dropped_datagrams_ = 0;
};

} // namespace retick::detail
