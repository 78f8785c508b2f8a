// Sends numbered messages and keeps what a transport reports.
#pragma once

#include <retick/net/transport.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace transport_tests {

using namespace retick;

struct Received {
    TransportEvent::Kind kind;
    ConnectionId connection;
    Channel channel;
    std::vector<std::byte> bytes;
    Time time;

    [[nodiscard]] int number() const {
        int value = 0;
        std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
};

/// `size` bytes that start with `number` and go on in a pattern that depends on it.
inline std::vector<std::byte> numbered(int number, std::size_t size = sizeof(int)) {
    std::vector<std::byte> bytes(size);
    for (std::size_t i = 0; i < size; ++i) {
        bytes[i] = static_cast<std::byte>(i * 7 + static_cast<std::size_t>(number));
    }
    std::memcpy(bytes.data(), &number, sizeof number);
    return bytes;
}

inline std::vector<int> first_numbers(int count) {
    std::vector<int> numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

class Mailbox {
public:
    explicit Mailbox(Transport& watched) : transport(watched) {}

    void pump(Time now) {
        while (const auto event = transport.poll(now)) {
            events.push_back({event->kind,
                              event->connection,
                              event->channel,
                              {event->message.begin(), event->message.end()},
                              now});
        }
        transport.flush(now);
    }

    /// Sends on the first connection that was reported.
    void send(Channel channel, int number, std::size_t size = sizeof(int)) const {
        transport.send(connection(), channel, numbered(number, size));
    }

    [[nodiscard]] ConnectionId connection() const { return events.at(0).connection; }

    [[nodiscard]] std::size_t count(TransportEvent::Kind kind) const {
        return static_cast<std::size_t>(std::count_if(events.begin(), events.end(),
                                                      [kind](const Received& e) { return e.kind == kind; }));
    }
    [[nodiscard]] bool connected() const { return count(TransportEvent::Kind::connected) > 0; }
    [[nodiscard]] bool disconnected() const { return count(TransportEvent::Kind::disconnected) > 0; }

    [[nodiscard]] std::vector<Received> messages(Channel channel) const {
        std::vector<Received> found;
        std::copy_if(events.begin(), events.end(), std::back_inserter(found), [channel](const Received& e) {
            return e.kind == TransportEvent::Kind::message && e.channel == channel;
        });
        return found;
    }

    [[nodiscard]] std::vector<int> numbers(Channel channel) const {
        std::vector<int> found;
        for (const Received& message : messages(channel)) {
            found.push_back(message.number());
        }
        return found;
    }

    Transport& transport;
    std::vector<Received> events;
};

} // namespace transport_tests
